"""The shortest way round a few squares, in any order, and on to the granary."""

from collections.abc import Callable, Set

from mouserace.mazes.paths import Paths

MEASURED_SQUARES = 2700
"""Tours keep to this many squares around the start, which is the whole of a maze 70 a side."""


class Tours:
    def __init__(self, paths: Paths, steps_home: Callable[[int], int], also: Set[int] = frozenset()) -> None:
        """`also` are squares to measure besides those around the start."""
        self.paths = paths
        self.area = paths.flood([paths.maze.start], MEASURED_SQUARES).keys() | also
        self._floods: dict[int, dict[int, int]] = {}
        self._steps_home = steps_home
        self._onward: dict[tuple[int, frozenset[int]], int] = {}

    def is_outside(self, square: int) -> bool:
        return square not in self.area

    def steps_to(self, stop: int) -> dict[int, int]:
        """From each square of the area."""
        if stop not in self._floods:
            self._floods[stop] = self.paths.flood([stop], len(self.area), self.is_outside)
        return self._floods[stop]

    def best(self, square: int, stops: frozenset[int]) -> tuple[int, int]:
        """The steps of the whole tour, and which of `stops` comes first."""
        return min((self._steps(square, stop) + self._after(stop, stops - {stop}), stop) for stop in stops)

    def nearest_first(self, square: int, stops: frozenset[int]) -> int:
        """The steps that it takes to go to the nearest stop each time."""
        if not stops:
            return self._steps_home(square)
        steps, stop = min((self._steps(square, stop), stop) for stop in stops)
        return steps + self.nearest_first(stop, stops - {stop})

    def _steps(self, square: int, stop: int) -> int:
        """A square outside the area counts as further than any within it."""
        return self.steps_to(stop).get(square, len(self.area))

    def _after(self, stop: int, others: frozenset[int]) -> int:
        if (stop, others) not in self._onward:
            self._onward[stop, others] = self.best(stop, others)[0] if others else self._steps_home(stop)
        return self._onward[stop, others]
