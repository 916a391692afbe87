"""What the owner of a room chooses."""

from typing import Annotated, Literal

import msgspec

from mouserace.mazes.recipe import Recipe
from mouserace.rules.clock import SECOND

MIN_SPEED, MAX_SPEED = 2, 30
MIN_LIMIT_S, MAX_LIMIT_S = 5, 7200
MAX_HEAD_START_S = 30

HeadStart = Annotated[int, msgspec.Meta(ge=0, le=MAX_HEAD_START_S)]


class Settings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    recipe: Recipe = Recipe()
    """For fresh mazes. The room picks the seed."""
    speed: Annotated[int, msgspec.Meta(ge=MIN_SPEED, le=MAX_SPEED)] = 8
    """Squares a second."""
    time_limit: Annotated[int, msgspec.Meta(ge=MIN_LIMIT_S, le=MAX_LIMIT_S)] | None = None
    """Seconds."""
    keep_maze: bool = False
    guests_edit: bool = True
    hints: bool = True
    fog: bool = False
    hide_rivals: bool = False
    races: Literal[1, 3, 5, 10] = 1
    grow: bool = False
    auto_head_start: bool = False

    @property
    def pace(self) -> int:
        """The least time between two steps."""
        return SECOND // self.speed
