"""Fog as night: dark where nobody has been, dim where a mouse remembers, and bright round its lantern."""

from collections.abc import Iterable
from math import hypot

from mouserace.mazes.maze import SIGHT, Maze
from mouserace_client.window.art.sceneries import LANTERN
from mouserace_client.window.board.grid import Grid

REMEMBERED, LIT = 120, 255


class Night:
    """`light` has a byte for each square, which the ground's shader blends."""

    def __init__(self, maze: Maze) -> None:
        self._maze = maze
        self.light = Grid(maze.rows, maze.cols, smooth=True)
        self._under_lanterns: dict[int, int] = {}

    def is_remembered(self, square: int) -> bool:
        return self.light[square] >= REMEMBERED

    def remember(self, squares: Iterable[int]) -> None:
        self.shine(())
        self.light.set_each(squares, REMEMBERED)

    def remember_bits(self, bits: bytes) -> None:
        self.shine(())
        self.light.add_bits(bits, REMEMBERED)

    def shine(self, lanterns: Iterable[tuple[float, float]]) -> None:
        """Moves the lanterns to these rows and columns."""
        maze, light, under = self._maze, self.light, self._under_lanterns
        for square, level in under.items():
            light[square] = level
        under.clear()
        for row, col in lanterns:
            for square in maze.around(round(row) * maze.cols + round(col), SIGHT + 1):
                near_row, near_col = divmod(square, maze.cols)
                glow = min(LIT, round((LANTERN + 0.7 - hypot(near_row - row, near_col - col)) * REMEMBERED))
                under.setdefault(square, REMEMBERED if glow >= REMEMBERED else light[square])
                light[square] = max(light[square], glow)
