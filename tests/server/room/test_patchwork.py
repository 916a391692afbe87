import pytest

from mouserace.mazes.depths import DepthMap
from mouserace.mazes.maze import FLOOR, WALL
from mouserace.mazes.quilt import FEWEST_PLOTS, MOST_PLOTS, plots_of, quilt_with
from mouserace.protocol import commands as say
from mouserace.rules.settings import Settings
from mouserace.storage.replay import unpack_replay
from mouserace.storage.rerun import rerun
from tests.server.room.bot_rooms import play, room_of_bots
from tests.server.room.builders import built_and_raced, scribble, spite


def begin(owner):
    assert owner.says(say.Configure(Settings(game="patchwork")), say.Start()) is None
    assert owner.state.phase == "building"


def squares_of(guest):
    (plot,) = (plot for plot in guest.state.building.plots if guest.id in plot.makers)
    return [
        plot.corner + row * guest.mirror.maze.cols + col
        for row in range(plot.side)
        for col in range(plot.side)
    ]


def paints(guest, squares, floor=True, piece="", stroke=1):
    refusal = guest.says(say.Paint(guest.mirror.edition, stroke, floor, squares, piece))
    guest.stage.wait(0.3)
    return refusal


@pytest.mark.parametrize("count", range(FEWEST_PLOTS, MOST_PLOTS + 1))
def test_bots_build_a_quilt_of_any_size_whose_route_crosses_every_plot_in_turn(count):
    room = room_of_bots(Settings(game="patchwork", time_limit=5), ["expert"] * count, count)
    results, maze = play(room), room.drawing.maze
    depths, plots = DepthMap(maze), quilt_with(count).plots
    doors = [plot.way_out for plot in plots]
    assert [square for square in maze.trace(depths.route(maze.start)) if square in doors] == doors
    assert (plots_of(maze), depths.traps()) == (plots, [])
    assert sorted(row.entrant.plot for row in results.rows) == list(range(1, count + 1))
    assert len(maze.placed()) > count  # more than the doors' arrows


@pytest.mark.parametrize("builder", [scribble, spite])
@pytest.mark.parametrize("players", [1, 4, 20])
def test_no_builder_can_make_a_quilt_unfinishable(builder, players):
    room = built_and_raced(players, builder, players)
    results, replay = room.phase.results, unpack_replay(room.phase.recording)
    assert all(row.time for row in results.rows) and not room.drawing.depths.traps()
    assert rerun(replay, DepthMap(replay.maze)) == results


def test_a_stroke_changes_only_your_own_plot_and_you_are_shown_what_did_not(stage, ann, bob):
    begin(ann)
    before = stage.room.drawing.maze
    ann.paints(1, True, list(range(before.area)))
    stage.settle()
    assert ann.mirror.maze == bob.mirror.maze == before.painted(floor=squares_of(ann))
    assert (bob.says(say.Undo()), ann.says(say.Undo(anyone=True))) == ("nothing_to_undo", "wrong_phase")
    assert (
        ann.says(say.SetMaze(before)) == ann.says(say.Place(ann.mirror.edition, "start", 30)) == "wrong_phase"
    )


def test_a_hand_runs_out_and_erasing_gives_it_back(stage, ann):
    begin(ann)
    hand, squares = ann.mirror.you.hand, squares_of(ann)
    paints(ann, squares, piece="v")
    assert [sign for _, sign in ann.mirror.maze.pieces_on(squares)] == ["v"] * hand.count(">")
    assert ann.mirror.you.hand == hand.replace(">", "")
    paints(ann, squares, piece="*")
    paints(ann, squares, piece=".")
    assert (ann.mirror.you.hand, ann.mirror.maze.pieces_on(squares)) == (hand, ())


def test_a_plot_is_raced_as_it_last_had_a_way_through(stage, ann):
    begin(ann)
    squares = squares_of(ann)
    paints(ann, squares)
    assert ann.mirror.you.verdict.code == "route"
    paints(ann, squares, floor=False, stroke=2)
    assert (ann.mirror.you.verdict.code, set(ann.mirror.maze.contents(squares).values())) == (
        "no_route",
        {WALL},
    )
    ann.says(say.Ready())
    stage.wait(5)
    assert ann.state.race and ann.mirror.maze == stage.room.race.rules.maze
    assert set(ann.mirror.maze.contents(squares).values()) == {FLOOR}


def test_a_sleeper_holds_nobody_up_and_an_idler_only_for_the_minute(stage, ann, bob, cat):
    begin(ann)
    bob.drops()
    ann.says(say.Ready())
    stage.wait(59)
    assert ann.state.phase == "building"
    stage.wait(2)
    assert ann.state.phase == "countdown"
    stage.wait(3)
    stage.end()
    stage.wait(3)
    begin(ann)
    ann.says(say.Ready())
    cat.says(say.Ready())
    stage.wait(1)
    assert ann.state.phase == "countdown"


def test_a_phone_that_wakes_finds_its_plot_and_a_latecomer_has_none(stage, ann, bob):
    begin(ann)
    bob.drops()
    paints(ann, squares_of(ann))
    bob.comes_back()
    dan = stage.join("Dan")
    assert bob.mirror.maze == dan.mirror.maze == ann.mirror.maze
    assert (bool(bob.mirror.you.hand), dan.mirror.you.hand, dan.mirror.you.verdict) == (True, "", None)


def test_points_go_to_the_quickest_mouse_and_to_the_plot_that_held_the_others_up(stage, ann, bob):
    begin(ann)
    paints(ann, squares_of(ann))
    ann.says(say.Ready())
    bob.says(say.Ready())
    stage.wait(4)
    for guest in (ann, bob):
        guest.follows_hints()
    plots = ann.state.results.plots
    open_plot, winding = (plots[guest.result.entrant.plot - 1] for guest in (ann, bob))
    assert 0 < open_plot.lost < winding.lost
    assert [(open_plot.points, ann.result.score), (winding.points, bob.result.score)] == [(1, 3), (2, 3)]
    assert (ann.result.place, bob.result.place) == (1, 2)
    quilt = ann.mirror.maze
    ann.says(say.Start("same"))
    assert (ann.state.phase, ann.mirror.maze) == ("countdown", quilt)
