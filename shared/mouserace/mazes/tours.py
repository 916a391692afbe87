"""The shortest way round a few squares, in any order, and on to the granary."""

from collections import defaultdict
from collections.abc import Callable, Set

from mouserace.mazes.depths import NO_ROUTE
from mouserace.mazes.paths import EVERYWHERE, Paths
from mouserace.mazes.pieces import square_of

MEASURED_SQUARES = 2700
"""Without pieces, tours keep to this many squares around the start: the whole of a maze 70 a side."""
NO_TOUR = 1 << 20
"""A tour of this many steps or more cannot be made."""


class Tours:
    """A stop is a square. It matters in which pose a mouse gets there, since a key may help it later."""

    def __init__(self, paths: Paths, steps_home: Callable[[int], int], also: Set[int] = frozenset()) -> None:
        """`also` are poses to measure besides those around the start."""
        maze = paths.maze
        self.paths = paths
        self.area = paths.flood([maze.start], EVERYWHERE if maze.pieces else MEASURED_SQUARES).keys() | also
        self._from_outside = NO_TOUR if maze.pieces else len(self.area)
        self._poses_on = defaultdict[int, list[int]](list)
        for pose in self.area:
            self._poses_on[square_of(pose)].append(pose)
        self._floods: dict[int, dict[int, int]] = {}
        self._steps_home = steps_home
        self._onward: dict[tuple[int, frozenset[int]], int] = {}

    def is_outside(self, pose: int) -> bool:
        return pose not in self.area

    def steps_to(self, goal: int) -> dict[int, int]:
        """From each pose of the area."""
        if goal not in self._floods:
            self._floods[goal] = self.paths.flood([goal], len(self.area), self.is_outside, backward=True)
        return self._floods[goal]

    def best(self, pose: int, stops: frozenset[int]) -> tuple[int, int]:
        """The steps of the whole tour, and the pose in which it reaches its first stop."""
        best = NO_TOUR, pose
        for stop in stops:
            others = stops - {stop}
            for goal in self._poses_on[stop]:
                if (steps := self._steps(pose, goal)) < NO_TOUR:
                    best = min(best, (steps + self._after(goal, others), goal))
        return best

    def nearest_first(self, pose: int, stops: frozenset[int]) -> int:
        """The steps that it takes to go to the nearest stop each time."""
        if not stops:
            return self._home(pose)
        steps, goal = min((self._steps(pose, goal), goal) for stop in stops for goal in self._poses_on[stop])
        return steps + self.nearest_first(goal, stops - {square_of(goal)})

    def _steps(self, pose: int, goal: int) -> int:
        return self.steps_to(goal).get(pose, self._from_outside)

    def _home(self, pose: int) -> int:
        return NO_TOUR if (steps := self._steps_home(pose)) == NO_ROUTE else steps

    def _after(self, pose: int, others: frozenset[int]) -> int:
        if (pose, others) not in self._onward:
            self._onward[pose, others] = self.best(pose, others)[0] if others else self._home(pose)
        return self._onward[pose, others]
