"""Where a recorded mouse was at any time, for replays and ghosts."""

from array import array
from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from mouserace.mazes.pieces import square_of
from mouserace.rules.racers import stamped


class Track:
    """`poses` are those that the rules gave: the first, and the one after each of the `steps`."""

    def __init__(
        self, cols: int, poses: Sequence[int], steps: list[int], pace: int, *, wait: int = 0
    ) -> None:
        self._cols = cols
        self._pace = pace
        self._stamps = array("q")
        self._squares = array("i", map(square_of, poses))
        self._headings = bytearray([2])
        self._corners = array("i", [0])
        """The numbers of the steps after which the mouse turned."""
        for stamp, direction in stamped(steps):
            if self._stamps and direction != self._headings[-1]:
                self._corners.append(len(self._stamps))
            self._stamps.append(stamp - wait)
            self._headings.append(direction)

    @property
    def end(self) -> int:
        return self._stamps[-1] + self._pace if self._stamps else 0

    def at(self, time: int) -> tuple[float, float, int, bool]:
        """The row, the column, the heading, and whether the mouse is moving."""
        taken = bisect_right(self._stamps, time)
        row, col = divmod(self._squares[taken], self._cols)
        if not taken:
            return row, col, self._headings[min(1, len(self._stamps))], False
        to_go = max(0.0, 1 - (time - self._stamps[taken - 1]) / self._pace)
        from_row, from_col = divmod(self._squares[taken - 1], self._cols)
        return (
            row + (from_row - row) * to_go,
            col + (from_col - col) * to_go,
            self._headings[taken],
            to_go > 0,
        )

    def trail(self, time: int, most: int) -> list[tuple[float, float]]:
        """The last `most` corners turned, then where the mouse is."""
        turned = bisect_right(self._corners, bisect_right(self._stamps, time) - 1)
        corners = self._corners[max(0, turned - most) : turned]
        return [*(divmod(self._squares[step], self._cols) for step in corners), self.at(time)[:2]]


class Ghost(NamedTuple):
    """A player's best run on a maze."""

    track: Track
    time: int
