import cProfile
from itertools import count

import pytest

from mouserace.mazes.generate import generate
from mouserace.mazes.maze import FLOOR, Maze
from mouserace.mazes.recipe import Recipe
from mouserace.protocol import commands as say
from mouserace.protocol.events import Shown
from mouserace_server.room.drawing import Drawing
from mouserace_server.room.edit_log import MOST_VERSIONS
from mouserace_server.room.news import NewsLog
from tests.server.room.stage import CORRIDOR, LONG_CORRIDOR, paint
from tests.shared.mazes.sketches import sketch

_strokes = count()


def paints(guest, *squares, floor=False, stroke=None):
    guest.paints(next(_strokes) if stroke is None else stroke, floor, list(squares))
    return guest.says()


def places(guest, marker, square):
    return guest.says(say.Place(guest.mirror.edition, marker, square))


@pytest.fixture
def sees(stage, ann, bob):
    """Puts a corridor on show, and tells whether the server and both players have a maze as pictured."""
    ann.says(say.SetMaze(CORRIDOR))
    return lambda picture: ann.mirror.maze == bob.mirror.maze == stage.room.drawing.maze == sketch(picture)


def test_everyone_sees_an_edit_without_being_sent_the_maze_again(ann, bob, sees):
    paints(bob, 1, 2)
    assert sees("S##..G")
    assert len(ann.heard(Shown)) == 1


def test_an_edit_unreadies_the_players(ann, bob, sees):
    bob.says(say.Ready())
    ann.says(say.ShowMaze())
    assert bob.me.ready
    paints(ann, 1)
    assert not bob.me.ready


def test_a_new_size_for_a_kept_maze_replaces_it_and_unreadies_the_players(ann, bob, sees):
    bob.says(say.Ready())
    ann.configures(recipe=Recipe(5, 7))
    assert (bob.mirror.maze.cols, bob.me.ready) == (7, False)


def test_looking_changes_nothing_and_the_first_edit_keeps_the_maze(ann, bob):
    ann.says(say.Ready())
    before = ann.state
    bob.says(say.ShowMaze())
    assert (bob.mirror.maze.rows, ann.mirror.maze, ann.state) == (25, None, before)
    paints(bob, bob.mirror.maze.squares().index(0), floor=True)
    assert (ann.mirror.maze, ann.state.settings.keep_maze, ann.me.ready) == (bob.mirror.maze, True, False)


def test_the_start_and_the_granary_move_and_clear_the_wall_under_them(ann, bob, sees):
    paints(ann, 1, 4)
    places(ann, "start", 1)
    places(bob, "granary", 4)
    assert sees(".S..G.")
    ann.says(say.Undo())
    assert sees("S#..G.")


def test_the_markers_cannot_be_walled_in_or_put_on_each_other(ann, sees):
    ann.says(say.Paint(1, 1, False, [0, 5]))
    places(ann, "start", 5)
    assert sees("S....G")


def test_a_wall_drawn_ahead_of_the_server_gives_way_to_a_marker_placed_first(stage, ann, bob, sees):
    stage.outbox.append((ann, say.Place(1, "start", 2)))
    paints(bob, 2)
    assert sees("..S..G")


def test_squares_outside_the_maze_are_refused(ann, sees):
    assert ann.says(say.Paint(1, 1, False, [1, 6])) == places(ann, "start", 6) == "bad_square"
    assert sees("S....G")


def test_paint_meant_for_a_maze_that_has_been_replaced_is_dropped(stage, ann, bob, sees):
    stage.outbox.append((ann, say.SetMaze(sketch("S.G"))))
    assert paints(bob, 1, 4) is None
    assert sees("S.G")


def test_the_owner_can_keep_editing_to_themselves(ann, bob, sees):
    ann.configures(guests_edit=False)
    assert paints(bob, 1) == bob.says(say.SetMaze(LONG_CORRIDOR)) == "not_owner"
    paints(ann, 2)
    assert sees("S.#..G")


def test_undo_and_redo_go_a_stroke_at_a_time(ann, sees):
    paints(ann, 1, stroke=1)
    paints(ann, 2, stroke=1)
    paints(ann, 4, stroke=2)
    for command, picture in [(say.Undo, "S##..G"), (say.Undo, "S....G"), (say.Redo, "S##..G")]:
        ann.says(command())
        assert sees(picture)
    paints(ann, 3)
    assert ann.says(say.Redo()) == "nothing_to_redo"


def test_each_player_undoes_only_their_own(ann, bob, sees):
    paints(bob, 1)
    paints(ann, 2)
    assert bob.says(say.Undo(), say.Undo()) == "nothing_to_undo"
    assert sees("S.#..G")


def test_undo_leaves_alone_what_someone_else_has_changed_since(ann, bob, sees):
    paints(ann, 1, 2)
    paints(bob, 2, floor=True)
    paints(bob, 2)
    ann.says(say.Undo())
    assert sees("S.#..G")


def test_undo_leaves_alone_a_marker_that_someone_else_has_moved_since(ann, bob, sees):
    places(ann, "start", 1)
    places(bob, "start", 2)
    ann.says(say.Undo())
    assert sees("..S..G")


@pytest.mark.parametrize(("marker", "was", "picture"), [("start", 0, "#.S..G"), ("granary", 5, "S.G..#")])
def test_undo_does_not_move_a_marker_back_into_someone_elses_wall(ann, bob, sees, marker, was, picture):
    places(ann, marker, 2)
    paints(bob, was)
    ann.says(say.Undo())
    assert sees(picture)


