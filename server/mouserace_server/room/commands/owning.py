"""Commands with which the owner and the host keep order."""

from mouserace.protocol import commands as say
from mouserace.rules.refusals import Reason
from mouserace.text import plain
from mouserace_server.room.commands.rulebook import Rulebook, need
from mouserace_server.room.room import Room
from mouserace_server.room.seats import Seat

rules = Rulebook()


@rules.on(say.Kick, "lead")
def kick(room: Room, seat: Seat, command: say.Kick, now: int) -> None:
    target = room.seats[command.seat]
    need(target is not seat and target is not room.seats.owner, Reason.NO_SUCH_PLAYER)
    for banned in room.access.ban(target, seat, room.seats):
        banned.token_digest = ""
        room.remove(banned, Reason.KICKED)


@rules.on(say.LetBack, "lead")
def let_back(room: Room, seat: Seat, command: say.LetBack, now: int) -> None:
    room.access.let_back(command.seat)


@rules.on(say.HandOver, "own")
def hand_over(room: Room, seat: Seat, command: say.HandOver, now: int) -> None:
    heir = room.seats[command.seat]
    need(heir.is_connected, Reason.NO_SUCH_PLAYER)
    need(room.trusts(heir), Reason.CLASSROOM)
    room.seats.crown(heir)


@rules.on(say.RenameRoom, "own")
def rename_room(room: Room, seat: Seat, command: say.RenameRoom, now: int) -> None:
    title = plain(command.name)
    need(title, Reason.BAD_NAME)
    room.retitle(title)


@rules.on(say.Lock, "own")
def lock(room: Room, seat: Seat, command: say.Lock, now: int) -> None:
    room.access.set_lock(command.on)


@rules.on(say.SetPassword, "own")
def set_password(room: Room, seat: Seat, command: say.SetPassword, now: int) -> None:
    room.access.set_password(command.password)


@rules.on(say.TakeOver, "run_the_server")
def take_over(room: Room, seat: Seat, command: say.TakeOver, now: int) -> None:
    room.seats.crown(seat)


@rules.on(say.SetClassroom, "run_the_server")
def set_classroom(room: Room, seat: Seat, command: say.SetClassroom, now: int) -> None:
    room.registry.set_classroom(command.on, room.registry.class_rules)


@rules.on(say.SetClassRules, "run_the_server")
def set_class_rules(room: Room, seat: Seat, command: say.SetClassRules, now: int) -> None:
    room.registry.set_classroom(room.registry.classroom, command.rules)


@rules.on(say.RenamePlayer, "run_the_server")
def rename_player(room: Room, seat: Seat, command: say.RenamePlayer, now: int) -> None:
    target = room.seats[command.seat]
    room.show_as(target, command.name)
    if not (target.host or target.level):
        room.access.give_name(target, target.name)
