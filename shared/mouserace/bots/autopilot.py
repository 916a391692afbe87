"""A bot's pilot as the driver of a player."""

from mouserace.bots.pilots import Pilot
from mouserace.mazes.maze import Direction, Maze


class Autopilot:
    def __init__(self, pilot: Pilot, pace: int) -> None:
        self._pilot = pilot
        self._pace = pace
        self._beat = 0

    def next_step(self, maze: Maze, square: int, earliest: int, time: int) -> tuple[Direction, int] | None:
        stamp = max(earliest, self._beat)
        if stamp > time:
            return None
        self._beat = stamp + self._pace
        direction = self._pilot.choose(maze, square)
        return None if direction is None else (direction, stamp)