def test_replacing_the_whole_maze_can_be_undone_and_redone(ann, bob, sees):
    paints(ann, 1)
    bob.says(say.MakeMaze(Recipe(5, 5)))
    assert ann.says(say.Undo()) == "nothing_to_undo"
    bob.says(say.Undo())
    assert sees("S#...G")
    bob.says(say.Redo())
    assert ann.mirror.maze == generate(Recipe(5, 5))


def test_redo_brings_back_the_replacement_and_not_what_was_undone_before_it(ann, sees):
    paints(ann, 1)
    ann.says(say.Undo(), say.SetMaze(sketch("S.G")), say.Undo(), say.Redo())
    assert sees("S.G")


def test_undo_calls_off_a_maze_that_is_still_being_made(stage, ann, sees):
    paints(ann, 1)
    ann.says(say.MakeMaze(Recipe(5, 5)), say.Undo())
    assert sees("S#...G")


def test_a_replacement_that_someone_else_has_drawn_on_cannot_be_undone(ann, bob, sees):
    ann.says(say.SetMaze(sketch("S.G")))
    paints(bob, 1)
    assert ann.says(say.Undo()) == "drawn_on_since"
    assert sees("S#G")


def test_anyone_can_undo_a_replacement_by_someone_who_has_left(ann, cat, sees):
    cat.says(say.SetMaze(sketch("SG")))
    cat.leaves()
    ann.says(say.Undo())
    assert sees("S....G")


def test_one_players_flood_of_paint_does_not_cost_the_others_their_undo(ann, bob):
    ann.says(say.SetMaze(Maze.filled(300, 300, FLOOR, 0, (1,))))
    paints(ann, 2)
    for first in range(3, 80_000, 4000):
        paints(bob, *range(first, first + 4000))
    assert ann.says(say.Undo()) is None
    assert bob.mirror.maze.is_floor(2)
    assert {bob.says(say.Undo()) for _ in range(20)} == {None, "nothing_to_undo"}


def test_the_owner_can_undo_and_redo_anyones_edits_even_after_they_have_left(ann, bob, cat, sees):
    paints(bob, 1)
    paints(cat, 1, floor=True, stroke=7)
    paints(cat, 2, 3, 4, stroke=7)
    cat.leaves()
    assert bob.says(say.Undo(anyone=True)) == "not_owner"
    for command, picture in [(say.Undo, "S#...G"), (say.Undo, "S....G"), (say.Redo, "S#...G")]:
        ann.says(command(anyone=True))
        assert sees(picture)


def test_drawing_after_going_back_loses_nothing(ann, bob, sees):
    paints(bob, 1)
    ann.says(say.Undo(anyone=True))
    paints(bob, 4)
    ann.says(*[say.Undo(anyone=True)] * 2)
    assert sees("S#...G")


@pytest.mark.parametrize("flood", ["clicks", "replacements"])
def test_no_flood_pushes_everybodys_drawing_out_of_the_owners_reach(ann, bob, cat, sees, flood):
    paints(ann, 1)
    paints(bob, 3)
    for number in range(700):
        if flood == "clicks":
            paints(cat, 1, 2, 3, floor=number % 2 == 1)
        else:
            cat.says(say.SetMaze(sketch("S" + "." * (number % 9) + "G")))
    for _ in range(MOST_VERSIONS):
        if not sees("S#.#.G"):
            ann.says(say.Undo(anyone=True))
    assert sees("S#.#.G")


def test_the_work_of_a_paint_does_not_grow_with_history():
    """Counted in function calls, which a busy machine does not change."""
    drawing = Drawing(NewsLog())
    drawing.replace(Maze.filled(100, 100, FLOOR, 0, (1,)), None)
    squares = count(2)

    def calls_for_clicks(clicks):
        with cProfile.Profile() as profile:
            for click in range(clicks):
                paint(drawing, click % 30, [next(squares)], floor=False, stroke=click, now=0)
        return sum(entry.callcount for entry in profile.getstats()) / clicks

    at_first = calls_for_clicks(300)
    calls_for_clicks(6000)
    assert calls_for_clicks(300) < 1.5 * at_first


@pytest.mark.parametrize(("then", "has_code"), [([], False), ([say.Undo()], True)])
def test_a_maze_has_its_code_only_while_it_is_as_generated(stage, ann, then, has_code):
    ann.says(say.MakeMaze(Recipe(5, 5)))
    paints(ann, ann.mirror.maze.squares().index(0), floor=True)
    ann.says(*then)
    stage.start()
    stage.end()
    assert (ann.state.results.code is not None) == has_code


def test_a_maze_drawn_on_while_it_is_being_solved_is_solved_again(stage, ann, sees):
    stage.does_jobs = False
    ann.says(say.Sniff())
    paints(ann, 2)
    stage.does_jobs = True
    assert ann.says(say.Start()) == "no_route"


def test_replacing_the_maze_during_the_results_keeps_them_and_takes_the_mice_off(stage, ann):
    stage.start(LONG_CORRIDOR)
    ann.runs()
    stage.wait(1)
    ann.says(say.SetMaze(CORRIDOR))
    bob = stage.join("Bob")
    assert (bob.mirror.maze, bob.state.results) == (CORRIDOR, ann.state.results)
    assert (ann.mirror.squares, bob.mirror.squares, ann.player.square) == ({}, {}, None)


def test_cursors_show_live_and_go_with_their_players(ann, bob, cat, sees):
    bob.says(say.Point(2))
    cat.says(say.Point(3))
    assert ann.mirror.cursors == {bob.id: 2, cat.id: 3}
    bob.says(say.Point(None))
    cat.leaves()
    assert ann.mirror.cursors == {}
