"""What the owner of a room chooses."""

from typing import Annotated, Literal, Self

import msgspec
from msgspec.structs import replace

from mouserace.mazes.recipe import Recipe
from mouserace.rules.clock import SECOND

MIN_SPEED, MAX_SPEED = 2, 30
MIN_LIMIT_S, MAX_LIMIT_S = 5, 7200
MAX_HEAD_START_S = 30

HeadStart = Annotated[int, msgspec.Meta(ge=0, le=MAX_HEAD_START_S)]
Pace = Annotated[int, msgspec.Meta(ge=SECOND // 1000)]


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

    def settled(self) -> Self:
        """As a room takes them: it picks seeds itself, and a maze in fog is always a fresh one."""
        return replace(self, recipe=replace(self.recipe, seed=0), keep_maze=self.keep_maze and not self.fog)

    @property
    def pace(self) -> int:
        """The least time between two steps."""
        return SECOND // self.speed
