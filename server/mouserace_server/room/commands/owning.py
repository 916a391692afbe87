"""Commands with which the owner and the host keep order."""

from mouserace.protocol import commands as say
from mouserace.rules import permissions as may
from mouserace.rules.refusals import Reason
from mouserace.text import plain
from mouserace_server.room.commands.rulebook import Rulebook, need, require
from mouserace_server.room.room import Room
from mouserace_server.room.seats import Seat

rules = Rulebook()


@rules.on(say.Kick, may.lead)
def kick(room: Room, seat: Seat, command: say.Kick, now: int) -> None:
    target = room.seats[command.seat]
    need(target is not seat, Reason.NO_SUCH_PLAYER)
    for banned in room.access.ban(target, room.seats):
        banned.token_digest = ""
        room.remove(banned, now, Reason.KICKED)


@rules.on(say.HandOver, may.lead)
def hand_over(room: Room, seat: Seat, command: say.HandOver, now: int) -> None:
    heir = room.seats[command.seat]
    need(heir.is_connected, Reason.NO_SUCH_PLAYER)
    require(may.act_freely, room, heir)
    room.seats.owner = heir


@rules.on(say.RenameRoom, may.lead)
def rename_room(room: Room, seat: Seat, command: say.RenameRoom, now: int) -> None:
    title = plain(command.name)
    need(title, Reason.BAD_NAME)
    room.registry.register(title, room.name)
    room.title = title


@rules.on(say.Lock, may.lead)
def lock(room: Room, seat: Seat, command: say.Lock, now: int) -> None:
    room.access.locked = command.on


@rules.on(say.SetPassword, may.lead)
def set_password(room: Room, seat: Seat, command: say.SetPassword, now: int) -> None:
    room.access.set_password(command.password)


@rules.on(say.TakeOver, may.run_the_server)
def take_over(room: Room, seat: Seat, command: say.TakeOver, now: int) -> None:
    room.seats.owner = seat


@rules.on(say.SetClassroom, may.run_the_server)
def set_classroom(room: Room, seat: Seat, command: say.SetClassroom, now: int) -> None:
    room.registry.classroom = command.on


@rules.on(say.SetClassRules, may.run_the_server)
def set_class_rules(room: Room, seat: Seat, command: say.SetClassRules, now: int) -> None:
    room.registry.class_rules = command.rules


@rules.on(say.RenamePlayer, may.run_the_server)
def rename_player(room: Room, seat: Seat, command: say.RenamePlayer, now: int) -> None:
    target = room.seats[command.seat]
    room.show_as(target, command.name)
    if not (target.host or target.level):
        room.access.give_name(target, target.name)
