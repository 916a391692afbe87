"""Hints as marks for each square. This runs in a worker for a large maze, so it imports no pyglet."""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from PIL import Image, ImageFilter

from mouserace.mazes.backtrack import any_route
from mouserace.mazes.depths import DepthMap
from mouserace.mazes.maze import WALL, Maze, hops, way_between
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
    """From the granary back to the mouse, so that it changes at its end."""
    depths: DepthMap | None


def chart(maze: Maze, hint: Hint | None, square: int) -> Chart:
    """With no route from `square`, the floor that is cut off is shaded instead."""
    depths = DepthMap(maze)
    route: Sequence[int] = ()
    marks = bytearray(maze.area)
    if depths.steps_from(square) < 0:
        marks[:] = (
            CUT_OFF * (depth < 0 < floor)
            for depth, floor in zip(depths.by_square(), maze.squares(), strict=True)
        )
    elif hint == "heat":
        steps = depths.by_square()
        deepest = max(steps)
        ramp = min(deepest + 1, LONGEST_RAMP)
        shades = [HEAT + depth % ramp * (256 - HEAT) // ramp for depth in range(deepest + 1)]
        heat = Image.frombytes("L", (maze.cols, maze.rows), bytes(map([*shades, 0].__getitem__, steps)))
        # Floor shows at a hedge's rounded corners, so walls take a neighbour's colour.
        walls = Image.frombytes("L", heat.size, maze.squares()).point(lambda kind: 255 * (kind == WALL))
        heat.paste(heat.filter(ImageFilter.MaxFilter(3)).point(lambda mark: max(HEAT, mark)), mask=walls)
        marks[:] = heat.tobytes()
    elif hint:
        route = depths.route(square) if hint == "shortest" else any_route(maze, square)
        bits = {change: 1 << way_between(0, change, maze.cols) for change in hops(maze.cols)}
        for here, there in pairwise(route):
            marks[here] |= bits[there - here]
            marks[there] |= bits[here - there]
    return Chart(bytes(marks), array("i", reversed(route)), depths)
