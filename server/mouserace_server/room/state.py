"""The part of a room that every player sees alike."""

from mouserace.protocol.events import SeatState, State
from mouserace_server.room.room import Room
from mouserace_server.room.seats import Seat


def state_of(room: Room) -> State:
    return State(
        title=room.title,
        phase=room.phase,
        owner=room.seats.owner.id if room.seats.owner else 0,
        locked=room.access.locked,
        password=room.access.has_password,
        classroom=room.registry.classroom,
        class_rules=room.registry.class_rules,
        settings=room.settings,
        seats={seat.id: _seat_state(room, seat) for seat in room.seats},
        making_maze=room.ordered is not None,
        hints_open=room.hints.is_open,
        asks_needed=room.hints.needed,
        cup=room.cup,
        race=room.race.state() if room.race else None,
        results=room.results,
    )


def _seat_state(room: Room, seat: Seat) -> SeatState:
    return SeatState(
        id=seat.id,
        number=seat.number,
        name=seat.name,
        naming=room.naming_of(seat),
        bot=seat.bot,
        level=seat.level,
        host=seat.host,
        ready=seat.ready,
        watching=seat.watching,
        away=seat.away_since is not None,
        handicap=room.handicap_of(seat),
        aid=seat.aid,
        asked=seat in room.hints.asked,
        team=seat.team,
        cat=seat.cat,
        fur=seat.fur,
        hat=seat.hat,
    )
