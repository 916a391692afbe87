"""What every reader gives: the walls, and as much as the file says about the ends."""

import re
from collections.abc import Iterable

import msgspec

from mouserace.mazes.maze import FLOOR, WALL, Maze
from mouserace.problem import Problem, translatable

WIDEST_GAP = 3

_FLOOR_RUN = re.compile(b"%c+" % FLOOR)


class Reading(msgspec.Struct, frozen=True):
    rows: int
    cols: int
    squares: bytes
    """Each WALL or FLOOR."""
    starts: tuple[int, ...] = ()
    granaries: tuple[int, ...] = ()
    doubts: tuple[int, ...] = ()
    """Squares with a mark of unknown meaning, which may be ends."""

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

    def gaps_apart_from(self, marked: Iterable[int]) -> list[range]:
        """A gap with a mark in it, or just inside it, is that mark's own door."""
        near = {square + hop for square in marked for hop in (0, 1, -1, self.cols, -self.cols)}
        return [gap for gap in self.gaps() if near.isdisjoint(gap)]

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
