"""Commands for getting ready: who races, with what help, and under which settings."""

from msgspec.structs import replace

from mouserace.protocol import commands as say
from mouserace.protocol.events import BETWEEN_RACES, Said
from mouserace.rules.refusals import Reason
from mouserace.text import plain
from mouserace_server.room.commands.rulebook import Rulebook, any_owner, need, owner
from mouserace_server.room.room import Room
from mouserace_server.room.seats import Seat

BOT_NAMES = ("Brie", "Gouda", "Feta", "Tofu", "Edam", "Mochi", "Colby", "Bao")

rules = Rulebook()


@rules.on(say.Ready, phases=BETWEEN_RACES)
def ready(room: Room, seat: Seat, command: say.Ready, now: int) -> None:
    seat.ready = command.on


@rules.on(say.Watch, phases=BETWEEN_RACES)
def watch(room: Room, seat: Seat, command: say.Watch, now: int) -> None:
    need(seat.watching == command.on or room.seats.has_space(watching=command.on), Reason.ROOM_FULL)
    seat.watching, seat.ready = command.on, False


@rules.on(say.SetName, phases=BETWEEN_RACES)
def set_name(room: Room, seat: Seat, command: say.SetName, now: int) -> None:
    room.seats.rename(seat, command.name)


@rules.on(say.Say, changes_state=False)
def chat(room: Room, seat: Seat, command: say.Say, now: int) -> None:
    need(not room.registry.classroom, Reason.CLASSROOM)
    if text := plain(command.text):
        room.notices.append((Said(seat.number, seat.name, text), None))


@rules.on(say.SetAid, phases=BETWEEN_RACES)
def set_aid(room: Room, seat: Seat, command: say.SetAid, now: int) -> None:
    if command.seat != seat.id:
        owner(room, seat)
    room.seats[command.seat].aid = command.on


@rules.on(say.SetHeadStart, owner, BETWEEN_RACES)
def set_head_start(room: Room, seat: Seat, command: say.SetHeadStart, now: int) -> None:
    room.seats[command.seat].head_start = command.seconds


@rules.on(say.AddBot, owner, BETWEEN_RACES)
def add_bot(room: Room, seat: Seat, command: say.AddBot, now: int) -> None:
    taken = {other.name for other in room.seats}
    name = next((name for name in BOT_NAMES if name not in taken), BOT_NAMES[0])
    room.seats.add(Seat(name, bot=True, level=command.level, ready=True))


@rules.on(say.Configure, owner, BETWEEN_RACES)
def configure(room: Room, seat: Seat, command: say.Configure, now: int) -> None:
    old, new = room.settings, command.settings
    new = replace(new, recipe=replace(new.recipe, seed=0), keep_maze=new.keep_maze and not new.fog)
    has_maze = room.ordered or not room.drawing.is_blank
    if new.keep_maze and (new.recipe != old.recipe or not has_maze):
        room.order_maze(seat, room.seeded(new.recipe))
        room.unready()
    elif new.recipe != old.recipe:
        room.make_room_for(new.recipe.rows * new.recipe.cols)
    room.settings = new
    if not new.keep_maze:
        room.ordered = None
    if not (new.hints and new.keep_maze):
        room.withdraw_hints()
    if new.races != old.races:
        room.cup.restart()


@rules.on(say.Start, owner, BETWEEN_RACES)
def start(room: Room, seat: Seat, command: say.Start, now: int) -> None:
    room.start(command.maze)


@rules.on(say.ToLobby, any_owner, BETWEEN_RACES)
def to_lobby(room: Room, seat: Seat, command: say.ToLobby, now: int) -> None:
    if room.phase == "results":
        room.to_lobby()
