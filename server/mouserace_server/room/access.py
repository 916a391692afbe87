"""Who is kept out of a room, by its lock, its password, a kick or class rules, and who is held to a name."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from mouserace.rules.classroom import ClassRules, offered_like
from mouserace.rules.refusals import Reason, Refusal
from mouserace.storage.keys import digest
from mouserace_server.room.seats import Seat, Seats, is_secret


class Ban(NamedTuple):
    name: str
    keys: frozenset[str]


@dataclass
class AccessControl:
    """A room's lock, password, bans and given names."""

    locked: bool = False
    password_digest: str = ""
    bans: dict[int, Ban] = field(default_factory=dict)
    """By the seat that was kicked."""
    given_names: dict[str, str] = field(default_factory=dict)
    """The names that the host has given. They hold for a player who leaves and comes back."""

    @property
    def has_password(self) -> bool:
        return bool(self.password_digest)

    def set_password(self, password: str) -> None:
        self.password_digest = digest(password) if password else ""

    def set_lock(self, is_locked: bool) -> None:
        self.locked = is_locked

    def give_name(self, seat: Seat, name: str) -> None:
        self.given_names[_player_key(seat)] = name
        if not seat.bot:
            self.given_names |= dict.fromkeys(_classroom_keys(seat), name)

    def inherit_name(self, seat: Seat, seats: Seats) -> None:
        """A person alone at a machine gets the name that was last given there, whatever they typed."""
        others = {
            key for other in seats if other is not seat and not other.bot for key in _classroom_keys(other)
        }
        for key in _classroom_keys(seat) - others if not seat.bot else ():
            if name := self.given_names.get(key):
                self.given_names.setdefault(_player_key(seat), name)

    def name_given_to(self, seat: Seat) -> str | None:
        return self.given_names.get(_player_key(seat))

    def check(self, seat: Seat, password: str, *, is_newcomer: bool, is_classroom: bool) -> None:
        keys = {_machine_key(seat), _player_key(seat)}
        if not seat.origin.machine:  # then its address is all that there is to go by
            keys.add(_address_key(seat))
        if is_classroom and is_newcomer:
            keys |= _classroom_keys(seat)
        if any(ban.keys & keys for ban in self.bans.values()):
            raise Refusal(Reason.KICKED)
        if self.locked and is_newcomer:
            raise Refusal(Reason.ROOM_LOCKED)
        if self.password_digest and not is_secret(password, self.password_digest):
            raise Refusal(Reason.ROOM_PASSWORD)

    def ban(self, target: Seat, kicker: Seat, seats: Seats) -> list[Seat]:
        """Returns the seats that must go: a person takes with them whoever shares their keyboard."""
        if target.level or (target.bot and target.device == kicker.device):
            return [target]  # the kicker's own, which they may want to add again
        if target.bot or target.device in (kicker.device, seats.owner and seats.owner.device):
            banned, keys = [target], {_player_key(target)}
        else:
            banned = [
                s for s in seats if (s.device, s.origin, s.bot) == (target.device, target.origin, False)
            ]
            keys = _classroom_keys(target)
            if all(seat in banned or seat.origin.address != target.origin.address for seat in seats):
                keys.add(_address_key(target))
        self.bans |= {seat.id: Ban(seat.name, frozenset(keys)) for seat in banned}
        return banned

    def let_back(self, seat: int) -> None:
        """Also those who were kicked along with them."""
        if seat not in self.bans:
            raise Refusal(Reason.NO_SUCH_PLAYER)
        lifted = self.bans[seat].keys
        self.bans = {other: ban for other, ban in self.bans.items() if ban.keys != lifted}


def classroom_objection(rules: ClassRules, guest: Seat, seated: Iterable[Seat]) -> Reason | None:
    if guest.bot and not rules.bots:
        return Reason.CLASSROOM
    if rules.one_seat and any(is_second_seat(guest, other) for other in seated):
        return Reason.ONE_SEAT
    return None


def is_second_seat(guest: Seat, other: Seat) -> bool:
    """With no machine key, and between pages, the address is all that there is to go by."""
    by_address = (guest.is_page and other.is_page) or not (guest.origin.machine or other.origin.machine)
    is_one_machine = guest.device == other.device or (
        by_address and guest.origin.address == other.origin.address
    )
    return guest is not other and is_one_machine and guest.bot == other.bot and not other.host


def free_offered_name(guest: Seat, seats: Iterable[Seat]) -> str:
    taken = {seat.name for seat in seats}
    return min(offered_like(guest.name), key=taken.__contains__)


def _machine_key(seat: Seat) -> str:
    return f"on {seat.device}"


def _player_key(seat: Seat) -> str:
    return f"on {seat.device} as {seat.chosen_name}"


def _address_key(seat: Seat) -> str:
    return f"at {seat.origin.address}"


def _classroom_keys(seat: Seat) -> set[str]:
    """There a page is known by its address too, or a private tab would pass for another pupil."""
    return {_machine_key(seat), *([f"page {_address_key(seat)}"] * seat.is_page)}
