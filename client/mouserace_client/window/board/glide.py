"""A mouse between squares. It is drawn a little behind where the game has it."""

from collections import deque
from math import atan2, dist, pi, tau

from mouserace.mazes.maze import Maze
from mouserace.rules.clock import SECOND
from mouserace_client.play.tracks import LEAP, Leap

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
        self.leap: Leap | None = None
        self._ahead: deque[tuple[int, int, bool]] = deque()
        """Each a row, a column, and whether it is reached by a leap."""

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
            self._queue(row, col, is_leap=False)
        self.target = row, col

    def go_to(self, maze: Maze, square: int, *, is_put_back: bool = False) -> None:
        """To a burrow or back from a trap, it runs as far as it can, vanishes, and pops up there."""
        end, entry = maze.position(square), maze.position(maze.twin(square))
        if end == self.target:
            return
        is_burrow = entry != end and dist(self.target, entry) == 1
        if is_burrow:
            self.head_for(*entry)
        if is_burrow or is_put_back or (entry != end and dist(self.target, end) > 1):
            self._queue(*end, is_leap=True)
            self.target = end
        else:
            self.head_for(*end)

    def _queue(self, row: int, col: int, *, is_leap: bool) -> None:
        self._ahead.append((row, col, is_leap))
        while len(self._ahead) > MOST_BEHIND:
            self._arrive()

    def _arrive(self) -> None:
        row, col, is_leap = self._ahead.popleft()
        if is_leap:
            self.leap = Leap(self.row, self.col, 0)
        self.row, self.col = row, col

    def advance(self, seconds: float, speed: float) -> None:
        if self.leap:
            share = self.leap.share + seconds * SECOND / LEAP
            self.leap = self.leap._replace(share=share) if share < 1 else None
        if self._ahead:
            behind = sum(map(abs, self._gap())) + len(self._ahead) - 1
            self._run(seconds * speed * max(0.9, behind * 1.15 + 0.25))  # quicker the further behind it is
        turn = (self._facing - self.angle + pi) % tau - pi
        self.angle += turn * min(1, seconds * TURN_RATE)

    def _gap(self) -> tuple[float, float]:
        """The rows and columns that are left to run to the next square."""
        row, col, is_leap = self._ahead[0]
        return (0, 0) if is_leap else (row - self.row, col - self.col)

    def _run(self, distance: float) -> None:
        while self._ahead and distance > 0:
            down, across = self._gap()
            gap = abs(down) + abs(across)
            if gap:
                self._facing = atan2(across, -down)
            self.travelled += min(gap, distance)
            if gap <= distance:
                self._arrive()
            else:
                self.row += down * distance / gap
                self.col += across * distance / gap
            distance -= gap
