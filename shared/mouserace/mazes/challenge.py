"""What a maze asks of a racer: how far it is to the granary, and how many real choices lie on the way."""

from itertools import pairwise
from typing import NamedTuple

from mouserace.mazes.bearings import nearest_granary
from mouserace.mazes.depths import DepthMap
from mouserace.mazes.frame import Frame
from mouserace.mazes.maze import OFFSETS, WALL, Maze

REAL_BRANCH = 10
"""A wrong branch that runs this many squares cannot be dismissed at a glance."""


class Challenge(NamedTuple):
    steps: int
    forks: int
    """Places on the route with a real wrong branch."""
    lures: int
    """Forks where that branch points more directly at the granary than the route does."""


def challenge_of(maze: Maze) -> Challenge:
    """Measure a maze that has a route."""
    frame = Frame(maze.rows, maze.cols)
    depths = DepthMap(maze)
    route = [frame.spot(square) for square in depths.route(maze.start)]
    off_route = frame.floor_of(maze)
    for spot in route:
        off_route[spot] = WALL
    granary_row, granary_col = maze.position(nearest_granary(maze, maze.start))

    def is_wrong(spot: int, branch: int) -> bool:
        here, there = frame.squares([spot, branch])
        return depths.steps_from(there) > depths.steps_from(here)

    def directness(spot: int, step: int) -> int:
        row, col = divmod(spot, frame.stride)
        down, across = OFFSETS[frame.steps.index(step)]
        return down * (granary_row - row) + across * (granary_col - col)

    forks, lures = set(), set()
    for spot, onward in pairwise(route):
        for step in frame.steps:
            if (
                off_route[spot + step]
                and _runs_on(off_route, frame, spot + step)
                and is_wrong(spot, spot + step)
            ):
                forks.add(spot)
                if directness(spot, step) > directness(spot, onward - spot):
                    lures.add(spot)
    return Challenge(len(route) - 1, len(forks), len(lures))


def _runs_on(off_route: bytearray, frame: Frame, mouth: int) -> bool:
    """Whether a branch holds a square that is REAL_BRANCH steps from its fork."""
    depths = {mouth: 1}
    queue = [mouth]
    for spot in queue:
        if depths[spot] == REAL_BRANCH:
            return True
        for step in frame.steps:
            if off_route[near := spot + step] and near not in depths:
                depths[near] = depths[spot] + 1
                queue.append(near)
    return False
