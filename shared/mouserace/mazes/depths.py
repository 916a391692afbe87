"""The depth map: how many steps each pose is from the nearest granary."""

from array import array
from functools import lru_cache
from typing import Self, cast

from mouserace.mazes.maze import Direction, Maze, hops, way_between
from mouserace.mazes.paths import EVERYWHERE, Paths
from mouserace.mazes.pieces import pose_of

NO_ROUTE = -1

_PREFERRED = (Direction.RIGHT, Direction.DOWN, Direction.LEFT, Direction.UP)
"""The tie-break between equally short routes. Maze codes depend on it: generating judges a maze's route."""
_WITHOUT = [bytes(exits & ~(1 << direction) for exits in range(256)) for direction in Direction]


class DepthMap:
    """Holds flat arrays and not the maze, so that it crosses between processes as a plain copy.

    Among pieces a step may not be reversible, so such a maze gets a subclass that searches over poses.
    """

    def __new__(cls, maze: Maze | None = None) -> Self:
        return super().__new__(cast(type[Self], _PoseDepths) if maze and maze.pieces else cls)

    def __init__(self, maze: Maze) -> None:
        self._cols = maze.cols
        self._exits = _exits_of(maze)
        self._depths = array("i", [NO_ROUTE]) * maze.area
        self._flood(maze.granaries)

    def steps_from(self, pose: int) -> int:
        """NO_ROUTE for a wall, and for floor that is cut off."""
        return self._depths[pose]

    def downhill(self, pose: int) -> Direction | None:
        """The first step of the route. None in a granary, and where there is no route."""
        route = self.route(pose, 1)
        return way_between(pose, route[1], self._cols) if len(route) > 1 else None

    def route(self, pose: int, limit: int | None = None) -> list[int]:
        """A shortest path, both ends included, cut short after `limit` steps. Empty if there is none."""
        depths, exits, hops_through = self._depths, self._exits, _hops_by_exits(self._cols)
        square, steps = pose, depths[pose]
        if steps == NO_ROUTE:
            return []
        route = [square]
        for depth in range(steps, 0, -1)[:limit]:
            for hop in hops_through[exits[square]]:
                if depths[square + hop] < depth:
                    break
            square += hop
            route.append(square)
        return route

    def by_square(self, keys: int = 0) -> array[int]:
        """Every square's depth in reading order, for a mouse at rest with these keys."""
        return self._depths[:]

    def traps(self) -> list[int]:
        """The poses that a racing mouse can reach, and that have no way home. Nearest the start first."""
        return []

    def _flood(self, granaries: tuple[int, ...]) -> None:
        """Breadth-first search."""
        exits, hops_through = self._exits, _hops_by_exits(self._cols)
        # Python tests a list of bools, and stores through a view, faster than it does either with an array.
        is_unreached, depths = [True] * len(exits), memoryview(self._depths)
        front, depth = list(granaries), 0
        for square in front:
            is_unreached[square] = False
        while front:
            reached = []
            for square in front:
                depths[square] = depth
                for hop in hops_through[exits[square]]:
                    if is_unreached[near := square + hop]:
                        is_unreached[near] = False
                        reached.append(near)
            front = reached
            depth += 1


class _PoseDepths(DepthMap):
    def __init__(self, maze: Maze) -> None:
        paths = Paths(maze)
        is_home = paths.on(frozenset(maze.granaries))
        self._maze = maze
        self._steps = paths.flood(filter(is_home, paths.behind), EVERYWHERE, backward=True)
        reached = paths.flood([maze.start], EVERYWHERE, is_home)
        self._traps = [pose for pose in reached if pose not in self._steps]

    def steps_from(self, pose: int) -> int:
        return self._steps.get(pose, NO_ROUTE)

    def downhill(self, pose: int) -> Direction | None:
        if (steps := self.steps_from(pose)) <= 0:
            return None
        onward = ((way, self._maze.step(pose, way)) for way in _PREFERRED)
        return next(way for way, near in onward if near is not None and self.steps_from(near) == steps - 1)

    def route(self, pose: int, limit: int | None = None) -> list[int]:
        route = [pose] if pose in self._steps else []
        while route and len(route) - 1 != limit and (way := self.downhill(route[-1])) is not None:
            route.append(next(self._maze.glide(route[-1], way)))
        return route

    def by_square(self, keys: int = 0) -> array[int]:
        return array("i", (self.steps_from(pose_of(square, keys)) for square in range(self._maze.area)))

    def traps(self) -> list[int]:
        return self._traps


def _exits_of(maze: Maze) -> bytearray:
    """For each square, a bit for each direction that leads to floor."""
    # As the bytes of one huge number, so that a shift looks next to every square at once.
    floor, row = int.from_bytes(maze.squares(), "little"), 8 * maze.cols
    up, right, down, left = floor << row, floor >> (8 - 1), floor >> (row - 2), floor << (8 + 3)
    exits = bytearray((up | right | down | left).to_bytes(maze.area + maze.cols, "little")[: maze.area])
    for col, outward in ((0, Direction.LEFT), (maze.cols - 1, Direction.RIGHT)):
        exits[col :: maze.cols] = exits[col :: maze.cols].translate(_WITHOUT[outward])
    return exits


@lru_cache(maxsize=16)
def _hops_by_exits(cols: int) -> list[tuple[int, ...]]:
    """For each combination of exits, what a step through each adds to the square, in the preferred order."""
    hop_for = hops(cols)
    return [tuple(hop_for[way] for way in _PREFERRED if exits >> way & 1) for exits in range(16)]
