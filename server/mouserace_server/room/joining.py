"""Coming into a room and going: joining, dropping, coming back and leaving."""

from mouserace.rules.refusals import Reason, Refusal
from mouserace_server.room import classroom
from mouserace_server.room.room import Room
from mouserace_server.room.seats import Seat


def join(room: Room, newcomer: Seat, now: int, *, password: str = "", take_over: bool = False) -> Seat:
    """Returns the player's seat, which is their earlier one if the room still has it."""
    take_over = take_over and newcomer.host
    earlier = room.seats.left_by(newcomer)
    is_hosts_own_room = newcomer.host and earlier is not None and earlier is room.seats.owner
    if not (take_over or is_hosts_own_room):
        room.access.check(newcomer, password, is_newcomer=earlier is None)
    seat = earlier or newcomer
    if room.registry.classroom and not newcomer.host:
        _make_way_in_a_classroom(room, seat, now)
        room.access.inherit_name(seat, room.seats)
    seat.name = room.access.name_given_to(seat) or seat.name
    if seat.id not in room.seats:
        seat.watching = newcomer.watching
        _take_a_seat(room, seat, now, as_owner=take_over)
    elif take_over:
        room.seats.owner = seat
    seat.origin, seat.token_digest, seat.host = newcomer.origin, newcomer.token_digest, newcomer.host
    return come_back(room, seat, now)


def come_back(room: Room, seat: Seat, now: int) -> Seat:
    """For whoever holds the seat's token. In mid-cup that may be after the seat was given up."""
    if seat.id not in room.seats:
        if room.registry.classroom and not seat.host:
            _make_way_in_a_classroom(room, seat, now)
        _take_a_seat(room, seat, now)
    if seat.away_since is not None:
        # Restart the away timer first, so that `advance` neither expires the seat nor retires its mouse.
        seat.away_since = now
        room.advance(now)
    seat.away_since = None
    room.advance(now)
    return seat


def drop(room: Room, seat: Seat, now: int) -> None:
    seat.away_since = now
    room.advance(now)


def leave(room: Room, seat: Seat, now: int) -> None:
    room.remove(seat, now)
    room.advance(now)


def _make_way_in_a_classroom(room: Room, seat: Seat, now: int) -> None:
    """A seat whose link is down gives way to the next from its machine."""
    rules = room.registry.class_rules
    if reason := classroom.objection(rules, seat, (other for other in room.seats if other.is_connected)):
        raise Refusal(reason)
    for other in list(room.seats):
        if rules.one_seat and classroom.is_second_seat(seat, other):
            room.remove(other, now, Reason.ONE_SEAT)


def _take_a_seat(room: Room, seat: Seat, now: int, *, as_owner: bool = False) -> None:
    """Sockets that say hello and drop must not fill a room, so a newcomer may have the place of one."""
    seats = room.seats
    for watching in (True,) if seat.watching else (False, True):
        if not seats.has_space(watching=watching) and (idle := seats.most_dispensable(watching=watching)):
            room.remove(idle, now)
        if seats.has_space(watching=watching) or seat.bot:
            break
    seats.add(seat, as_owner=as_owner)
