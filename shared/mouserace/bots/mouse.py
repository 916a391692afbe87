"""What a student's `steer` function is shown."""

from collections.abc import Mapping

from mouserace.mazes.bearings import nearest_granary, open_steps
from mouserace.mazes.maze import SIGHT, Direction, Maze


class Mouse:
    """Your mouse at one moment. A position is (row, column), counted from 0 at the top left."""

    def __init__(self, maze: Maze, square: int, heading: Direction, visits: Mapping[int, int]) -> None:
        self._maze = maze
        self._square = square
        self._granary = nearest_granary(maze, square)
        self._visits = visits
        self.position: tuple[int, int] = maze.position(square)
        self.granary: tuple[int, int] = maze.position(self._granary)
        """Where the nearest granary is."""
        self.size: tuple[int, int] = (maze.rows, maze.cols)
        """The maze's rows and columns."""
        self.heading: Direction = heading
        """The direction of the last step, and UP before the first."""
        self.exits: list[Direction] = maze.exits(square)
        """The directions with no wall in the way."""

    def visits(self, direction: Direction) -> int:
        """How many times you have been on the next square that way. 0 for a wall."""
        near = self._maze.step(self._square, direction)
        return 0 if near is None else self._visits.get(near, 0)

    def distance(self, direction: Direction) -> int:
        """The steps to the granary after trying one that way, if there were no more walls."""
        near = self._maze.step(self._square, direction)
        return open_steps(self._maze, self._square if near is None else near, self._granary)

    def is_floor(self, row: int, col: int) -> bool | None:
        """True for floor, False for a wall or outside the maze, and None if it is too far away to see."""
        if not (0 <= row < self._maze.rows and 0 <= col < self._maze.cols):
            return False
        square = row * self._maze.cols + col
        return self._maze.is_floor(square) if square in self._maze.around(self._square, SIGHT) else None
