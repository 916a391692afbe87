"""Grids of one symbol to a square, which text, the classic game's files and pictures all come down to."""

import re
from itertools import islice

from mouserace.mazes.maze import FLOOR, MAX_GRANARIES, WALL, Maze
from mouserace.problem import Problem, translatable


class Legend:
    """Which bytes stand for what. Any other byte is floor, and the first of each kind is the one written."""

    def __init__(self, *, wall: bytes, floor: bytes, start: bytes, granary: bytes) -> None:
        self._start = start
        self._granary = granary
        self._to_squares = bytes(WALL if symbol in wall else FLOOR for symbol in range(256))
        self._to_symbols = bytes.maketrans(bytes([WALL, FLOOR]), wall[:1] + floor[:1])

    def symbols(self, maze: Maze) -> bytearray:
        symbols = bytearray(maze.squares().translate(self._to_symbols))
        symbols[maze.start] = self._start[0]
        for granary in maze.granaries:
            symbols[granary] = self._granary[0]
        return symbols

    def starts(self, symbols: bytes) -> list[int]:
        """The first two, which is enough to tell none, one and too many apart."""
        return _find(self._start, symbols, 2)

    def granaries(self, symbols: bytes) -> list[int]:
        """Up to one more than a maze may have."""
        return _find(self._granary, symbols, MAX_GRANARIES + 1)

    def squares(self, symbols: bytes) -> bytes:
        return symbols.translate(self._to_squares)

    def maze(self, rows: int, cols: int, symbols: bytes) -> Maze:
        starts = self.starts(symbols)
        if not starts:
            raise Problem(translatable("The maze has no start."))
        if len(starts) > 1:
            row, column = divmod(starts[1], cols)
            raise Problem(
                translatable("The maze has a second start, at row {row}, column {column}."),
                row=row + 1,
                column=column + 1,
            )
        return Maze.from_squares(rows, cols, self.squares(symbols), starts[0], self.granaries(symbols))


def _find(wanted: bytes, symbols: bytes, most: int) -> list[int]:
    matches = re.finditer(b"[%b]" % re.escape(wanted), symbols)
    return [match.start() for match in islice(matches, most)]
