"""Who is in a room, and who owns it. A seat outlives its connection."""

from collections.abc import Container, Iterator
from dataclasses import dataclass
from hmac import compare_digest
from itertools import count

from mouserace.bots.levels import Level
from mouserace.rules.clock import SECOND
from mouserace.rules.racers import MAX_RACERS, Hat
from mouserace.rules.refusals import Reason, Refusal
from mouserace.storage.keys import digest
from mouserace.text import NAME_LENGTH, folded, name_key, plain
from mouserace_server.room.quota import Origin

MAX_WATCHERS = 64
SEAT_KEPT = 60 * SECOND


def is_secret(given: str, kept_digest: str) -> bool:
    """Compares digests in constant time, so that the time taken tells nothing, not even the length."""
    return compare_digest(digest(given), kept_digest)


@dataclass(slots=True, eq=False)
class Seat:
    """One player's or bot's place in a room."""

    name: str
    origin: Origin = Origin()  # noqa: RUF009 (it is immutable)
    token_digest: str = ""
    bot: bool = False
    level: Level | None = None
    """Set for a bot that the room itself steers."""
    host: bool = False
    watching: bool = False
    id: int = 0
    number: int = 0
    chosen_name: str = ""
    """Folded, and without the number that tells namesakes apart."""
    device: str = ""
    """The same for players who share a machine, and so a screen. With no machine key, each has one."""
    handicap: int = 0
    aid: bool = False
    team: int = 0
    cat: bool = False
    """Wants to be one, in a game that has cats."""
    fur: int = 0
    hat: Hat = ""
    has_raced: bool = False
    ready: bool = False
    is_looking: bool = False
    """Has opened the editor since the last race, and so is shown the maze."""
    away_since: int | None = None
    removed_for: Reason | None = None

    def __post_init__(self) -> None:
        self.chosen_name = self.chosen_name or folded(plain(self.name))
        address, machine = self.origin
        self.device = self.device or machine or digest(f"{address} {self.chosen_name}")

    @property
    def is_connected(self) -> bool:
        return self.level is None and self.away_since is None

    @property
    def identity(self) -> tuple[str, str, bool]:
        """How a player who comes back without a token is known again."""
        return self.device, self.chosen_name, self.bot


class Seats:
    """The seats of one room."""

    def __init__(self) -> None:
        self._seats: dict[int, Seat] = {}
        self.departed: list[Seat] = []
        """Those who have left in mid-cup. They get the same seat again, and with it their points."""
        self.last_id = 0
        self.owner: Seat | None = None

    def __iter__(self) -> Iterator[Seat]:
        return iter(self._seats.values())

    def __len__(self) -> int:
        return len(self._seats)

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
        wanted = digest(token)
        return next((seat for seat in (*self, *self.departed) if seat.token_digest == wanted), None)

    def left_by(self, newcomer: Seat) -> Seat | None:
        """The seat that this player had before they dropped or left."""
        vacant = (*(seat for seat in self if seat.away_since is not None), *self.departed)
        return next((seat for seat in vacant if seat.identity == newcomer.identity), None)

    def has_space(self, *, watching: bool) -> bool:
        return sum(seat.watching == watching for seat in self) < (MAX_WATCHERS if watching else MAX_RACERS)

    def most_dispensable(self, *, watching: bool) -> Seat | None:
        """The longest away of those who have nothing to lose here."""
        idle = [s for s in self if s.watching == watching and not (s.has_raced or s is self.owner)]
        away = [seat for seat in idle if seat.away_since is not None]
        return min(away, key=lambda seat: seat.away_since or 0, default=None)

    def add(self, seat: Seat, *, as_owner: bool = False) -> None:
        """Whoever takes a room over is let in even when it is full, if only to watch."""
        if (as_owner or not seat.bot) and not self.has_space(watching=False):
            seat.watching = True
        if not (as_owner or self.has_space(watching=seat.watching)):
            raise Refusal(Reason.ROOM_FULL)
        seat.name = self._unique(seat, seat.name)
        if seat in self.departed:
            self.departed.remove(seat)
        elif not seat.id:
            taken = {other.number for other in (*self, *self.departed)}
            seat.number = next(number for number in count(1) if number not in taken)
            seat.id = self.last_id = self.last_id + 1
        seat.removed_for = None
        self._seats[seat.id] = seat
        if as_owner or (self.owner is None and seat.level is None):
            self.owner = seat

    def rename(self, seat: Seat, wanted: str) -> None:
        seat.name, seat.chosen_name = self._unique(seat, wanted), folded(plain(wanted))

    def show_as(self, seat: Seat, name: str) -> None:
        """The player is still known again by the name that they chose."""
        seat.name = self._unique(seat, name)

    def remove(self, seat: Seat) -> None:
        del self._seats[seat.id]
        seat.ready, seat.is_looking = seat.level is not None, False
        self.departed.append(seat)
        if seat is self.owner:
            heirs = (other for other in self if other.level is None)
            self.owner = min(heirs, key=lambda heir: (heir.bot, not heir.is_connected), default=None)

    def forget_departed(self, *, apart_from: Container[int]) -> None:
        self.departed = [seat for seat in self.departed if seat.id in apart_from]

    def expiries(self) -> list[tuple[int, Seat]]:
        return [(seat.away_since + SEAT_KEPT, seat) for seat in self if seat.away_since is not None]

    def _unique(self, seat: Seat, wanted: str) -> str:
        name = wanted = plain(wanted)
        if not name:
            raise Refusal(Reason.BAD_NAME)
        taken = {name_key(other.name) for other in self if other is not seat}
        endings = (f" ({number})" for number in count(2))
        while name_key(name) in taken:
            ending = next(endings)
            name = wanted[: NAME_LENGTH - len(ending)] + ending
        return name
