"""Where a recorded mouse was at any time, for replays and ghosts."""

from array import array
from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from mouserace.mazes.maze import OFFSETS, hops
from mouserace.mazes.pieces import keys_of, square_of
from mouserace.rules.clock import MILLISECOND
from mouserace.rules.racers import stamped

LEAP = 600 * MILLISECOND
"""How long a leap shows."""

Position = tuple[float, float]


class Leap(NamedTuple):
    """A mouse has just come from this square without running: by a burrow, or put back from a trap."""

    row: float
    col: float
    share: float
    """Of LEAP that has gone by."""


class Track:
    """`poses` are those that the rules gave: the first, and the one after each of the `steps`."""

    def __init__(
        self, cols: int, poses: Sequence[int], steps: list[int], pace: int, *, wait: int = 0
    ) -> None:
        self._cols = cols
        self._pace = pace
        self._stamps = array("q")
        self._poses = array("i", poses)
        self._headings = bytearray([2])
        self._corners = array("i", [0])
        """The numbers of the steps after which the mouse turned or leapt."""
        self._leaps = array("i")
        hop_for, has_leapt = hops(cols), False
        for taken, (stamp, direction) in enumerate(stamped(steps)):
            if has_leapt or (taken and direction != self._headings[-1]):
                self._corners.append(taken)
            if has_leapt := square_of(poses[taken + 1]) - square_of(poses[taken]) != hop_for[direction]:
                self._leaps.append(taken + 1)
            self._stamps.append(stamp - wait)
            self._headings.append(direction)

    @property
    def end(self) -> int:
        return self._stamps[-1] + self._pace if self._stamps else 0

    def at(self, time: int) -> tuple[float, float, int, bool]:
        """The row, the column, the heading, and whether the mouse is moving."""
        taken, share = self._progress(time)
        row, col = self._along(taken, share) if share < 1 else self._after(taken)
        return row, col, self._headings[taken or min(1, len(self._stamps))], share < 1

    def keys_at(self, time: int) -> int:
        taken, share = self._progress(time)
        return keys_of(self._poses[taken - (share < 1)])

    def leap_at(self, time: int) -> Leap | None:
        taken, share = self._progress(time)
        if done := bisect_right(self._leaps, taken - (share < 1)):
            step = self._leaps[done - 1]
            if (age := time - self._stamps[step - 1] - self._pace) < LEAP:
                return Leap(*self._along(step, 1), max(0, age) / LEAP)
        return None

    def trail(self, time: int, most: int) -> list[tuple[Position, Position]]:
        """The two ends of each of the last `most` straight runs. A leap leaves a gap."""
        taken, share = self._progress(time)
        turned = bisect_right(self._corners, taken - 1)
        corners = self._corners[max(0, turned - most) : turned]
        ends = [*(self._along(step, 1) for step in corners[1:]), self._along(taken, share)]
        return list(zip(map(self._after, corners), ends, strict=False))

    def _progress(self, time: int) -> tuple[int, float]:
        """How many steps have begun, and how much of the last is done."""
        taken = bisect_right(self._stamps, time)
        return taken, min(1, (time - self._stamps[taken - 1]) / self._pace) if taken else 1

    def _after(self, step: int) -> Position:
        return divmod(square_of(self._poses[step]), self._cols)

    def _along(self, step: int, share: float) -> Position:
        """On the way to the square that a step enters, which may not be where it lands."""
        (row, col), (down, across) = self._after(step - 1), OFFSETS[self._headings[step]]
        return row + down * share, col + across * share


class Ghost(NamedTuple):
    """A player's best run on a maze."""

    track: Track
    time: int
