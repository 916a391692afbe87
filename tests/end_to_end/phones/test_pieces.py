"""Keys, gates, arrows, ice and burrows, by real touch events."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from mouserace.mazes.depths import DepthMap
from mouserace.mazes.pieces import FAMILIES, keys_of
from mouserace.storage.rerun import rerun
from mouserace_client import wording
from mouserace_client.window.ui import theme
from tests.end_to_end.phones.test_party import WATCH_FOR_SETBACKS, stored_replays
from tests.end_to_end.phones.test_playing import DOWN, LEFT, OFF_THE_SCREEN, RIGHT, race, set_maze
from tests.end_to_end.windows.test_together import stored
from tests.shared.mazes.sketches import sketch
from tests.support.phones import Phone
from tests.support.processes import mouserace, server
from tests.support.proxy import Proxy
from tests.support.windows import SMALL, window

WATCH_THE_PICTURES = """async () => {
  const { Board } = await import(new URL("view/board.js", document.querySelector("script[src]").src));
  const { put } = Board.prototype;
  Object.assign(window, { drawn: new Set(), outOfView: new Set() });
  Board.prototype.put = function (name, point, ...rest) {
    (this.isInView(point, 0) ? drawn : outOfView).add(name);
    return put.call(this, name, point, ...rest);
  };
}"""


def choose_every_kind(owner):
    owner.tap("Pieces")
    for count, name in enumerate(("Burrows", "Keys", "Ice", "Arrows"), start=1):
        owner.page.locator(".family", has_text=name).tap()
        owner.page.locator(".family.on").nth(count - 1).wait_for()
    owner.tap("Close")


def colour_at(phone: Phone, square):
    return phone.ask(
        f"""[...scene.board.context.getImageData(
          ...scene.board.point(player.mirror.maze.position({square})), 1, 1).data]"""
    )


def test_an_owner_chooses_pieces_that_a_guest_is_told_of_and_finishes_a_maze_with_all_four(served, phone):
    ann, bo = phone(served.address).join("Ann"), phone(served.address).join("Bo")
    for label in ("Pieces", "Some pieces"):
        ann.tap(label)
    bo.wait("Some pieces")
    for label in ("No pieces", "Close"):
        ann.tap(label)
    bo.until("player.mirror.state.settings.pieces.length === 0")
    choose_every_kind(ann)
    bo.wait("You cannot go against an arrow.")
    bo.page.close()
    ann.configure(recipe={"rows": 15, "cols": 15}, speed=30)
    ann.tap("Start now")
    ann.wait_for_phase("race")
    assert ann.maze().families == FAMILIES
    ann.swipe_from_each_stop()


def test_a_gate_shows_the_key_that_it_wants_and_opens_to_the_key_by_the_clock(served, phone):
    ann = phone(served.address).join()
    set_maze(ann, sketch("b..S..B..G"))
    race(ann)
    ann.until("window.scene?.board.view.size > 1")
    shut = colour_at(ann, 6)
    ann.page.evaluate(WATCH_THE_PICTURES)
    ann.swipe(RIGHT)
    ann.until("player.pose === 5 && drawn.has('piece B')")
    assert ann.page.locator(".keys > *").count() == 0
    ann.swipe(LEFT)
    ann.page.locator(".keys > *").wait_for()
    assert keys_of(ann.pose) == 2
    assert colour_at(ann, 6) != shut
    ann.swipe(RIGHT)
    ann.wait("You made it!")


def test_a_trapped_mouse_is_told_so_and_waits_on_the_start_though_it_ran_on_under_lag(served, phone, stack):
    ann = phone(stack.enter_context(Proxy(served.port, round_trip_ms=400)).address).join()
    set_maze(ann, sketch("S>........ .######### G#########"))
    race(ann)
    ann.swipe(RIGHT)
    ann.wait("Trapped!")
    assert ann.pose == 0
    ann.page.get_by_text("Trapped!").wait_for(state="hidden")
    assert ann.pose == 0
    ann.swipe(DOWN)
    ann.wait("You made it!")


def test_the_camera_keeps_a_mouse_in_view_all_through_its_hop_to_a_far_burrow(served, phone):
    ann = phone(served.address).join()
    set_maze(ann, sketch(f"S1{'#' * 58}1.G"))
    race(ann)
    ann.page.evaluate(WATCH_THE_PICTURES)
    ann.swipe(RIGHT)
    ann.until("player.pose === 60 && scene.board.isInView(scene.board.point([0, 62]))")
    assert "mouse 0" in ann.ask("[...drawn]")
    assert not {"mouse 0", "mouse 1"} & set(ann.ask("[...outOfView]"))


def test_in_fog_pieces_that_are_known_ahead_stay_dark_and_no_step_is_taken_back(served, phone, stack):
    ann = phone(stack.enter_context(Proxy(served.port, round_trip_ms=150)).address).join()
    ann.configure(recipe={"rows": 17, "cols": 17}, speed=30, fog=True, pieces=FAMILIES)
    ann.page.evaluate(WATCH_FOR_SETBACKS)
    race(ann)
    ann.until("window.scene?.board.view.size > 1")
    maze = ann.maze()
    far = maze.placed().keys() - maze.around(maze.start, 5)
    assert {tuple(colour_at(ann, square)) for square in far} == {theme.NIGHT}
    ann.swipe_from_each_stop()
    assert ann.ask("takenBack") == []


def test_the_pieces_are_explained_on_the_smallest_phone_in_chinese(stack, phone):
    served = stack.enter_context(server(MOUSERACE_COUNTDOWN_PERCENT="100"))
    ann = phone(served.address, size=(320, 480), locale="zh-CN")
    ann.tap("加入")
    ann.page.locator(".lobby").wait_for()
    ann.configure(pieces=FAMILIES)
    for label in ("机关", "关闭"):
        ann.tap(label)
        assert ann.ask(OFF_THE_SCREEN) == []
    ann.page.locator("button.main").tap()
    last = ann.page.locator(".race .legend > *").nth(3).bounding_box()
    assert last["y"] + last["height"] <= 480


@pytest.mark.long
def test_a_window_a_distant_phone_and_a_bot_race_among_all_four_kinds_and_the_replay_agrees(
    served, phone, stack, tmp_path
):
    bo = phone(stack.enter_context(Proxy(served.port, round_trip_ms=150)).address).join("Bo")
    ann = stack.enter_context(
        window("join", served.address, "--name", "Ann", home=tmp_path / "Ann", size=SMALL)
    )
    ann.wait(screen="LobbyScreen")
    choose_every_kind(bo)
    bo.configure(time_limit=300)
    for label in ("18×18", "Add a bot", "Easy"):
        bo.tap(label)
    bo.page.evaluate(WATCH_FOR_SETBACKS)
    ann.wait("1 of 3 ready")
    bo.tap("I'm ready")
    ann.press("Return")
    ann.wait(phase="race")
    with ThreadPoolExecutor() as other_hands:
        running = other_hands.submit(ann.run_to_granary)
        bo.swipe_from_each_stop()
        running.result()
    ann.wait(screen="ResultsScreen", seconds=120)
    bo.page.locator(".results").wait_for()

    (replay,), (kept,) = stored_replays(), stored(tmp_path / "Ann")
    assert replay.maze.families == FAMILIES
    assert bo.ask("takenBack") == []
    assert json.loads(mouserace("replay", kept["replay"], "--json").stdout)["results"] == kept["results"]
    rows = rerun(replay, DepthMap(replay.maze)).rows
    assert rows == replay.results.rows
    assert [row.outcome for row in rows] == ["finished"] * 3
    assert bo.lines() == [[row.place, row.entrant.name, wording.race_time(row.time)] for row in rows]
    assert {time for *_, time in bo.lines()} <= set(ann.texts())
