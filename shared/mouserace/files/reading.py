"""What every reader gives: the walls, and as much as the file says about the ends."""

import re
from collections.abc import Sequence
from itertools import islice

import msgspec

from mouserace.files.notes import NO_NOTES, Notes
from mouserace.mazes.depths import NO_ROUTE, DepthMap
from mouserace.mazes.maze import FLOOR, MAX_GRANARIES, WALL, Maze
from mouserace.problem import Problem, translatable

WIDEST_GAP = 3

_FLOOR, _FLOOR_RUN = re.compile(b"%c" % FLOOR), re.compile(b"%c+" % FLOOR)


class Reading(msgspec.Struct, frozen=True):
    rows: int
    cols: int
    squares: bytes
    """Each WALL or FLOOR."""
    starts: tuple[int, ...] = ()
    granaries: tuple[int, ...] = ()
    doubts: tuple[int, ...] = ()
    """Squares with a mark of unknown meaning, which may be ends."""
    pieces: str = ""
    """As in a Maze."""
    notes: Notes = NO_NOTES

    def is_floor(self, row: int, col: int) -> bool:
        return 0 <= row < self.rows and 0 <= col < self.cols and self.squares[row * self.cols + col] == FLOOR

    def gaps(self) -> list[range]:
        """The ways in through the outer wall: top, left, right, bottom. Empty if there is no such wall."""
        cols, squares, gaps = self.cols, self.squares, []
        if min(self.rows, cols) < 3:
            return []
        for side, inward in zip(sides(self.rows, cols), (cols, 1, -1, -cols), strict=True):
            for run in _FLOOR_RUN.finditer(squares[side.start : side.stop : side.step]):
                gap = side[run.start() : run.end()]
                turns_corner = len(gap) > 1 and (side[0] in gap or side[-1] in gap)
                if len(gap) > WIDEST_GAP or turns_corner:
                    return []
                if any(squares[square + inward] != WALL for square in gap):
                    gaps.append(gap)
        return gaps

    def gaps_apart_from(self, marked: Sequence[int]) -> list[range]:
        """A gap with a mark in it, or just inside it, is that mark's own door."""
        near = {square + hop for square in marked for hop in (0, 1, -1, self.cols, -self.cols)}
        return [gap for gap in self.gaps() if near.isdisjoint(gap)]

    def reach(self, *sources: int) -> int:
        """How many squares are joined by floor to these floor squares, which count too."""
        other = next((at.start() for at in _FLOOR.finditer(self.squares) if at.start() not in sources), None)
        if other is None or not sources:
            return len(sources)
        depths = DepthMap(Maze.from_squares(self.rows, self.cols, self.squares, other, sources)).by_square()
        return len(depths) - depths.count(NO_ROUTE)

    def joined_share(self) -> float:
        """Of the floor, from the start or else a passage. If it is low, wall and floor may be swapped."""
        squares = self.squares
        passage = max(squares.find(FLOOR), squares.find(bytes([FLOOR]) * 3))
        return self.reach(*self.starts[:1] or [passage]) / squares.count(FLOOR) if passage >= 0 else 0

    def sketch(self) -> Maze:
        """For showing the walls. Its ends mean nothing."""
        first, last = self.squares.find(FLOOR), self.squares.rfind(FLOOR)
        if first == last:
            raise Problem(translatable("The maze has no room for a race: it is all wall."))
        return Maze.from_squares(self.rows, self.cols, self.squares, first, [last])


def sides(rows: int, cols: int) -> tuple[range, range, range, range]:
    """The squares along the top, left, right and bottom."""
    area = rows * cols
    return range(cols), range(0, area, cols), range(cols - 1, area, cols), range(area - cols, area)


class Legend:
    """For formats with a byte to a square. Any other byte is floor, and the first of each kind is written."""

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
