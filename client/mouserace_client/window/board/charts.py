"""Hints as marks for each square. This runs in a worker for a large maze, so it imports no pyglet."""

from array import array
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise

from PIL import Image, ImageFilter

from mouserace.mazes.backtrack import any_route
from mouserace.mazes.depths import NO_ROUTE, DepthMap
from mouserace.mazes.maze import WALL, Maze, hops, way_between
from mouserace.mazes.pieces import PIECES, keys_of, pose_of, square_of
from mouserace_client.session.hints import Hint
from mouserace_client.window.art.hedges import CUT_OFF

HEAT = 64
"""Marks from here to 255 run from light, at the goal, to dark."""
LONGEST_RAMP = 600
"""Beyond this many steps the colours repeat, or neighbours could not be told apart."""


@dataclass
class Chart:
    marks: bytes
    route: array[int]
    """Poses from the granary back to the mouse, so that it changes at its end."""
    depths: DepthMap | None


def chart(maze: Maze, hint: Hint | None, pose: int, depths: DepthMap | None = None) -> Chart:
    """With no route from `pose`, the floor that is cut off is shaded instead."""
    depths = depths or DepthMap(maze)
    pose = pose if maze.pieces else square_of(pose)  # a goal may have taken the place of the only key
    route: Sequence[int] = ()
    marks = bytes(maze.area)
    if depths.steps_from(pose) < 0:
        by_square = zip(depths.by_square(keys_of(pose)), maze.squares(), strict=True)
        marks = bytes(CUT_OFF * (depth < 0 < floor) for depth, floor in by_square)
    elif hint == "heat":
        marks = _heat(maze, _steps_onto(maze, depths, keys_of(pose)))
    elif hint:
        route = depths.route(pose) if hint == "shortest" else any_route(maze, pose)
        marks = route_marks(maze, route)
    return Chart(marks, array("i", reversed(route)), depths)


def route_marks(maze: Maze, route: Sequence[int]) -> bytes:
    """The line goes down one burrow, and comes up at its twin."""
    marks = bytearray(maze.area)
    bits = {change: 1 << way_between(0, change, maze.cols) for change in hops(maze.cols)}
    steps: Iterable[tuple[int, int]] = pairwise(route)
    if maze.pieces:
        steps = ((square_of(here), maze.twin(square_of(there))) for here, there in steps)
    for here, there in steps:
        marks[here] |= bits[there - here]
        marks[there] |= bits[here - there]
    return bytes(marks)


def _steps_onto(maze: Maze, depths: DepthMap, keys: int) -> array[int]:
    """The steps to go after a step onto each square, so that a key or a burrow that helps looks nearer."""
    steps = depths.by_square(keys)
    for square, sign in maze.placed().items():
        piece = PIECES[sign]
        landed = pose_of(maze.twin(square), keys | piece.gives)
        steps[square] = NO_ROUTE if piece.needs & ~keys else depths.steps_from(landed)
    return steps


def _heat(maze: Maze, steps: array[int]) -> bytes:
    deepest = max(steps)
    ramp = min(deepest + 1, LONGEST_RAMP)
    shades = [HEAT + depth % ramp * (256 - HEAT) // ramp for depth in range(deepest + 1)]
    heat = Image.frombytes("L", (maze.cols, maze.rows), bytes(map([*shades, 0].__getitem__, steps)))
    # Floor shows at a hedge's rounded corners, so walls take a neighbour's colour.
    walls = Image.frombytes("L", heat.size, maze.squares()).point(lambda kind: 255 * (kind == WALL))
    heat.paste(heat.filter(ImageFilter.MaxFilter(3)).point(lambda mark: max(HEAT, mark)), mask=walls)
    return heat.tobytes()
