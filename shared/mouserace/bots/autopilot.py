"""Asks a bot's pilot for one choice on each beat of the pace, in a room's own bots and in clients alike."""

from mouserace.bots.pilots import Pilot
from mouserace.mazes.maze import Direction, Maze


class Autopilot:
    def __init__(self, pilot: Pilot, pace: int) -> None:
        self._pilot = pilot
        self._pace = pace
        self.beat = 0
        """The race time of the next choice."""

    def next_step(self, maze: Maze, square: int, earliest: int, time: int) -> tuple[Direction, int] | None:
        """The next step that is due from `earliest` to `time`, with its stamp."""
        is_clock_set_back = self.beat > max(earliest, time + self._pace)
        self.beat = earliest if is_clock_set_back else max(self.beat, earliest)
        while self.beat <= time:
            stamp, direction = self.beat, self._pilot.choose(maze, square)
            self.beat += self._pace
            if direction is not None:
                return direction, stamp
        return None
