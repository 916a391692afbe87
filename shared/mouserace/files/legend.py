"""Grids of one fixed byte to a square, which the formats that we write all come down to."""

import re
from itertools import islice

from mouserace.files.reading import Reading
from mouserace.mazes.maze import FLOOR, MAX_GRANARIES, WALL, Maze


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

    def read(self, rows: int, cols: int, symbols: bytes) -> Reading:
        starts, granaries = _find(self._start, symbols), _find(self._granary, symbols)
        return Reading(rows, cols, symbols.translate(self._to_squares), starts, granaries)


def _find(wanted: bytes, symbols: bytes) -> tuple[int, ...]:
    """Up to one more than a maze may have."""
    matches = re.finditer(b"[%b]" % re.escape(wanted), symbols)
    return tuple(match.start() for match in islice(matches, MAX_GRANARIES + 1))
