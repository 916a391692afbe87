"""Who is kept out of a room, by its lock, by its password or after a kick, and who is held to a name."""

from dataclasses import dataclass, field

from mouserace.rules.refusals import Reason, Refusal
from mouserace.storage.keys import digest
from mouserace_server.room.seats import Seat, Seats, is_secret


@dataclass
class AccessControl:
    """A room's lock, password, bans and given names."""

    locked: bool = False
    password_digest: str = ""
    ban_keys: set[str] = field(default_factory=set)
    given_names: dict[str, str] = field(default_factory=dict)
    """The names that the host has given. They hold for a player who leaves and comes back."""

    @property
    def has_password(self) -> bool:
        return bool(self.password_digest)

    def set_password(self, password: str) -> None:
        self.password_digest = digest(password) if password else ""

    def give_name(self, seat: Seat, name: str) -> None:
        self.given_names[_player_key(seat)] = name
        if not seat.bot:
            self.given_names[_machine_key(seat)] = name

    def inherit_name(self, seat: Seat, seats: Seats) -> None:
        """A person alone at a machine gets the name that was last given there, whatever they typed."""
        is_alone = not any(
            other.device == seat.device and not other.bot for other in seats if other is not seat
        )
        if is_alone and not seat.bot and (name := self.given_names.get(_machine_key(seat))):
            self.given_names.setdefault(_player_key(seat), name)

    def name_given_to(self, seat: Seat) -> str | None:
        return self.given_names.get(_player_key(seat))

    def check(self, seat: Seat, password: str, *, is_newcomer: bool) -> None:
        keys = {_machine_key(seat), _player_key(seat)}
        if not seat.origin.machine:  # then its address is all that there is to go by
            keys.add(_address_key(seat))
        if not self.ban_keys.isdisjoint(keys):
            raise Refusal(Reason.KICKED)
        if self.locked and is_newcomer:
            raise Refusal(Reason.ROOM_LOCKED)
        if self.password_digest and not is_secret(password, self.password_digest):
            raise Refusal(Reason.ROOM_PASSWORD)

    def ban(self, target: Seat, seats: Seats) -> list[Seat]:
        """Returns the seats that must go: a person takes with them whoever shares their keyboard."""
        assert seats.owner
        if target.level or (target.bot and target.device == seats.owner.device):
            return [target]  # the owner's own, which they may want to add again
        if target.bot or target.device == seats.owner.device:
            self.ban_keys.add(_player_key(target))
            return [target]
        banned = [s for s in seats if (s.device, s.origin, s.bot) == (target.device, target.origin, False)]
        self.ban_keys.add(_machine_key(target))
        if all(seat in banned or seat.origin.address != target.origin.address for seat in seats):
            self.ban_keys.add(_address_key(target))
        return banned


def _machine_key(seat: Seat) -> str:
    return f"on {seat.device}"


def _player_key(seat: Seat) -> str:
    return f"on {seat.device} as {seat.chosen_name}"


def _address_key(seat: Seat) -> str:
    return f"at {seat.origin.address}"
