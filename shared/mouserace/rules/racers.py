"""A player as they enter a race, and their mouse as it runs."""

from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Literal

import msgspec
from msgspec.structs import replace

from mouserace.rules.movement import GRACE, Gait
from mouserace.text import Name

MAX_RACERS = 64
MAX_HANDICAP = 8
MAX_TEAMS = 4
FURS = 12

Ordinal = Annotated[int, msgspec.Meta(ge=1, le=2**31)]
Handicap = Annotated[int, msgspec.Meta(ge=0, le=MAX_HANDICAP)]
"""Steps of help. Each makes a mouse a little quicker, and each game adds something of its own."""
Team = Annotated[int, msgspec.Meta(ge=0, le=MAX_TEAMS)]
"""0 is no team."""
Fur = Annotated[int, msgspec.Meta(ge=0, le=FURS)]
"""0 leaves the colour to the player's number."""
Hat = Literal["", "party", "straw", "top", "bow", "flower", "cap", "chef", "wizard"]
Outcome = Literal["racing", "finished", "timed_out", "gave_up", "retired", "left", "stopped"]
Trick = Literal["dash", "gnaw", "mud"]

GRANARY = "granary"
"""The value of `Racer.seeks` for a mouse that needs to get home."""


class Entrant(msgspec.Struct, frozen=True, omit_defaults=True):
    """A player as they stood at the start of a race."""

    seat: Ordinal
    number: Ordinal
    name: Name
    bot: bool = False
    handicap: Handicap = 0
    aid: bool = False
    team: Team = 0
    cat: bool = False
    fur: Fur = 0
    hat: Hat = ""
    head_start: Annotated[int, msgspec.Meta(ge=0, le=30)] = 0
    """Seconds for which the others waited. Only races that were stored in format 1 have any."""

    def is_friend_of(self, other: "Entrant") -> bool:
        return self.seat == other.seat or (self.team != 0 and self.team == other.team)


@dataclass(slots=True, eq=False)
class Racer:
    """One mouse in a race."""

    entrant: Entrant
    square: int
    gait: Gait
    stamp: int = 0
    steps: "array[int]" = field(default_factory=lambda: array("q"))
    """Each is 4 * (its stamp - the one before) + its direction, which compresses to almost nothing."""
    not_before: int = 0
    """No step may be stamped earlier, whatever the gait."""
    outcome: Outcome = "racing"
    finish: int | None = None
    """The stamp of the last step, or later if that step was slow to arrive."""
    hinted: bool = False
    seeks: str = GRANARY
    """The kind of thing that it needs next."""
    score: int = 0
    carrying: int = 0
    load: int = 0
    """The most that it can carry."""
    trick: Trick | None = None
    safe_until: int = 0
    feats: Counter[str] = field(default_factory=Counter)
    """What a cup's awards go by."""
    _former_gaits: list[tuple[Gait, int]] = field(default_factory=list)

    @property
    def is_racing(self) -> bool:
        return self.outcome == "racing"

    @property
    def free_at(self) -> int:
        """The earliest stamp for the next step."""
        return self._free_at(self.gait)

    def may_step_at(self, stamp: int) -> bool:
        """Steps that a player took before they could hear of a new gait are never taken back."""
        return stamp >= self.free_at or any(
            # A client fixes the pace as it takes the step before, but obeys a wait as soon as it hears of it.
            (stamp if stamp < self.gait.wait else self.stamp) <= heard_by and stamp >= self._free_at(gait)
            for gait, heard_by in self._former_gaits
        )

    def change_gait(self, time: int, **changes: int) -> None:
        """`time` is when the server announces it. The old gait stays valid for GRACE after that."""
        recent = [(gait, heard_by) for gait, heard_by in self._former_gaits if self.stamp <= heard_by]
        self._former_gaits = [*recent[-3:], (self.gait, max(time, self.stamp) + GRACE)]
        self.gait = replace(self.gait, **changes)

    def _free_at(self, gait: Gait) -> int:
        return max(self.not_before, gait.free_after(self.stamp) if self.steps else gait.wait)


def stamped(steps: Sequence[int]) -> Iterator[tuple[int, int]]:
    """The stamp and the direction of each logged step."""
    stamp = 0
    for step in steps:
        stamp += step >> 2
        yield stamp, step & 3
