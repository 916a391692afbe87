"""The depth map: how many steps each square is from the nearest granary."""

from array import array
from itertools import repeat

from mouserace.mazes.corridors import first_turns, kinds_of, walk
from mouserace.mazes.flood import flood
from mouserace.mazes.maze import Direction, Maze, way_between

NO_ROUTE = -1


class DepthMap:
    """Holds flat arrays and not the maze, so that it crosses between processes as a plain copy."""

    def __init__(self, maze: Maze) -> None:
        squares = maze.squares()
        self._cols = maze.cols
        self._kinds = kinds_of(maze, squares)
        self._depths = array("i", [NO_ROUTE]) * maze.area
        depths = memoryview(self._depths)  # quicker to store through than the array
        if not walk(maze, squares, self._kinds, depths):
            flood(maze, squares, depths)

    def steps_from(self, square: int) -> int:
        """NO_ROUTE for a wall, and for floor that is cut off."""
        return self._depths[square]

    def downhill(self, square: int) -> Direction | None:
        """The first step of the route. None in a granary, and where there is no route."""
        route = self.route(square, 1)
        return way_between(square, route[1], self._cols) if len(route) > 1 else None

    def route(self, square: int, limit: int | None = None) -> list[int]:
        """A shortest path, both ends included, cut short after `limit` steps. Empty if there is none."""
        depths, kinds, turns = self._depths, self._kinds, first_turns(self._cols)
        if depths[square] == NO_ROUTE:
            return []
        route = [square]
        for _ in repeat(None, depths[square] if limit is None else min(limit, depths[square])):
            hop, turns = turns[kinds[square]]
            if not hop:
                ways, depth = turns, depths[square]
                for hop, turns in ways:  # noqa: B007 (the way that is found is used below)
                    if depths[square + hop] < depth:
                        break
            square += hop
            route.append(square)
        return route

    def by_square(self) -> "array[int]":
        """Every square's depth, in reading order."""
        return self._depths[:]
