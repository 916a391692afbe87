"""From keys to steps. Steps are stamped on the pace and on key times, so frame rate plays no part."""

from collections import deque

from mouserace.mazes.maze import Direction, Maze
from mouserace.rules.clock import MILLISECOND

TAP = 175 * MILLISECOND
"""A key let go within this time moves one square. Held longer, its next step is stamped on the pace."""
EARLY_TURN = 450 * MILLISECOND
"""How long a turn that was tapped too early waits for an opening."""
MAX_TAPS = 3


class Steering:
    """Times are on the race clock. Drive the player up to the time of a key before telling of that key."""

    def __init__(self, pace: int, *, aid: bool = False) -> None:
        self._pace = pace
        self._aid = aid
        self._held: list[Direction] = []
        """Latest last."""
        self._taps: deque[tuple[Direction, int]] = deque()
        """Presses that have not yet moved the mouse."""
        self._heading: Direction | None = None
        self._last_stamp = 0
        self._fresh_press: int | None = None
        """When the key was pressed whose first step was the last one taken."""
        self._stood_until = 0

    def press(self, direction: Direction, time: int, *, is_racing: bool = True) -> None:
        """A key pressed while the mouse may not move counts only if it is still held when it may."""
        self.release(direction)
        self._held.append(direction)
        if is_racing and len(self._taps) < MAX_TAPS:
            self._taps.append((direction, time))

    def release(self, direction: Direction) -> None:
        if direction in self._held:
            self._held.remove(direction)

    def release_all(self) -> None:
        self._held.clear()
        self._taps.clear()

    def next_step(self, maze: Maze, square: int, earliest: int, time: int) -> tuple[Direction, int] | None:
        stamp = max(earliest, self._stood_until)
        if stamp > time or self._might_be_a_tap(time):
            return None
        is_running = self._heading is not None and stamp == self._last_stamp + self._pace
        direction = self._choose(maze.exits(square), stamp, is_running)
        if direction is None:
            self._stood_until = time
            return None
        self._heading, self._last_stamp = direction, stamp
        return direction, stamp

    def _might_be_a_tap(self, time: int) -> bool:
        if self._fresh_press is None or self._taps or self._held != [self._heading]:
            return False
        return time < self._fresh_press + min(TAP, self._pace * 3 // 2)

    def _choose(self, exits: list[Direction], stamp: int, is_running: bool) -> Direction | None:
        self._fresh_press = None
        onward = self._heading if is_running and self._held and self._heading in exits else None
        while self._taps:
            direction, pressed = self._taps[0]
            if direction in exits:
                self._taps.popleft()
                self._fresh_press = pressed
                return direction
            is_wanted = direction in self._held or stamp - pressed < EARLY_TURN
            if onward is not None and is_wanted and direction != onward.back and len(self._taps) == 1:
                return onward
            self._taps.popleft()
        if self._aid and is_running and self._held and self._heading is not None:
            ways = [way for way in exits if way != self._heading.back]
            if len(ways) == 1:
                return ways[0]
            self._held.clear()  # a fork or a dead end: the choice is the player's
            return None
        later: list[Direction] = []
        for direction in reversed(self._held):
            if direction in exits and direction.back not in later:
                return direction
            later.append(direction)
        return None
