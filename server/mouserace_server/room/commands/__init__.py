"""What each command does to a room, who may give it, and when."""

from mouserace.protocol.commands import Command
from mouserace.protocol.events import Refused
from mouserace.rules.refusals import Reason, Refusal
from mouserace_server.room.commands import editing, lobby, owning, racing, shelf
from mouserace_server.room.news import Notice
from mouserace_server.room.permissions import require
from mouserace_server.room.room import Room
from mouserace_server.room.seats import Seat

_RULES = lobby.rules | racing.rules | editing.rules | owning.rules | shelf.rules


def handle(room: Room, seat: Seat, command: Command, now: int) -> Reason | None:
    """Returns the reason if it was refused. The player is told either way."""
    if room.deadline is not None and now >= room.deadline:
        room.advance(now)
    if seat.id not in room.seats:
        return None
    try:
        rule = _RULES.get(type(command))
        if rule is None:
            raise Refusal(Reason.MALFORMED)
        if rule.permission:
            require(rule.permission, room, seat)
        if rule.phases and room.phase.name not in rule.phases:
            raise Refusal(Reason.WRONG_PHASE)
        drawing = room.drawing
        may_draw = rule.permission == "edit" and not (drawing.is_blank or room.workshop)
        before = (drawing.source, drawing.maze) if may_draw else None
        rule.handler(room, seat, command, now)
        if before and drawing.source is before[0] and drawing.maze != before[1]:
            room.shelving.follow_edit(seat)
    except Refusal as refusal:
        room.news.add(Notice(Refused(refusal.reason, command.type_name()), seat.id))
        return refusal.reason
    if rule.changes_state:
        room.advance(now)
    return None
