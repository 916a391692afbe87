"""Coming into a room and going: joining, dropping, coming back and leaving."""

from mouserace.rules.refusals import Reason, Refusal
from mouserace_server.room.access import classroom_objection, is_second_seat
from mouserace_server.room.room import Room
from mouserace_server.room.seats import Seat


def join(room: Room, newcomer: Seat, now: int, *, password: str = "", take_over: bool = False) -> Seat:
    """Returns the player's seat, which is their earlier one if the room still has it."""
    take_over = take_over and newcomer.host
    earlier = room.seats.left_by(newcomer)
    is_hosts_own_room = newcomer.host and earlier is not None and earlier is room.seats.owner
    if not (take_over or is_hosts_own_room):
        room.access.check(
            newcomer, password, is_newcomer=earlier is None, is_classroom=not room.trusts(newcomer)
        )
    seat = earlier or newcomer
    if not room.trusts(newcomer):
        _make_way_in_a_classroom(room, seat)
        room.access.inherit_name(seat, room.seats)
    seat.name = room.access.name_given_to(seat) or seat.name
    if seat.id not in room.seats:
        seat.watching, seat.chat_before = newcomer.watching, room.news.last_said
        _take_a_seat(room, seat, as_owner=take_over)
    elif take_over:
        room.seats.crown(seat)
    seat.origin, seat.token_digest, seat.host = newcomer.origin, newcomer.token_digest, newcomer.host
    return come_back(room, seat, now)


def come_back(room: Room, seat: Seat, now: int) -> Seat:
    """For whoever holds the seat's token. That may be one of the departed."""
    if seat.id not in room.seats:
        if not room.trusts(seat):
            _make_way_in_a_classroom(room, seat)
        _take_a_seat(room, seat)
    seat.away_since, seat.is_gone = None, False
    room.advance(now)
    return seat


def drop(room: Room, seat: Seat, now: int) -> None:
    seat.away_since = now
    room.advance(now)


def leave(room: Room, seat: Seat, now: int) -> None:
    room.remove(seat)
    room.advance(now)


def _make_way_in_a_classroom(room: Room, seat: Seat) -> None:
    """A seat whose link is down gives way to the next from its machine."""
    rules = room.registry.class_rules
    if reason := classroom_objection(rules, seat, (other for other in room.seats if other.is_connected)):
        raise Refusal(reason)
    for other in list(room.seats):
        if rules.one_seat and is_second_seat(seat, other):
            room.remove(other, Reason.ONE_SEAT)


def _take_a_seat(room: Room, seat: Seat, *, as_owner: bool = False) -> None:
    """Sockets that say hello and drop must not fill a room, so a newcomer may have the place of one."""
    seats = room.seats
    for watching in (True,) if seat.watching else (False, True):
        if not seats.has_space(watching=watching) and (idle := seats.most_dispensable(watching=watching)):
            room.remove(idle)
        if seats.has_space(watching=watching) or seat.bot:
            break
    seats.add(seat, as_owner=as_owner)
