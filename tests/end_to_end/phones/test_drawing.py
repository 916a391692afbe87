"""The editor, by real touch events."""

import pytest

from mouserace.mazes.maze import FLOOR, WALL, Maze
from tests.benchmarks.page import open_and_join
from tests.end_to_end.phones.test_playing import OFF_THE_SCREEN, set_maze
from tests.shared.mazes.sketches import sketch
from tests.support.phones import SIDEWAYS
from tests.support.processes import server, wait_for
from tests.support.proxy import Proxy

HEDGES = Maze.filled(9, 9, WALL, 0, (80,))
COUNT_STROKES = """() => {
  const { send } = WebSocket.prototype;
  window.paints = [];
  WebSocket.prototype.send = function (text) {
    if (text.includes('"paint"')) paints.push(performance.now());
    send.call(this, text);
  };
}"""
NEXT_FRAME = "() => new Promise(settle => requestAnimationFrame(() => setTimeout(settle)))"


def open_editor(owner, maze, *guests):
    set_maze(owner, maze)
    wait_for(lambda: owner.ask("player.mirror.maze?.cols") == maze.cols)
    for each in (owner, *guests):
        each.tap("Draw")
        each.wait_for_easel()


def wait_for_maze(phone, maze):
    """The server has it, and it is what the phone shows."""
    wait_for(lambda: phone.maze() == maze == phone.maze("mazeOnScreen"))


def test_a_child_draws_a_maze_with_every_tool_tries_it_and_comes_back(served, phone):
    ann = phone(served.address).join()
    ann.configure(speed=30, game="patchwork")
    for label in ("Draw", "New", "All wall"):
        ann.tap(label)
    ann.wait("No way through")
    ann.wait_for_easel()
    ann.draw(0, 8, 44, 36, 72, 80)
    ann.wait("Steps to the end: 32")
    ann.draw(4, 22)  # a branch, from a path
    ann.draw(22, tool="Hedge")
    ann.draw(3, tool="Key")
    ann.tap("Key")
    ann.draw(5)
    ann.draw(26, tool="Gate")
    ann.draw(43, 41, tool="Ice")
    ann.draw(42, tool="Eraser")
    ann.draw(45, 54, tool="Arrow")
    ann.draw(13, tool="Burrow")
    ann.wait("This burrow needs a twin")
    ann.draw(24)
    ann.draw(73, tool="Cheese")
    ann.draw(74, tool="Basket")
    ann.draw(2, 1, tool="Start")
    ann.draw(79, tool="Granary")
    drawn = sketch(
        ".S.a.b... ####1###. ######1#B ########. .....~.~. v######## .######## .######## .*@....G."
    )
    wait_for_maze(ann, drawn)
    ann.tap("Undo")
    wait_for(lambda: ann.maze("mazeOnScreen").granaries == (80,))
    for label in ("Redo", "Try it"):
        ann.tap(label)
    ann.wait_for_phase("race")
    assert ann.maze() == drawn
    ann.swipe_from_each_stop()
    ann.tap("Back to drawing")
    ann.wait("A mouse gets stuck here")
    ann.wait_for_easel()
    assert ann.ask("player.mirror.you.trouble") == 24
    ann.draw(24, 26, tool="Dig")
    ann.wait("Steps to the end")
    ann.page.go_back()
    ann.page.locator(".lobby .preview").wait_for()


def test_a_quick_slanting_drag_digs_a_path_that_shows_at_once_and_is_sent_in_batches(served, phone, stack):
    proxy = stack.enter_context(Proxy(served.port))
    ann = phone(proxy.address).join()
    for _ in range(59):
        ann.page.evaluate("player.send({ type: 'add_bot', level: 'easy' })")
    open_editor(ann, HEDGES)
    ann.page.evaluate(COUNT_STROKES)
    with proxy.stalled():
        ann.touch("Start", ann.point_of(1))
        ann.page.evaluate(NEXT_FRAME)
        assert ann.maze("mazeOnScreen").is_floor(1)
        assert not ann.maze().is_floor(1)
    for square in (2, 3, 4, 5, 6, 7, 8, 17, 26, 63, 80):
        ann.touch("Move", ann.point_of(square))
    ann.touch("End")
    ann.wait("Steps to the end")
    sent = ann.ask("paints")
    assert sent[-1] - sent[0] > 150 * (len(sent) - 1)  # 200 ms apart, with 60 seats
    ann.tap("Undo")
    wait_for_maze(ann, HEDGES)


