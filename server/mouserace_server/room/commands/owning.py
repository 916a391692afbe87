"""Commands with which the owner and the host keep order."""

from mouserace.protocol import commands as say
from mouserace.rules.refusals import Reason
from mouserace.text import plain
from mouserace_server.room.commands.rulebook import Rulebook, host, need, owner
from mouserace_server.room.room import Room
from mouserace_server.room.seats import Seat

rules = Rulebook()


@rules.on(say.Kick, owner)
def kick(room: Room, seat: Seat, command: say.Kick, now: int) -> None:
    target = room.seats[command.seat]
    need(target is not seat, Reason.NO_SUCH_PLAYER)
    room.seats.ban(target)
    room.remove(target, now, Reason.KICKED)


@rules.on(say.HandOver, owner)
def hand_over(room: Room, seat: Seat, command: say.HandOver, now: int) -> None:
    heir = room.seats[command.seat]
    need(heir.is_connected, Reason.NO_SUCH_PLAYER)
    need(room.registry.trusts(heir), Reason.CLASSROOM)
    room.seats.owner = heir


@rules.on(say.RenameRoom, owner)
def rename_room(room: Room, seat: Seat, command: say.RenameRoom, now: int) -> None:
    title = plain(command.name)
    need(title, Reason.BAD_NAME)
    room.registry.register(title, room.name)
    room.title = title


@rules.on(say.Lock, owner)
def lock(room: Room, seat: Seat, command: say.Lock, now: int) -> None:
    room.locked = command.on


@rules.on(say.SetPassword, owner)
def set_password(room: Room, seat: Seat, command: say.SetPassword, now: int) -> None:
    room.password = command.password


@rules.on(say.TakeOver, host)
def take_over(room: Room, seat: Seat, command: say.TakeOver, now: int) -> None:
    room.seats.owner = seat


@rules.on(say.SetClassroom, host)
def set_classroom(room: Room, seat: Seat, command: say.SetClassroom, now: int) -> None:
    room.registry.classroom = command.on
