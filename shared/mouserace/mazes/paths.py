"""Searches over poses. They stay near where they begin, and so cost the same in a maze of any size."""

from collections import defaultdict
from collections.abc import Callable, Container, Iterable, Mapping, Sequence
from functools import cached_property

from mouserace.mazes.maze import Maze
from mouserace.mazes.pieces import GATES, KEY_BITS, KEYS, SQUARE_BITS, keys_of, pose_of

PoseTest = Callable[[int], bool]
EVERYWHERE = 1 << 30
"""As the most poses to search."""


def _never(pose: int) -> bool:
    return False


class Paths(dict[int, tuple[int, ...]]):
    """Gives the poses that are one step on from each pose, worked out the first time that they are wanted."""

    def __init__(self, maze: Maze) -> None:
        self.maze = maze
        self._keys = maze.keys

    def __missing__(self, pose: int) -> tuple[int, ...]:
        keys = pose & KEY_BITS
        if keys and pose & SQUARE_BITS not in self._near_locks:
            found = tuple([near | keys for near in self[pose ^ keys]])
        else:
            step = self.maze.step
            found = tuple([near for way in range(4) if (near := step(pose, way)) is not None])
        self[pose] = found
        return found

    @cached_property
    def _near_locks(self) -> set[int]:
        """Where keys can make a difference to a step. On ice, a step looks two squares ahead."""
        return {near for lock in self.maze.holding(KEYS + GATES) for near in self.maze.around(lock, 2)}

    @cached_property
    def behind(self) -> Mapping[int, Sequence[int]]:
        """The poses from which one step leads to each pose. Only among pieces is that not where it leads."""
        maze = self.maze
        if not maze.pieces:
            return self
        floor = [square for square, is_floor in enumerate(maze.squares()) if is_floor]
        key_sets = [pose_of(0, keys) for keys in range(maze.keys + 1) if keys & maze.keys == keys]
        queue = [square | keys for keys in key_sets for square in floor]
        behind = defaultdict[int, list[int]](list, {pose: [] for pose in queue})
        for pose in queue:
            for near in self[pose]:
                if near not in behind:
                    queue.append(near)
                behind[near].append(pose)
        return behind

    def on(self, squares: Container[int]) -> PoseTest:
        """The test for standing on any of these."""
        return (lambda pose: pose & SQUARE_BITS in squares) if self.maze.pieces else squares.__contains__

    def flood(
        self, origins: Iterable[int], most: int, is_barred: PoseTest = _never, *, backward: bool = False
    ) -> dict[int, int]:
        """About the `most` nearest poses, nearest first, each with its steps from (or back to) an origin."""
        onward = self.behind if backward else self
        steps = dict.fromkeys(origins, 0)
        queue = list(steps)
        for pose in queue:
            if len(queue) >= most:
                break
            for near in onward[pose]:
                if near not in steps and not is_barred(near):
                    steps[near] = steps[pose] + 1
                    queue.append(near)
        return steps

    def route(self, origin: int, is_goal: PoseTest, most: int, is_barred: PoseTest = _never) -> list[int]:
        """The poses after `origin` on the way to the nearest goal. Empty if none is among `most` squares."""
        most <<= (self._keys & ~keys_of(origin)).bit_count()  # each key to be found doubles the poses
        came_from, queue = {origin: origin}, [origin]
        for pose in queue:
            if len(queue) >= most:
                break
            for near in self[pose]:
                if near in came_from or is_barred(near):
                    continue
                came_from[near] = pose
                if is_goal(near):
                    route = [near]
                    while came_from[route[-1]] != origin:
                        route.append(came_from[route[-1]])
                    return route[::-1]
                queue.append(near)
        return []
