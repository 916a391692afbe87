"""The memory that makes an explorer finish: never enter a square twice, except to back out."""

from mouserace.mazes.bearings import nearest_granary
from mouserace.mazes.maze import Direction, Maze
from mouserace.mazes.square_set import SquareSet

_DIRECTIONS = tuple(Direction)


class Trail:
    """Built from where the mouse turns out to be, so a step that was refused does no harm."""

    def __init__(self, maze: Maze, square: int) -> None:
        self.target = nearest_granary(maze, square)
        self.spent = SquareSet()
        """Squares not worth entering."""
        self.spent.add(square)
        self._ways_back = SquareSet()
        """For each visited square, 4 * it + the direction that the mouse came from."""
        self._square = square

    def arrive(self, square: int, ways: dict[Direction, int]) -> bool:
        """Note where the mouse is, and say whether it is new there."""
        is_new = square not in self.spent
        if is_new:
            self.spent.add(square)
            for direction, near in ways.items():
                if near == self._square:
                    self._ways_back.add(4 * square + direction)
        self._square = square
        return is_new

    def fresh(self, ways: dict[Direction, int]) -> dict[Direction, int]:
        return {direction: near for direction, near in ways.items() if near not in self.spent}

    def way_back(self, ways: dict[Direction, int]) -> Direction | None:
        """None where the trail began or is broken: then it is of no more use."""
        return next((way for way in ways if 4 * self._square + way in self._ways_back), None)


def ways_from(maze: Maze, square: int) -> dict[Direction, int]:
    """Each open direction, with the square that it leads to."""
    return {way: near for way in _DIRECTIONS if (near := maze.step(square, way)) is not None}
