"""What a game and the tricks play with: the maze as it now stands, its mice and things, time and chance."""

from collections.abc import Sequence
from random import Random
from typing import TypeVar

from mouserace.mazes.depths import NO_ROUTE, DepthMap
from mouserace.mazes.maze import Maze
from mouserace.mazes.paths import Paths
from mouserace.rules.clock import MILLISECOND
from mouserace.rules.racers import Racer
from mouserace.rules.things import HOLE, Things

T = TypeVar("T")

TICK = 50 * MILLISECOND
"""Whatever happens by itself happens on a tick."""
FURTHEST_SEARCH = 10_000
"""In squares."""


class Field:
    def __init__(self, maze: Maze, depths: DepthMap, pace: int, limit: int | None, seed: int) -> None:
        self.maze = maze
        self.paths = Paths(maze)
        self.depths = depths
        """Of the maze as it began, with no holes."""
        self.pace = pace
        self.limit = limit
        self.chance = Random(seed).random
        """`random` is the only method whose sequence Python keeps the same, as replays need."""
        self.time = 0
        """Of the latest tick."""
        self.racers: dict[int, Racer] = {}
        self.things = Things()
        self.muddy: set[int] = set()

    def pick(self, options: Sequence[T]) -> T:
        return options[int(self.chance() * len(options))]

    def open_hole(self, square: int) -> None:
        self.maze = self.maze.painted(floor=[square])
        self.paths = Paths(self.maze)
        self.things.add(HOLE, square, is_lasting=True)

    def way_home(self, square: int, most: int) -> list[int]:
        """The next squares on the way to the granary."""
        back = self.way_out_of_holes(square)
        return (back + self.depths.route(back[-1] if back else square, most)[1:])[:most]

    def steps_home(self, square: int) -> int:
        back = self.way_out_of_holes(square)
        return len(back) + self.depths.steps_from(back[-1]) if back else self.depths.steps_from(square)

    def way_out_of_holes(self, square: int) -> list[int]:
        """The way from a hole to the depth map's squares, on the side nearer home. Empty if it is on them."""
        paths, depth_of = self.paths, self.depths.steps_from

        def is_mapped(near: int) -> bool:
            return depth_of(near) != NO_ROUTE

        if is_mapped(square):
            return []
        holes = paths.flood([square], FURTHEST_SEARCH, is_mapped).items()
        exits = [
            (steps + depth_of(near), near) for hole, steps in holes for near in paths[hole] if is_mapped(near)
        ]
        return paths.route(square, min(exits)[1].__eq__, FURTHEST_SEARCH) if exits else []
