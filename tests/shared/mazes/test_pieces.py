import pickle
from itertools import pairwise

import pytest
from hypothesis import given

from mouserace.mazes.backtrack import any_route
from mouserace.mazes.depths import DepthMap
from mouserace.mazes.maze import FLOOR, WALL, Direction, Maze
from mouserace.mazes.paths import Paths
from mouserace.mazes.pieces import keys_of, pose_of, slide_of, square_of
from mouserace.problem import Problem
from tests.shared.mazes.plain_search import plain_search
from tests.shared.mazes.sketches import mazes_with_pieces, sketch

UP, RIGHT, DOWN, LEFT = Direction


def after(picture, *directions):
    """The square, keys and slide, or None if the last step cannot be taken."""
    maze = sketch(picture)
    pose = maze.start
    for direction in directions:
        pose = maze.step(pose, direction)
    return pose if pose is None else (square_of(pose), keys_of(pose), slide_of(pose))


@pytest.mark.parametrize(
    ("picture", "directions", "expected"),
    [
        ("SB.G", [RIGHT], None),
        ("aSB.G", [LEFT, RIGHT, RIGHT], None),
        ("bSB.G", [LEFT, RIGHT, RIGHT], (2, 0b010, None)),
        ("S<G", [RIGHT], None),
        ("S>G", [RIGHT, LEFT], None),
        ("SvG", [RIGHT, LEFT], (0, 0, None)),
        ("S~~G", [RIGHT], (1, 0, RIGHT)),
        ("S~~G", [RIGHT, LEFT], None),
        ("S~#G", [RIGHT, LEFT], (0, 0, None)),
        ("S~<G", [RIGHT], (1, 0, None)),
        ("S~CG", [RIGHT], (1, 0, None)),
        ("cS~CG", [LEFT, RIGHT, RIGHT], (2, 0b100, RIGHT)),
        ("S4#4.G", [RIGHT], (3, 0, None)),
        ("S4#4.G", [RIGHT, RIGHT, LEFT], (1, 0, None)),
        ("S4.G", [RIGHT], (1, 0, None)),
    ],
)
def test_each_piece_obeys_its_rule(picture, directions, expected):
    assert after(picture, *directions) == expected


@given(mazes_with_pieces())
def test_the_solver_agrees_with_a_plain_search(maze):
    depths, (steps, has_trap) = DepthMap(maze), plain_search(maze)
    assert depths.steps_from(maze.start) == steps
    assert bool(depths.traps()) == (has_trap and bool(maze.pieces))


@given(mazes_with_pieces())
def test_both_routes_take_only_real_steps_and_end_in_a_granary(maze):
    depths = pickle.loads(pickle.dumps(DepthMap(maze)))
    shortest, found = depths.route(maze.start), any_route(maze, maze.start)
    assert len(found) >= len(shortest) == depths.steps_from(maze.start) + 1
    for route in (shortest, found) if found else ():
        assert square_of(route[-1]) in maze.granaries
        assert all(onward in (maze.step(pose, way) for way in Direction) for pose, onward in pairwise(route))


@given(mazes_with_pieces())
def test_steps_that_are_worked_out_from_those_without_keys_are_the_rules_own(maze):
    paths = Paths(maze)
    for pose in list(paths.behind):
        assert list(paths[pose]) == [maze.step(pose, way) for way in maze.exits(pose)]


def test_the_depth_map_goes_by_the_keys_held():
    depths = DepthMap(sketch("a.SAG"))
    assert [list(depths.by_square(keys))[1:3] for keys in (0, 1)] == [[5, 6], [3, 2]]
    assert depths.route(pose_of(2, keys=1), 1) == [pose_of(2, keys=1), pose_of(3, keys=1)]


def test_a_way_crosses_both_twins_of_a_burrow():
    maze = sketch("S1#1G")
    assert maze.trace(DepthMap(maze).route(0)[1:]) == [1, 3, 4]


def test_painting_takes_a_piece_away_and_contents_bring_it_back():
    maze = sketch("Sa~G")
    for painted in (maze.painted(floor=[1, 2]), maze.with_contents({1: WALL, 2: FLOOR})):
        assert painted.pieces == ""
        assert painted.with_contents(maze.contents([1, 2])) == maze


def test_pieces_are_part_of_the_fingerprint():
    assert len({sketch(picture).fingerprint() for picture in ("S.G", "S~G", "S>G")}) == 3


@pytest.mark.parametrize(
    ("pieces", "cause"),
    [
        ("..", "do not match"),
        (".?" + "." * 10, "do not match"),
        ("a" + "." * 11, "must stand on floor"),
        ("." * 10 + "a.", "must stand on floor"),
        (".111" + "." * 8, "two burrows"),
        ("." + "*" * 8 + "...", "7 cheeses"),
    ],
)
def test_pieces_that_cannot_be_are_refused(pieces, cause):
    plain = sketch("S.........#G")
    with pytest.raises(Problem, match=cause):
        Maze(plain.rows, plain.cols, plain.bits, plain.start, plain.granaries, pieces)


def test_a_maze_over_64_a_side_has_no_pieces():
    assert sketch("S~" + "." * 61 + "G").cols == 64
    with pytest.raises(Problem, match="at most 64"):
        sketch("S~" + "." * 62 + "G")
