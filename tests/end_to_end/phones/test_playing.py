"""A real browser, by real touch events."""

import msgspec
import pytest

from mouserace.mazes.depths import DepthMap
from mouserace.mazes.maze import FLOOR, Maze
from mouserace.rules.classroom import MOUSE_NAMES
from tests.support.phones import SIDEWAYS
from tests.support.processes import server, wait_for

UP, RIGHT, DOWN, LEFT = range(4)


def set_maze(owner, maze):
    sent = msgspec.to_builtins(maze)
    owner.page.evaluate("maze => player.send({ type: 'set_maze', maze })", sent)


def race(*phones):
    for each in phones:
        each.tap("I'm ready")
    for each in phones:
        each.wait_for_phase("race")


@pytest.mark.long
def test_one_swipe_for_each_fork_runs_the_shortest_route_and_the_page_never_moves(served, phone):
    ann = phone(served.address).join()
    ann.tap("18×18")
    ann.until("player.mirror.state.settings.recipe.rows === 18")
    race(ann)
    swipes = ann.swipe_to_granary()
    ann.wait("You made it!")
    results = ann.ask("player.mirror.state.results")
    assert results["rows"][0]["steps"] == results["shortest"] > 2 * swipes
    assert not results["rows"][0]["entrant"].get("aid")
    assert ann.ask("[scrollX, scrollY, visualViewport.scale]") == [0, 0, 1]


def test_the_pad_and_the_keys_steer_and_a_step_shows_before_the_server_has_it(served, phone):
    ann = phone(served.address).join()
    set_maze(ann, Maze.filled(5, 5, FLOOR, 12, (24,)))
    ann.tap("Menu")
    ann.tap("Steer with a pad")
    ann.tap("Close")
    race(ann)
    ann.page.locator(".pad > *").nth(UP).tap()
    ann.until("player.pose < 12")
    row_start = ann.pose - 2
    ann.page.keyboard.down("a")
    ann.until(f"player.mirror.poses.get(player.mirror.seat) === {row_start}")
    ann.page.keyboard.up("a")
    ann.ask("void (player.send = () => {})")
    ann.swipe(DOWN)
    ann.until("player.pose === 20 && player.mirror.poses.get(player.mirror.seat) < 10")


def test_two_phones_chat_as_text_vote_for_a_hint_withdraw_it_sniff_and_pause(served, phone):
    ann, bo = phone(served.address).join("Ann"), phone(served.address).join("<img src=x>")
    bo.say("<b>hi</b> {name}")
    ann.wait("<img src=x>: <b>hi</b> {name}")
    race(ann, bo)
    way = DepthMap(ann.maze()).route(ann.pose)[1:]
    ann.tap("Sniff")
    assert ann.until("player.mirror.sniffed.length && player.mirror.sniffed") == way[:12]

    def vote(each, label):
        each.tap("Menu")
        each.tap(label)

    vote(bo, "Shortest route")
    ann.wait("1 more must ask")
    vote(bo, "✓ Shortest route")
    ann.page.get_by_text("must ask").wait_for(state="hidden")
    for each in (ann, bo):
        vote(each, "Shortest route")
    assert bo.until("player.mirror.way.length && player.mirror.way") == way
    vote(bo, "✓ Shortest route")
    bo.until("!player.mirror.way.length")
    ann.tap("Menu")
    ann.tap("Pause")
    bo.wait("The clock has stopped.")


@pytest.mark.long
def test_a_phone_that_owns_the_room_sets_it_up_removes_a_guest_and_lets_them_back(served, phone):
    ann, bo = phone(served.address).join("Ann"), phone(served.address).join("Bo")
    for label, setting in (("Harvest", "game === 'harvest'"), ("Tricks", "tricks"), ("10", "races === 10")):
        ann.tap(label)
        ann.until(f"player.mirror.state.settings.{setting}")
    bo.wait("Round 1 of 10")
    assert bo.page.get_by_role("button", name="Add a bot").count() == 0
    ann.tap("Add a bot")
    ann.tap("Hard")
    bo.wait("Brie")
    ann.page.get_by_role("button", name="Bo", exact=True).tap()
    ann.tap("Remove")
    ann.wait("Remove Bo?")
    assert ann.ask("player.mirror.state.seats[2].name") == "Bo"
    ann.tap("Remove")
    bo.wait("The owner removed you from this room.")
    bo.tap("Join")
    bo.wait("The owner removed you from this room.")
    ann.wait("Removed players")
    ann.tap("Let back")
    ann.page.get_by_text("Removed players").wait_for(state="hidden")
    race(ann, bo.join())
    ann.until("player.mirror.racer?.trick")
    ann.page.locator(".trick.on").wait_for()
    wait_for(
        lambda: (
            ann.swipe(UP),
            ann.page.locator(".trick").tap(force=True),
            not ann.ask("player.mirror.racer.trick"),
        )[2]
    )


@pytest.mark.long
def test_a_drawing_shows_as_it_is_made(served, phone):
    ann, bo = phone(served.address).join("Ann"), phone(served.address).join("Bo")
    set_maze(ann, Maze.filled(5, 5, FLOOR, 0, (24,)))
    red_in_the_middle = "c => c.getContext('2d').getImageData(c.width / 2, c.height / 2, 1, 1).data[0]"
    centre = f"({red_in_the_middle})(document.querySelector('.preview'))"
    bo.page.locator(".preview").wait_for()
    bo.until(f"{centre} > 200")
    ann.ask(
        "player.send({type: 'paint', edition: player.mirror.edition, stroke: 1, floor: false, squares: [12]})"
    )
    bo.until(f"{centre} < 130")


OFF_THE_SCREEN = """[...document.querySelectorAll("button, input, .clock, .maze, .status, .pad")]
  .filter(each => each.offsetParent || each.className === "status")
  .map(each => [each.textContent, each.getBoundingClientRect(), each.closest(".scroll")])
  .filter(([, box, scrolls]) =>
    box.left < 0 || box.right > innerWidth + 1 || (!scrolls && box.bottom > innerHeight + 1))
  .map(([text]) => text)"""


@pytest.mark.parametrize(
    "size", [(320, 480), *(pytest.param(size, marks=pytest.mark.long) for size in ((480, 320), SIDEWAYS))]
)
def test_it_fits_a_small_phone_either_way_in_chinese(stack, phone, size):
    served = stack.enter_context(server(MOUSERACE_COUNTDOWN_PERCENT="100"))  # to measure the countdown
    ann = phone(served.address, size=size, locale="zh-CN")
    ann.tap("加入")
    for label in ("菜单", "用方向键操作", "关闭", "猫捉老鼠"):
        ann.tap(label)
        assert ann.ask(OFF_THE_SCREEN) == []
    ann.until("player.mirror.state.settings.game === 'cat'")
    ann.tap("绝招")
    ann.page.locator("button.main").tap()
    ann.wait("在任意位置滑动就能跑。")
    assert ann.ask(OFF_THE_SCREEN) == []


@pytest.mark.long
def test_a_pupil_is_told_the_name_that_the_classroom_gave_and_can_only_ask_for_another(phone):
    with server("--class-names") as served:
        ann = phone(served.address).join("Rude")
        ann.wait("Here you are called Acorn.")
        ann.page.get_by_text("Change").tap()
        assert ann.page.get_by_label("Your name").count() == 0
        ann.tap("Another name")
        assert ann.until("player.mirror.me.name !== 'Acorn' && player.mirror.me.name") in MOUSE_NAMES["en"]
