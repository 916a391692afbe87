"""A player as they enter a race, and their mouse as it runs."""

from array import array
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Literal

import msgspec
from msgspec.structs import replace

from mouserace.mazes.pieces import SQUARE_BITS
from mouserace.mazes.quilt import MOST_PLOTS
from mouserace.rules.clock import SECOND
from mouserace.rules.movement import MAX_DELAY, Gait
from mouserace.text import Name

MAX_RACERS = 64
MAX_HANDICAP = 8
MAX_TEAMS = 4
FURS = 12
SAFE_TIME = 3 * SECOND
"""For a mouse that has got up after a catch, or whose player has come back."""

Ordinal = Annotated[int, msgspec.Meta(ge=1, le=2**31)]
Handicap = Annotated[int, msgspec.Meta(ge=0, le=MAX_HANDICAP)]
"""Steps of help. Each makes a mouse a little quicker, and each game adds something of its own."""
Team = Annotated[int, msgspec.Meta(ge=0, le=MAX_TEAMS)]
"""0 is no team."""
Fur = Annotated[int, msgspec.Meta(ge=0, le=FURS)]
"""0 leaves the colour to the player's number."""
Hat = Literal["", "party", "straw", "top", "bow", "flower", "cap", "chef", "wizard"]
Outcome = Literal["racing", "finished", "timed_out", "gave_up", "retired", "left", "stopped", "absent"]
Trick = Literal["dash", "gnaw", "mud"]

Kind = Annotated[str, msgspec.Meta(max_length=16)]
"""What a thing, a role or an effect is. Clients look its picture up in a table."""

GRANARY = "granary"
"""The value of `Racer.seeks` for a mouse that needs to get home."""
MOUSE, CAT = "mouse", "cat"


class Role(msgspec.Struct, frozen=True, omit_defaults=True):
    """The part that a game gives a racer. Clients and bots go by this, and never by the game's name."""

    kind: Kind = MOUSE
    """What it looks like, and what it is to the others."""
    fears: Kind = ""
    carries: Kind = ""
    needs_full_load: bool = False
    """Going home with less is no use."""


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
    plot: Annotated[int, msgspec.Meta(ge=0, le=MOST_PLOTS)] = 0
    """In Patchwork, the plot that they built in, from 1."""

    @property
    def role(self) -> str:
        """What it began the race as."""
        return CAT if self.cat else MOUSE

    def is_friend_of(self, other: Entrant) -> bool:
        return self.seat == other.seat or (self.team != 0 and self.team == other.team)


@dataclass(slots=True, eq=False)
class Racer:
    """One mouse in a race."""

    entrant: Entrant
    pose: int
    gait: Gait
    stamp: int = 0
    steps: array[int] = field(default_factory=lambda: array("q"))
    """Each is 4 * (its stamp - the one before) + its direction, which compresses to almost nothing."""
    trail: array[int] = field(default_factory=lambda: array("i"))
    """The pose from which it took each step."""
    outcome: Outcome = "racing"
    finish: int | None = None
    """The stamp of the last step, or later if that step took over MAX_DELAY to arrive."""
    hinted: bool = False
    role: Role = field(default_factory=Role)
    seeks: str = GRANARY
    """The kind of thing that it needs next."""
    score: int = 0
    carrying: int = 0
    load: int = 0
    """The most that it can carry."""
    trick: Trick | None = None
    effect: str = ""
    """What has slowed it, stopped it or sped it up, until `effect_ends`."""
    effect_ends: int = 0
    safe_until: int = 0
    """Until then it is out of play: it neither catches nor is caught."""
    feats: Counter[str] = field(default_factory=Counter)
    """What a cup's awards go by."""
    _former_gaits: list[tuple[Gait, int]] = field(default_factory=list)

    @property
    def square(self) -> int:
        return self.pose & SQUARE_BITS

    @property
    def is_racing(self) -> bool:
        return self.outcome == "racing"

    @property
    def free_at(self) -> int:
        """The earliest stamp for the next step."""
        return self._free_at(self.gait)

    def may_step_at(self, stamp: int) -> bool:
        """Accept an old gait until the client can have heard of the new one."""
        if stamp < self.gait.void_until:
            return False
        return stamp >= self.free_at or any(
            self.stamp <= valid_until and stamp >= self._free_at(gait)
            for gait, valid_until in self._former_gaits
        )

    def change_gait(self, time: int, gait: Gait) -> None:
        """`time` is when the server announces it."""
        recent = [(former, until) for former, until in self._former_gaits if self.stamp <= until]
        self._former_gaits = [*recent, (self.gait, max(time, self.stamp) + MAX_DELAY)]
        self.gait = gait

    def stop_until(self, time: int, effect: str, ends: int) -> None:
        self.change_gait(time, replace(self.gait, wait=ends))
        self.effect, self.effect_ends = effect, ends

    def change_pace(self, time: int, effect: str, ends: int, pace: int) -> None:
        self.change_gait(time, replace(self.gait, spell_pace=pace, spell_ends=ends))
        if time >= self.gait.wait:  # or it still shows what has stopped it
            self.effect, self.effect_ends = effect, ends

    def _free_at(self, gait: Gait) -> int:
        return gait.free_after(self.stamp) if self.steps else gait.wait


def stamped(steps: Sequence[int]) -> Iterator[tuple[int, int]]:
    """The stamp and the direction of each logged step."""
    stamp = 0
    for step in steps:
        stamp += step >> 2
        yield stamp, step & 3
