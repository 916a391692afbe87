"""The shortest way round a few squares, in any order, and on to the granary."""

from mouserace.mazes.depths import DepthMap
from mouserace.mazes.paths import Paths

MEASURED_SQUARES = 2700
"""Tours keep to this many squares around the start, which is the whole of a maze 70 a side."""


class Tours:
    def __init__(self, paths: Paths, depths: DepthMap) -> None:
        self._paths = paths
        self._area = paths.flood([paths.maze.start], MEASURED_SQUARES)
        self._floods: dict[int, dict[int, int]] = {}
        self._depths = depths
        self._onward: dict[tuple[int, frozenset[int]], int] = {}

    def is_outside(self, square: int) -> bool:
        return square not in self._area

    def steps_to(self, stop: int) -> dict[int, int]:
        """From each square of the area."""
        if stop not in self._floods:
            self._floods[stop] = self._paths.flood([stop], len(self._area), self.is_outside)
        return self._floods[stop]

    def best(self, square: int, stops: frozenset[int]) -> tuple[int, int]:
        """The steps of the whole tour, and which of `stops` comes first."""
        return min((self._steps(square, stop) + self._after(stop, stops - {stop}), stop) for stop in stops)

    def nearest_first(self, square: int, stops: frozenset[int]) -> int:
        """The steps that it takes to go to the nearest stop each time."""
        if not stops:
            return self._depths.steps_from(square)
        steps, stop = min((self._steps(square, stop), stop) for stop in stops)
        return steps + self.nearest_first(stop, stops - {stop})

    def _steps(self, square: int, stop: int) -> int:
        """A square outside the area counts as further than any within it."""
        return self.steps_to(stop).get(square, len(self._area))

    def _after(self, stop: int, others: frozenset[int]) -> int:
        if (stop, others) not in self._onward:
            self._onward[stop, others] = (
                self.best(stop, others)[0] if others else self._depths.steps_from(stop)
            )
        return self._onward[stop, others]