@pytest.mark.parametrize("lag_ms", [0, 400])
def test_two_fingers_move_and_zoom_and_leave_no_stroke(served, phone, lag_ms):
    ann, field = phone(served.address).join(), Maze.filled(41, 41, FLOOR, 840, (0,))
    open_editor(ann, field)
    ann.wait("Two fingers move and zoom.")
    ann.draw(841, tool="Hedge")
    (x, y), (beside, _) = ann.point_of(758), ann.point_of(759)
    assert beside - x >= 30
    ann.touch("Start", (x, y))
    ann.page.wait_for_timeout(lag_ms)
    ann.touch("Start", (x, y), (x + 100, y))
    ann.touch("Move", (x - 30, y + 60), (x + 20, y + 60))
    ann.touch("End")
    ann.page.get_by_text("Two fingers").wait_for(state="hidden")
    wait_for(lambda: ann.point_of(758) == pytest.approx([x - 30, y + 60], abs=8))
    assert ann.point_of(759)[0] - ann.point_of(758)[0] == pytest.approx((beside - x) / 2, abs=2)
    ann.draw(843)
    wait_for_maze(ann, field.painted((), [841, 843]))


def test_a_guest_sees_the_owners_strokes_and_cursor_and_gets_ready_in_the_editor(served, phone):
    ann, bo = phone(served.address).join("Ann"), phone(served.address).join("Bo")
    ann.configure(guests_edit=False)
    wait_for(lambda: not bo.offers("Draw"))
    ann.configure(guests_edit=True)
    open_editor(ann, HEDGES, bo)
    ann.draw(0, 8)
    bo.draw(8, 80)
    for each, other, square in ((ann, 2, 80), (bo, 1, 8)):
        wait_for_maze(each, HEDGES.painted([*range(9), *range(8, 81, 9)], ()))
        each.until(f"player.mirror.cursors.get({other}) === {square}")
    assert not bo.offers("Try it")
    bo.tap("I'm ready")
    ann.until("player.mirror.state.seats[2].ready")


def test_a_stroke_that_the_start_overtakes_is_not_in_the_race(served, phone, stack):
    proxy, lane = stack.enter_context(Proxy(served.port)), sketch("S....G ......")
    ann, bo = phone(served.address).join("Ann"), phone(proxy.address).join("Bo")
    ann.configure(guests_edit=True)
    open_editor(ann, lane, bo)
    with proxy.stalled():
        bo.draw(2, 8, tool="Hedge")
        ann.tap("Try it")
        ann.until("player.mirror.state.race")
    bo.wait_for_phase("race")
    assert bo.maze() == lane
    assert bo.page.locator("#notice").inner_text() == ""


def test_strokes_that_are_made_while_the_server_restarts_arrive_when_it_is_back(phone):
    with server() as first:
        ann = phone(first.address).join()
        open_editor(ann, HEDGES)
        ann.draw(0, 8)
        ann.until("player.mirror.maze.floor.has(8)")
    ann.wait("The host has stopped the server.")
    ann.draw(8, 80)
    ann.draw(4, tool="Key")
    drawn = HEDGES.painted([*range(9), *range(8, 81, 9)], (), [(4, "a")])
    ann.page.wait_for_timeout(700)  # longer than a guess is shown once the server has answered
    assert ann.maze("mazeOnScreen") == drawn
    with server(port=first.port):
        wait_for_maze(ann, drawn)
        ann.wait("Steps to the end: 16")


def test_strokes_that_a_dead_link_swallowed_are_sent_again(served, phone, stack):
    proxy = stack.enter_context(Proxy(served.port))
    ann = phone(proxy.address).join()
    open_editor(ann, HEDGES)
    with proxy.black_hole():
        ann.draw(0, 8, 80)
    proxy.cut()
    ann.wait("Steps to the end: 16")


def test_the_editor_is_fetched_only_when_it_is_opened_and_again_if_that_fails(served, phone):
    ann = phone(None)
    _, size, paths = open_and_join(ann, f"http://{served.address}")
    assert size < 200_000
    assert [path for path in paths if "editor" in path] == []
    ann.devtools.send("Network.setBlockedURLs", {"urls": ["*/brush.js", "*/editor.webp"]})
    ann.tap("Draw")
    ann.wait("Loading…")
    wait_for(lambda: ann.page.wait_for_timeout(50) or sum(path.endswith("brush.js") for path in paths) > 1)
    ann.devtools.send("Network.setBlockedURLs", {"urls": []})
    ann.wait("Steps to the end")


@pytest.mark.parametrize("size", [(320, 480), pytest.param(SIDEWAYS, marks=pytest.mark.long)])
def test_the_editor_fits_a_small_phone_in_chinese(served, phone, size):
    ann = phone(served.address, size=size, locale="zh-CN")
    for label in ("加入", "画迷宫"):
        ann.tap(label)
    ann.wait("到终点")
    assert ann.ask(OFF_THE_SCREEN) == []
    assert ann.ask("board.view.size / devicePixelRatio") >= 24
