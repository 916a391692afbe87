"""The depth map: how many steps each square is from the nearest granary."""

from array import array

from mouserace.mazes.frame import Frame
from mouserace.mazes.maze import Direction, Maze

NO_ROUTE = -1


class DepthMap:
    """Holds one flat array and not the maze, so that it crosses between processes as a plain copy."""

    def __init__(self, maze: Maze) -> None:
        self._frame = Frame(maze.rows, maze.cols)
        self._depths = _flood(maze, self._frame)

    def steps_from(self, square: int) -> int:
        """NO_ROUTE for a wall, and for floor that is cut off."""
        return self._depths[self._frame.spot(square)]

    def downhill(self, square: int) -> Direction | None:
        """The first step of the route. None in a granary, and where there is no route."""
        route = self.route(square, 1)
        if len(route) < 2:
            return None
        return Direction(self._frame.steps.index(self._frame.spot(route[1]) - self._frame.spot(square)))

    def route(self, square: int, limit: int | None = None) -> list[int]:
        """A shortest path, both ends included, cut short after `limit` steps. Empty if there is none."""
        depths, stride, cols = memoryview(self._depths), self._frame.stride, self._frame.cols
        spot = self._frame.spot(square)
        if depths[spot] == NO_ROUTE:
            return []
        route = [square]
        for depth in range(depths[spot])[::-1][:limit]:
            if depths[near := spot + 1] == depth:
                square += 1
            elif depths[near := spot + stride] == depth:
                square += cols
            elif depths[near := spot - 1] == depth:
                square -= 1
            else:
                near = spot - stride
                square -= cols
            spot = near
            route.append(square)
        return route

    def by_square(self) -> "array[int]":
        """Every square's depth, in reading order."""
        depths = array(self._depths.typecode)
        for row in self._frame.row_slices():
            depths += self._depths[row]
        return depths


def _flood(maze: Maze, frame: Frame) -> "array[int]":
    """Breadth-first from the granaries. The four directions are spelt out because a loop is far slower."""
    stride = frame.stride
    result = array("i", [NO_ROUTE]) * frame.size
    # Python stores through a memoryview, and tests a list of bools, faster than the plainer forms.
    depths = memoryview(result)
    dry = memoryview(frame.floor_of(maze)).cast("?").tolist()
    front = [frame.spot(granary) for granary in maze.granaries]
    for spot in front:
        dry[spot] = False
    depth = 0
    while front:
        reached = []
        for spot in front:
            depths[spot] = depth
            if dry[near := spot - stride]:
                dry[near] = False
                reached.append(near)
            if dry[near := spot - 1]:
                dry[near] = False
                reached.append(near)
            if dry[near := spot + 1]:
                dry[near] = False
                reached.append(near)
            if dry[near := spot + stride]:
                dry[near] = False
                reached.append(near)
        front = reached
        depth += 1
    return result
