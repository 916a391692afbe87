"""A maze laid out with wall all round it, so that inner loops need no bounds checks."""

from mouserace.mazes.maze import Maze, hops

MARGIN = 2
"""Carving looks two squares ahead."""


class Frame:
    """Numbers each square with a *spot*: row * stride + col.

    Wall follows every row and the last one. It serves the left and the top edge too, because a step
    left lands at the end of the row before, and a negative spot wraps round to the end.
    """

    def __init__(self, rows: int, cols: int) -> None:
        self.rows = rows
        self.cols = cols
        self.stride = cols + MARGIN
        self.size = (rows + MARGIN) * self.stride
        self.steps = hops(self.stride)
        """What each direction adds to a spot."""

    def spot(self, square: int) -> int:
        return square + square // self.cols * MARGIN

    def squares(self, spots: list[int]) -> list[int]:
        stride = self.stride
        return [spot - spot // stride * MARGIN for spot in spots]

    def row_slices(self) -> list[slice]:
        return [slice(left, left + self.cols) for left in range(0, self.rows * self.stride, self.stride)]

    def floor_of(self, maze: Maze) -> bytearray:
        """WALL or FLOOR for every spot."""
        squares = maze.squares()
        rows = (squares[left : left + self.cols] for left in range(0, maze.area, self.cols))
        return bytearray(MARGIN).join(rows).ljust(self.size, b"\0")
