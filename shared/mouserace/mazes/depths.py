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
        spots = self._descend(square, 1)
        return Direction(self._frame.steps.index(spots[1] - spots[0])) if len(spots) == 2 else None

    def route(self, square: int, limit: int | None = None) -> list[int]:
        """A shortest path, both ends included, cut short after `limit` steps. Empty if there is none."""
        return self._frame.squares(self._descend(square, limit))

    def by_square(self) -> "array[int]":
        """Every square's depth, in reading order."""
        depths = array(self._depths.typecode)
        for row in self._frame.row_slices():
            depths += self._depths[row]
        return depths

    def _descend(self, square: int, limit: int | None) -> list[int]:
        depths, stride = self._depths, self._frame.stride
        spot = self._frame.spot(square)
        if depths[spot] == NO_ROUTE:
            return []
        spots = [spot]
        for depth in range(depths[spot])[::-1][:limit]:
            if depths[spot + 1] == depth:
                spot += 1
            elif depths[spot + stride] == depth:
                spot += stride
            elif depths[spot - 1] == depth:
                spot -= 1
            else:
                spot -= stride
            spots.append(spot)
        return spots


def _flood(maze: Maze, frame: Frame) -> "array[int]":
    """Breadth-first from the granaries. The four directions are spelt out because a loop is far slower."""
    stride = frame.stride
    depths = array("i", [NO_ROUTE]) * frame.size
    dry = list(frame.floor_of(maze))
    front = [frame.spot(granary) for granary in maze.granaries]
    for spot in front:
        dry[spot] = 0
    depth = 0
    while front:
        reached = []
        for spot in front:
            depths[spot] = depth
            if dry[near := spot - stride]:
                dry[near] = 0
                reached.append(near)
            if dry[near := spot - 1]:
                dry[near] = 0
                reached.append(near)
            if dry[near := spot + 1]:
                dry[near] = 0
                reached.append(near)
            if dry[near := spot + stride]:
                dry[near] = 0
                reached.append(near)
        front = reached
        depth += 1
    return depths
