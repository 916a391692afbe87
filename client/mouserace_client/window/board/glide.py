"""A mouse between squares. It is drawn a little behind where the game has it."""

from collections import deque
from math import atan2, pi, tau

MOST_BEHIND = 12
TURN_RATE = 26


class Glide:
    """Runs smoothly through the squares that a mouse has been told to reach, and turns to face them."""

    def __init__(self, row: int, col: int) -> None:
        self.row, self.col = float(row), float(col)
        self.angle = pi
        self.travelled = 0.0
        self.target = row, col
        self._facing = pi
        self._ahead: deque[tuple[int, int]] = deque()

    @property
    def is_moving(self) -> bool:
        return bool(self._ahead)

    def head_for(self, row: int, col: int) -> None:
        if (row, col) == self.target:
            return
        if abs(row - self.target[0]) + abs(col - self.target[1]) > 3:
            self._ahead.clear()
            self.row, self.col = row, col
        else:
            self._ahead.append((row, col))
            if len(self._ahead) > MOST_BEHIND:
                self.row, self.col = self._ahead.popleft()
        self.target = row, col

    def advance(self, seconds: float, speed: float) -> None:
        if self._ahead:
            row, col = self._ahead[0]
            behind = abs(row - self.row) + abs(col - self.col) + len(self._ahead) - 1
            self._run(seconds * speed * max(0.9, behind * 1.15 + 0.25))  # quicker the further behind it is
        turn = (self._facing - self.angle + pi) % tau - pi
        self.angle += turn * min(1, seconds * TURN_RATE)

    def _run(self, distance: float) -> None:
        while self._ahead and distance > 0:
            down, across = self._ahead[0][0] - self.row, self._ahead[0][1] - self.col
            gap = abs(down) + abs(across)
            if gap:
                self._facing = atan2(across, -down)
            self.travelled += min(gap, distance)
            if gap <= distance:
                self.row, self.col = self._ahead.popleft()
            else:
                self.row += down * distance / gap
                self.col += across * distance / gap
            distance -= gap
