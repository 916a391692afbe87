"""What each command does to a room, who may give it, and when."""

from mouserace.protocol.commands import Command, Paint
from mouserace.protocol.events import Refused
from mouserace.rules.refusals import Reason, Refusal
from mouserace_server.room.commands import editing, lobby, owning, racing
from mouserace_server.room.room import Room
from mouserace_server.room.seats import Seat

_RULES = lobby.rules | racing.rules | editing.rules | owning.rules


def handle(room: Room, seat: Seat, command: Command, now: int) -> None:
    if room.deadline is not None and now >= room.deadline:
        room.advance(now)
    if seat.id not in room.seats:
        return
    try:
        rule = _RULES.get(type(command))
        if rule is None:
            raise Refusal(Reason.MALFORMED)
        if rule.permit:
            rule.permit(room, seat)
        if rule.phases and room.phase not in rule.phases:
            raise Refusal(Reason.WRONG_PHASE)
        rule.handler(room, seat, command, now)
    except Refusal as refusal:
        room.notices.append((Refused(refusal.reason, command.type_name()), seat))
        if isinstance(command, Paint):
            room.out_of_step.add(seat)  # their window has already drawn it
        return
    if rule.changes_state or (room.race and room.race.changed):
        room.update(now)
