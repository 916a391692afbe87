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
from mouserace.text import NAME_LENGTH, name_key, plain
from mouserace_server.room.quota import Origin

MAX_WATCHERS = 64
BOT_SEAT_KEPT = 60 * SECOND
"""A person's seat is kept for as long as the room, since a phone sleeps all the time. A program does not."""
STAND_IN_AFTER = 5 * SECOND
"""How long the owner is away before somebody else runs the room."""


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
    is_page: bool = False
    """Plays in a browser, where a private tab has a machine key of its own."""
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
    is_gone: bool = False
    """Has been away since before the latest race began. Nobody waits for such a player."""
    chat_before: int = 0
    """The id of the last line that was said before it joined."""
    removed_for: Reason | None = None

    def __post_init__(self) -> None:
        self.chosen_name = self.chosen_name or name_key(self.name)
        address, machine = self.origin
        self.device = self.device or machine or digest(f"{address} {self.chosen_name}")

    @property
    def is_connected(self) -> bool:
        return self.level is None and self.away_since is None

    @property
    def is_expected(self) -> bool:
        """Whether it gets a mouse in the next race. A phone that wakes in mid-race then joins in."""
        return not self.watching and (self.ready or not self.is_gone)

    @property
    def identity(self) -> tuple[str, str, bool]:
        """How a player who comes back without a token is known again."""
        return self.device, self.chosen_name, self.bot


class Seats:
    """The seats of one room."""

    def __init__(self) -> None:
        self._seats: dict[int, Seat] = {}
        self.departed: list[Seat] = []
        """Those who have left and have points, a hint or the crown here. They get the same seat again."""
        self.last_id = 0
        self.owner: Seat | None = None
        """It may be one of the departed."""
        self.leader: Seat | None = None
        """Who runs the room: the owner, or somebody who stands in."""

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
        """The longest-disconnected seat that has gone, or never raced."""
        idle = [s for s in self if s.watching == watching and (s.is_gone or not s.has_raced)]
        away = [seat for seat in idle if seat.away_since is not None and seat is not self.owner]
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
        if as_owner or self.owner is None:
            self.owner = seat

    def restore(
        self, seats: list[Seat], departed: list[Seat], last_id: int, owner: int | None, now: int
    ) -> None:
        for seat in seats:
            seat.away_since = None if seat.level else now
        self._seats, self.departed, self.last_id = {seat.id: seat for seat in seats}, departed, last_id
        self.owner = next((seat for seat in (*seats, *departed) if seat.id == owner), None)

    def rename(self, seat: Seat, wanted: str) -> None:
        seat.name, seat.chosen_name = self._unique(seat, wanted), name_key(wanted)

    def show_as(self, seat: Seat, name: str) -> None:
        """The player is still known again by the name that they chose."""
        seat.name = self._unique(seat, name)

    def remove(self, seat: Seat) -> None:
        del self._seats[seat.id]
        seat.ready, seat.is_looking = seat.level is not None, False
        self.departed.append(seat)
        if seat is self.owner:
            self.pass_on_crown()

    def crown(self, seat: Seat) -> None:
        self.owner = seat

    def pass_on_crown(self) -> None:
        """If the owner has left. No bot inherits it, so with only bots here it waits for a person."""
        if self.owner and self.owner.id not in self:
            people = (seat for seat in self if not seat.bot)
            self.owner = min(people, key=lambda heir: not heir.is_connected, default=self.owner)

    def choose_leader(self, now: int) -> int | None:
        """Returns when to choose again."""
        owner = self.owner if self.owner and self.owner.id in self else None
        due = owner.away_since + STAND_IN_AFTER if owner and owner.away_since is not None else None
        if owner and (due is None or now < due):
            self.leader = owner
            return due
        has_people = any(not seat.bot for seat in self)
        present = (seat for seat in self if seat.is_connected and not (seat.bot and has_people))
        self.leader = min(present, key=lambda seat: (not seat.host, seat is not self.leader), default=owner)
        return None

    def not_ready(self) -> list[Seat]:
        """Those whom the next race waits for."""
        return [seat for seat in self if seat.is_expected and not seat.ready]

    def unready(self) -> bool:
        """Returns whether anybody was ready."""
        ready = [seat for seat in self if seat.ready and seat.level is None]
        for seat in ready:
            seat.ready = False
        return bool(ready)

    def forget_departed(self, *, apart_from: Container[int]) -> None:
        self.departed = [seat for seat in self.departed if seat.id in apart_from or seat is self.owner]

    def expiries(self) -> list[tuple[int, Seat]]:
        return [(s.away_since + BOT_SEAT_KEPT, s) for s in self if s.bot and s.away_since is not None]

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
