"""Whom a classroom's rules keep out, and what they call a guest."""

from collections.abc import Iterable

from mouserace.rules.classroom import ClassRules, offered_like
from mouserace.rules.refusals import Reason
from mouserace_server.room.seats import Seat


def objection(rules: ClassRules, guest: Seat, seated: Iterable[Seat]) -> Reason | None:
    if guest.bot and not rules.bots:
        return Reason.CLASSROOM
    if rules.one_seat and any(is_second_seat(guest, other) for other in seated):
        return Reason.ONE_SEAT
    return None


def is_second_seat(guest: Seat, other: Seat) -> bool:
    """With no machine key, the address is all that there is to go by."""
    machine, others = (seat.origin.machine or seat.origin.address for seat in (guest, other))
    return guest is not other and machine == others and guest.bot == other.bot and not other.host


def free_name(guest: Seat, seats: Iterable[Seat]) -> str:
    taken = {seat.name for seat in seats}
    return min(offered_like(guest.name), key=taken.__contains__)
