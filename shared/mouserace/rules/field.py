"""What a game and the tricks play with: the maze as it now stands, its mice and things, time and chance."""

from collections import deque
from collections.abc import Callable, Sequence
from random import Random
from typing import Literal

from mouserace.mazes.depths import NO_ROUTE, DepthMap
from mouserace.mazes.maze import Maze
from mouserace.mazes.paths import Paths
from mouserace.rules.clock import MILLISECOND
from mouserace.rules.movement import MAX_DELAY
from mouserace.rules.racers import Racer
from mouserace.rules.things import HOLE, Things

TICK = 50 * MILLISECOND
"""Whatever happens by itself happens on a tick."""
FURTHEST_SEARCH = 10_000
"""In squares."""
PROMPT = 150 * MILLISECOND
"""A step that arrives later than this after its stamp is back-dated."""

Happening = Literal["pick_up", "score", "trick", "caught", "overtake", "finish", "lose", "trapped"]


class Field:
    max_delay = MAX_DELAY

    def __init__(self, maze: Maze, depths: DepthMap, pace: int, limit: int | None, seed: int) -> None:
        self.maze = maze
        self.paths = Paths(maze)
        self.depths = depths
        """Without pieces, of the maze as it began: `steps_home` also knows the holes."""
        self.pace = pace
        self.limit = limit
        self.chance = Random(seed).random
        """`random` is the only method whose sequence Python keeps the same, as replays need."""
        self.time = 0
        """Of the latest tick."""
        self.racers: dict[int, Racer] = {}
        self.things = Things()
        self.muddy: set[int] = set()
        self.announce: Callable[[Racer, Happening, int], object] = lambda racer, happening, points: None
        self._shortened: dict[int, int] = {}
        """The steps home from each square that a hole has brought nearer."""

    def pick[T](self, options: Sequence[T]) -> T:
        return options[int(self.chance() * len(options))]

    def was_there(self, since: int, racer: Racer) -> bool:
        """Whether a thing that appeared at `since` was there for a step, which may be back-dated."""
        return since <= racer.stamp

    def known_from(self, racer: Racer) -> int:
        """From when the others could know of a racer's latest step, and so may be harmed by it."""
        return max(racer.stamp, self.time - PROMPT)

    def open_hole(self, squares: list[int]) -> None:
        self.maze = self.maze.painted(floor=squares)
        self.paths = Paths(self.maze)
        for square in squares:
            self.things.add(HOLE, square, is_lasting=True)
        if self.maze.pieces:
            self.depths = DepthMap(self.maze)
        else:  # the maze may be too large to search again
            self._shorten_ways({near for square in squares for near in self.paths[square]})

    def steps_home(self, pose: int) -> int:
        return self._shortened.get(pose) or self.depths.steps_from(pose)

    def way_home(self, pose: int, most: int) -> list[int]:
        """The next poses on the way to the granary."""
        if not self._shortened:
            return self.depths.route(pose, most)[1:]
        way = [pose]
        while len(way) <= most and (steps := self.steps_home(way[-1])) > 0:
            way.append(next(near for near in self.paths[way[-1]] if 0 <= self.steps_home(near) < steps))
        return way[1:]

    def _shorten_ways(self, beside_hole: set[int]) -> None:
        """Spreads outward from a new hole for as long as it is a shortcut."""
        queue = deque(sorted((s for s in beside_hole if self.steps_home(s) >= 0), key=self.steps_home))
        for _ in range(FURTHEST_SEARCH):
            if not queue:
                return
            steps = self.steps_home(square := queue.popleft()) + 1
            for near in self.paths[square]:
                if (known := self.steps_home(near)) == NO_ROUTE or known > steps:
                    self._shortened[near] = steps
                    queue.append(near)
