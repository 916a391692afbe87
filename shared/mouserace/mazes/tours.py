"""The shortest way round a few squares, in any order, and on to the granary."""

from collections.abc import Mapping

from mouserace.mazes.depths import DepthMap


class Tours:
    """`floods` has, for each stop, the steps to it from the squares around."""

    def __init__(self, floods: Mapping[int, Mapping[int, int]], depths: DepthMap) -> None:
        self._floods = floods
        self._depths = depths
        self._onward: dict[tuple[int, frozenset[int]], int] = {}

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
        """A square beyond the flood counts as further than any within it."""
        flood = self._floods[stop]
        return flood.get(square, len(flood))

    def _after(self, stop: int, others: frozenset[int]) -> int:
        if (stop, others) not in self._onward:
            self._onward[stop, others] = (
                self.best(stop, others)[0] if others else self._depths.steps_from(stop)
            )
        return self._onward[stop, others]
