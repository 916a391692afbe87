import pytest

import mouserace
from mouserace import Direction, Mouse
from mouserace.bots.marks import COLOURS, Marks
from mouserace.rules.things import Thing
from tests.shared.bots.runs import outlook_from
from tests.shared.mazes.sketches import sketch

MAZE = sketch("""
    .S....
    #.###G
""")
MOUSE = Mouse(outlook_from(MAZE, MAZE.start), Direction.RIGHT, {0: 2}, print, Marks())


def test_the_public_api_is_what_a_script_needs():
    assert mouserace.__all__ == ["Direction", "Mouse"]


def test_a_mouse_knows_where_it_is_and_where_it_can_go():
    assert (MOUSE.position, MOUSE.granary, MOUSE.size) == ((0, 1), (1, 5), (2, 6))
    assert MOUSE.exits == [Direction.RIGHT, Direction.DOWN, Direction.LEFT]


def test_a_mouse_weighs_each_direction_by_visits_and_distance():
    assert [MOUSE.visits(direction) for direction in Direction] == [0, 0, 0, 2]
    assert [MOUSE.distance(direction) for direction in Direction] == [5, 4, 4, 6]


def test_a_mouse_sees_three_squares_and_no_further():
    assert [MOUSE.is_floor(0, col) for col in (-1, 0, 4, 5)] == [False, True, True, None]
    assert MOUSE.is_floor(1, 4) is False


def test_a_mouse_sees_things_nearest_first_and_a_cat_where_it_has_walked_to():
    things = Thing(1, "grain", 4), Thing(2, "cat", 5, path=(4, 3, 2), at=-100, pace=100)
    mouse = Mouse(outlook_from(MAZE, MAZE.start, things, seeks="grain"), Direction.UP, {}, print, Marks())
    assert (mouse.seeks, mouse.things) == ("grain", [("cat", (0, 3)), ("grain", (0, 4))])
    assert mouse.distance(Direction.RIGHT, to=(0, 4)) == 2


def test_marks_stay_until_they_are_wiped_and_only_their_changes_are_passed_on():
    marks, shown = Marks(), Marks()
    mouse = Mouse(outlook_from(MAZE, MAZE.start), Direction.UP, {}, print, marks)
    mouse.paint((0, 1), "red")
    mouse.label([1, 5], 0)
    shown.apply(marks.changes_from(shown))
    assert shown == Marks({1: COLOURS["red"]}, {11: "0"})
    mouse.clear_marks()
    mouse.label((1, 5), 0)
    assert marks.changes_from(shown) == Marks({1: ""}, {})


@pytest.mark.parametrize(
    ("colour", "shown"),
    [
        ("lime", "#00ff00"),
        ("Light Blue", "#add8e6"),
        ("RED", COLOURS["red"]),
        ("#0F0", "#00ff00"),
        ((1, 2, 255), "#0102ff"),
    ],
)
def test_a_colour_may_be_given_as_other_programs_take_it(colour, shown):
    marks = Marks()
    marks.paint(0, colour)
    assert marks.colours == {0: shown}


@pytest.mark.parametrize(
    ("position", "colour", "cause", "painted"),
    [
        ((0, 6), "red", "no .row, column", {}),
        (3, "red", "no .row, column", {}),
        ((0, 0), "rde", "'rde' is no colour", {0: COLOURS["grey"]}),
    ],
)
def test_a_bad_mark_is_only_a_warning(position, colour, cause, painted):
    marks = Marks()
    with pytest.warns(UserWarning, match=cause):
        Mouse(outlook_from(MAZE, MAZE.start), Direction.UP, {}, print, marks).paint(position, colour)
    assert marks.colours == painted
