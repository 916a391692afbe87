"""Where and when a mouse may step. The room, prediction, bots and replays all go by this."""

from typing import Annotated, Literal

import msgspec

from mouserace.mazes.maze import Maze
from mouserace.mazes.pieces import SQUARE_BITS, at_rest, slide_of, square_of
from mouserace.rules.clock import MILLISECOND, SECOND, Time

MAX_DELAY = 5 * SECOND
"""How long a step and its answer may be held up on the way, at no cost to the player."""
STAND_EVERY = 200 * MILLISECOND
"""A client whose mouse stands still says so this often. Silence may be steps that are held up."""
MAX_AHEAD = 100 * MILLISECOND
"""How far a stamp may run ahead of the server's clock."""

Pace = Annotated[int, msgspec.Meta(ge=MILLISECOND)]
"""The least time between two steps."""


class Gait(msgspec.Struct, frozen=True):
    """All that a client needs to know of any game, to predict its own mouse."""

    pace: Pace
    door: Literal["finish", "open", "shut"] = "finish"
    """What the granary is to this mouse: the end of its race, floor, or wall."""
    wait: Time = 0
    """It takes no step before this."""
    spell_pace: Pace | None = None
    spell_ends: Time = 0
    """Until then, `spell_pace` stands in for `pace`."""
    void_until: Time = 0
    """It was put back from a trap, so steps with an earlier stamp lead nowhere."""

    def pace_at(self, time: int) -> int:
        return self.spell_pace if self.spell_pace and time < self.spell_ends else self.pace

    def free_after(self, stamp: int) -> int:
        """The earliest stamp for the step that follows one with this stamp."""
        return max(self.wait, stamp + self.pace_at(stamp))

    def is_home(self, maze: Maze, pose: int) -> bool:
        return self.door == "finish" and pose & SQUARE_BITS in maze.granaries

    def move(self, maze: Maze, pose: int, direction: int) -> int | None:
        """Where a step leads, or None if something is in the way."""
        onward = maze.step(pose, direction)
        if self.door != "shut" or onward is None:
            return onward
        if square_of(onward) in maze.granaries:
            return None
        is_slide_barred = (
            slide_of(onward) is not None and maze.beside(square_of(onward), direction) in maze.granaries
        )
        return at_rest(onward) if is_slide_barred else onward
