import mouserace
from mouserace import Direction, Mouse
from tests.shared.mazes.sketches import sketch

MAZE = sketch("""
    .S....
    #.###G
""")
MOUSE = Mouse(MAZE, MAZE.start, Direction.RIGHT, {0: 2})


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
