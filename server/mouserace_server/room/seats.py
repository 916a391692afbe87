"""Who is in a room, and who owns it. A seat outlives its connection."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from hashlib import sha256
from hmac import compare_digest
from itertools import count

from mouserace.bots.pilots import Level
from mouserace.rules.clock import SECOND
from mouserace.rules.race import MAX_RACERS, Entrant
from mouserace.rules.refusals import Reason, Refusal
from mouserace.text import NAME_LENGTH, folded, plain

MAX_WATCHERS = 64
SEAT_KEPT = 60 * SECOND


def same_secret(given: str, kept: str) -> bool:
    """Hashed first, so that the time taken does not tell the length either."""
    return compare_digest(sha256(given.encode()).digest(), sha256(kept.encode()).digest())


@dataclass(slots=True, eq=False)
class Seat:
    name: str
    token: str = ""
    bot: bool = False
    level: Level | None = None
    """Set for a bot that the room itself steers."""
    host: bool = False
    watching: bool = False
    view: str = ""
    traits: frozenset[str] = field(default_factory=frozenset)
    """What this player could be known again by after a kick."""
    id: int = 0
    number: int = 0
    ready: bool = False
    away_since: int | None = None
    head_start: int = 0
    aid: bool = False
    points: int = 0
    ping_ms: int = 0

    @property
    def is_connected(self) -> bool:
        return self.level is None and self.away_since is None

    def entrant(self) -> Entrant:
        return Entrant(self.id, self.number, self.name, self.bot, self.head_start, self.aid)


class Seats:
    def __init__(self) -> None:
        self._seats: dict[int, Seat] = {}
        self._ids = count(1)
        self._banned: set[str] = set()
        self.owner: Seat | None = None

    def __iter__(self) -> Iterator[Seat]:
        return iter(self._seats.values())

    def __contains__(self, seat_id: int) -> bool:
        return seat_id in self._seats

    def __getitem__(self, seat_id: int) -> Seat:
        if seat_id not in self._seats:
            raise Refusal(Reason.NO_SUCH_PLAYER)
        return self._seats[seat_id]

    def players(self) -> list[Seat]:
        """Those who will have a mouse in the next race."""
        return [seat for seat in self if not seat.watching]

    def with_token(self, token: str) -> Seat | None:
        return next((seat for seat in self if seat.token and same_secret(token, seat.token)), None)

    def has_space(self, *, watching: bool) -> bool:
        return sum(seat.watching == watching for seat in self) < (MAX_WATCHERS if watching else MAX_RACERS)

    def is_banned(self, seat: Seat) -> bool:
        return not self._banned.isdisjoint(seat.traits)

    def add(self, seat: Seat, *, as_owner: bool = False) -> None:
        """Whoever takes a room over is let in even when it is full, if only to watch."""
        if (as_owner or not seat.bot) and not self.has_space(watching=False):
            seat.watching = True
        if not (as_owner or self.has_space(watching=seat.watching)):
            raise Refusal(Reason.ROOM_FULL)
        self.rename(seat, seat.name)
        taken = {other.number for other in self}
        seat.number = next(number for number in count(1) if number not in taken)
        seat.id = next(self._ids)
        self._seats[seat.id] = seat
        if as_owner or self.owner is None:
            self.owner = seat

    def rename(self, seat: Seat, wanted: str) -> None:
        name = wanted = plain(wanted)
        if not name:
            raise Refusal(Reason.BAD_NAME)
        taken = {folded(other.name) for other in self if other is not seat}
        endings = (f" ({number})" for number in count(2))
        while folded(name) in taken:
            ending = next(endings)
            name = wanted[: NAME_LENGTH - len(ending)] + ending
        seat.name = name

    def remove(self, seat: Seat) -> None:
        del self._seats[seat.id]
        if seat is self.owner:
            heirs = (other for other in self if other.level is None)
            self.owner = min(heirs, key=lambda heir: (heir.bot, not heir.is_connected), default=None)

    def ban(self, seat: Seat) -> None:
        """Keep a player out, but not by what others share with them: one machine, or one proxy."""
        self._banned |= seat.traits.difference(*(other.traits for other in self if other is not seat))

    def expiries(self) -> list[tuple[int, Seat]]:
        return [(seat.away_since + SEAT_KEPT, seat) for seat in self if seat.away_since is not None]
