import mouserace
from mouserace import Direction, Mouse
from mouserace.rules.things import Thing
from tests.shared.bots.runs import outlook_from
from tests.shared.mazes.sketches import sketch

MAZE = sketch("""
    .S....
    #.###G
""")
MOUSE = Mouse(outlook_from(MAZE, MAZE.start), Direction.RIGHT, {0: 2}, print)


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
    mouse = Mouse(outlook_from(MAZE, MAZE.start, things, seeks="grain"), Direction.UP, {}, print)
    assert (mouse.seeks, mouse.things) == ("grain", [("cat", (0, 3)), ("grain", (0, 4))])
    assert mouse.distance(Direction.RIGHT, to=(0, 4)) == 2
