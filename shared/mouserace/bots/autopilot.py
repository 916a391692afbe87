"""Asks a bot's pilot for one choice on each beat of the pace, in a room's own bots and in clients alike."""

from typing import Protocol

from mouserace.bots.outlook import Outlook
from mouserace.mazes.maze import Direction, Maze
from mouserace.mazes.pieces import slide_of
from mouserace.rules.clock import MILLISECOND

TRICK_COOLDOWN = 500 * MILLISECOND
"""A trick that was used may still show as held for this long."""


class Pilot(Protocol):
    def choose(self, outlook: Outlook) -> Direction | None:
        """Called once for each beat, unless the mouse is sliding. None hesitates."""

    def trick(self, outlook: Outlook) -> Direction | None:
        """Called after `choose` while the mouse holds a trick: the way to face to use it, or None."""


class Body(Protocol):
    """The mouse that a pilot steers."""

    def use_trick(self, facing: Direction) -> None: ...
    def outlook(self, maze: Maze, pose: int, time: int) -> Outlook: ...


class Autopilot:
    def __init__(self, pilot: Pilot, body: Body) -> None:
        self._pilot = pilot
        self._body = body
        self._tricked_at = -TRICK_COOLDOWN
        self._chosen_at = 0
        self.beat = 0
        """The race time of the next choice."""

    def next_step(self, maze: Maze, pose: int, earliest: int, time: int) -> tuple[Direction, int] | None:
        """The next step that is due from `earliest` to `time`, with its stamp."""
        is_clock_set_back = self._chosen_at > time
        self.beat = earliest if is_clock_set_back else max(self.beat, earliest)
        while self.beat <= time:
            stamp = self._chosen_at = self.beat
            outlook = self._body.outlook(maze, pose, stamp)
            self.beat += outlook.me.gait.pace_at(stamp)
            if (slide := slide_of(pose)) is not None:
                return Direction(slide), stamp
            direction = self._pilot.choose(outlook)
            may_trick = outlook.me.trick and stamp >= self._tricked_at + TRICK_COOLDOWN
            if may_trick and (facing := self._pilot.trick(outlook)) is not None:
                self._tricked_at = stamp
                self._body.use_trick(facing)
            if direction is not None:
                return direction, stamp
        return None
