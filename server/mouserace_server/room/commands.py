"""What each command does to a room, who may give it, and when."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from msgspec.structs import replace

from mouserace.protocol import commands as say
from mouserace.protocol.events import BETWEEN_RACES, RACING, Phase, Refused, Said
from mouserace.protocol.refusals import Reason, Refusal
from mouserace.protocol.text import plain
from mouserace_server.room.drawing import Edit
from mouserace_server.room.hints import HintVote
from mouserace_server.room.room import Room
from mouserace_server.room.running import RunningRace
from mouserace_server.room.seats import Seat

BOT_NAMES = ("Brie", "Gouda", "Feta", "Tofu", "Edam", "Mochi", "Colby", "Bao")

C = TypeVar("C", bound=say.Command)
Handler = Callable[[Room, Seat, C, int], None]
Permit = Callable[[Room, Seat], None]


class Rule(NamedTuple):
    handler: Handler[Any]
    permit: Permit
    phases: tuple[Phase, ...] | None
    changes_state: bool


_RULES: dict[type[say.Command], Rule] = {}


def handle(room: Room, seat: Seat, command: say.Command, now: int) -> None:
    if room.deadline is not None and now >= room.deadline:
        room.advance(now)
    if seat.id not in room.seats:
        return
    try:
        rule = _RULES.get(type(command))
        if rule is None:
            raise Refusal(Reason.MALFORMED)
        rule.permit(room, seat)
        _need(rule.phases is None or room.phase in rule.phases, Reason.WRONG_PHASE)
        rule.handler(room, seat, command, now)
    except Refusal as refusal:
        room.notices.append((Refused(refusal.reason, command.type_name()), seat))
        if isinstance(command, say.Paint):
            room.out_of_step.add(seat)  # their window has already drawn it
        return
    if rule.changes_state or (room.race and room.race.changed):
        room.update(now)


def _need(condition: object, reason: Reason) -> None:
    if not condition:
        raise Refusal(reason)


def anyone(room: Room, seat: Seat) -> None:
    pass


def any_owner(room: Room, seat: Seat) -> None:
    """Even a guest who owns a room in a classroom, so that no race is ever stuck."""
    _need(seat is room.seats.owner, Reason.NOT_OWNER)


def owner(room: Room, seat: Seat) -> None:
    any_owner(room, seat)
    _need(seat.host or not room.house.classroom, Reason.CLASSROOM)


def host(room: Room, seat: Seat) -> None:
    _need(seat.host, Reason.NOT_HOST)


def editor(room: Room, seat: Seat) -> None:
    _need(seat.host or not room.house.classroom, Reason.CLASSROOM)
    _need(room.settings.guests_edit or seat is room.seats.owner, Reason.NOT_OWNER)
    _need(not room.settings.fog, Reason.NOT_IN_FOG)


def on(
    kind: type[C],
    permit: Permit = anyone,
    phases: tuple[Phase, ...] | None = None,
    *,
    changes_state: bool = True,
) -> Callable[[Handler[C]], None]:
    def register(handler: Handler[C]) -> None:
        _RULES[kind] = Rule(handler, permit, phases, changes_state)

    return register


def _race(room: Room) -> RunningRace:
    if room.race is None or room.race.is_over:
        raise Refusal(Reason.WRONG_PHASE)
    return room.race


@on(say.Step, phases=RACING, changes_state=False)
def step(room: Room, seat: Seat, command: say.Step, now: int) -> None:
    _race(room).step(seat, command, now)


@on(say.Ready, phases=BETWEEN_RACES)
def ready(room: Room, seat: Seat, command: say.Ready, now: int) -> None:
    seat.ready = command.on


@on(say.Watch, phases=BETWEEN_RACES)
def watch(room: Room, seat: Seat, command: say.Watch, now: int) -> None:
    _need(seat.watching == command.on or room.seats.has_space(watching=command.on), Reason.ROOM_FULL)
    seat.watching, seat.ready = command.on, False


@on(say.SetName, phases=BETWEEN_RACES)
def set_name(room: Room, seat: Seat, command: say.SetName, now: int) -> None:
    room.seats.rename(seat, command.name)


@on(say.Say, changes_state=False)
def chat(room: Room, seat: Seat, command: say.Say, now: int) -> None:
    _need(not room.house.classroom, Reason.CLASSROOM)
    if text := plain(command.text):
        room.notices.append((Said(seat.number, seat.name, text), None))


@on(say.Loaded, changes_state=False)
def loaded(room: Room, seat: Seat, command: say.Loaded, now: int) -> None:
    if room.race and room.race.id == command.race:
        room.loading.discard(seat)
        room.advance(now)


@on(say.GiveUp, phases=RACING)
def give_up(room: Room, seat: Seat, command: say.GiveUp, now: int) -> None:
    race = _race(room)
    race.stop(race.lane_of(seat), "gave_up")
    race.note(seat, "give_up", now)


@on(say.Sniff, phases=(*BETWEEN_RACES, *RACING))
def sniff(room: Room, seat: Seat, command: say.Sniff, now: int) -> None:
    _need(room.settings.hints, Reason.HINTS_OFF)
    if room.phase in RACING:
        _race(room).sniff(seat, now)
        _race(room).note(seat, "sniff", now)
    else:
        _need_maze_on_show(room)
        room.lobby_sniffers.add(seat)


@on(say.AskHint, phases=(*BETWEEN_RACES, *RACING))
def ask_hint(room: Room, seat: Seat, command: say.AskHint, now: int) -> None:
    _need(room.settings.hints, Reason.HINTS_OFF)
    _need(not room.settings.fog, Reason.NOT_IN_FOG)
    if room.phase in RACING:
        _race(room).note(seat, "ask_hint", now)
    else:
        _need_maze_on_show(room)
    room.vote.asked.add(seat)


def _need_maze_on_show(room: Room) -> None:
    _need(room.settings.keep_maze and not room.drawing.is_blank, Reason.NO_MAZE)


@on(say.SetAid, phases=BETWEEN_RACES)
def set_aid(room: Room, seat: Seat, command: say.SetAid, now: int) -> None:
    if command.seat != seat.id:
        owner(room, seat)
    room.seats[command.seat].aid = command.on


@on(say.Configure, owner, BETWEEN_RACES)
def configure(room: Room, seat: Seat, command: say.Configure, now: int) -> None:
    old, new = room.settings, command.settings
    new = replace(new, recipe=replace(new.recipe, seed=0), keep_maze=new.keep_maze and not new.fog)
    room.make_room_for(new.recipe.rows * new.recipe.cols)
    room.settings = new
    if new.races != old.races:
        room.cup.restart()
    if not (new.hints and new.keep_maze):
        room.vote = HintVote()
        room.lobby_sniffers.clear()
    if not new.keep_maze:
        room.ordered = None
    elif new.recipe != old.recipe or room.drawing.is_blank:
        room.order_maze(seat)


@on(say.Start, owner, BETWEEN_RACES)
def start(room: Room, seat: Seat, command: say.Start, now: int) -> None:
    room.start(command.maze)


@on(say.Pause, any_owner, RACING)
def pause(room: Room, seat: Seat, command: say.Pause, now: int) -> None:
    race = _race(room)
    race.note(seat, "pause" if command.on else "resume", now)
    (race.pause if command.on else race.resume)(now)


@on(say.EndRace, any_owner, RACING)
def end_race(room: Room, seat: Seat, command: say.EndRace, now: int) -> None:
    _race(room).note(seat, "end_race", now)
    _race(room).close_soon(now)


@on(say.ToLobby, any_owner, BETWEEN_RACES)
def to_lobby(room: Room, seat: Seat, command: say.ToLobby, now: int) -> None:
    if room.phase == "results":
        room.to_lobby()


@on(say.AddBot, owner, BETWEEN_RACES)
def add_bot(room: Room, seat: Seat, command: say.AddBot, now: int) -> None:
    taken = {other.name for other in room.seats}
    name = next((name for name in BOT_NAMES if name not in taken), BOT_NAMES[0])
    room.seats.add(Seat(name, bot=True, level=command.level, ready=True))


@on(say.SetHeadStart, owner, BETWEEN_RACES)
def set_head_start(room: Room, seat: Seat, command: say.SetHeadStart, now: int) -> None:
    room.seats[command.seat].head_start = command.seconds


@on(say.Kick, owner)
def kick(room: Room, seat: Seat, command: say.Kick, now: int) -> None:
    target = room.seats[command.seat]
    _need(target is not seat, Reason.NO_SUCH_PLAYER)
    room.seats.ban(target)
    room.remove(target, Reason.KICKED)


@on(say.HandOver, owner)
def hand_over(room: Room, seat: Seat, command: say.HandOver, now: int) -> None:
    heir = room.seats[command.seat]
    _need(heir.is_connected, Reason.NO_SUCH_PLAYER)
    _need(heir.host or not room.house.classroom, Reason.CLASSROOM)
    room.seats.owner = heir


@on(say.RenameRoom, owner)
def rename_room(room: Room, seat: Seat, command: say.RenameRoom, now: int) -> None:
    title = plain(command.name)
    _need(title, Reason.BAD_NAME)
    room.house.register(title, room.name)
    room.title = title


@on(say.Lock, owner)
def lock(room: Room, seat: Seat, command: say.Lock, now: int) -> None:
    room.locked = command.on


@on(say.SetPassword, owner)
def set_password(room: Room, seat: Seat, command: say.SetPassword, now: int) -> None:
    room.password = command.password


@on(say.TakeOver, host)
def take_over(room: Room, seat: Seat, command: say.TakeOver, now: int) -> None:
    room.seats.owner = seat


@on(say.SetClassroom, host)
def set_classroom(room: Room, seat: Seat, command: say.SetClassroom, now: int) -> None:
    room.house.classroom = command.on


@on(say.ShowMaze, editor, BETWEEN_RACES)
def show_maze(room: Room, seat: Seat, command: say.ShowMaze, now: int) -> None:
    if room.drawing.is_blank and not room.ordered:
        room.order_maze(seat)
    _edited(room)


@on(say.MakeMaze, editor, BETWEEN_RACES)
def make_maze(room: Room, seat: Seat, command: say.MakeMaze, now: int) -> None:
    room.order_maze(seat, command.recipe)
    _edited(room)


@on(say.SetMaze, editor, BETWEEN_RACES)
def set_maze(room: Room, seat: Seat, command: say.SetMaze, now: int) -> None:
    room.make_room_for(command.maze.area)
    room.drawing.lay(command.maze, seat.id)
    room.ordered, room.vote = None, HintVote()
    _edited(room)


@on(say.Paint, editor, BETWEEN_RACES, changes_state=False)
def paint(room: Room, seat: Seat, command: say.Paint, now: int) -> None:
    squares = set(command.squares)
    edit = Edit(floor=squares) if command.floor else Edit(wall=squares)
    edit.stroke = command.stroke
    _draw(room, seat, command.edition, edit, max(squares, default=0))


@on(say.Place, editor, BETWEEN_RACES, changes_state=False)
def place(room: Room, seat: Seat, command: say.Place, now: int) -> None:
    edit = Edit(start=command.square) if command.marker == "start" else Edit(granaries=(command.square,))
    _draw(room, seat, command.edition, edit, command.square)


def _draw(room: Room, seat: Seat, edition: int, edit: Edit, last_square: int) -> None:
    _need_maze_on_show(room)
    if edition == room.drawing.edition:  # or it was meant for a maze that has been replaced
        _need(last_square < room.drawing.sheet.maze.area, Reason.BAD_SQUARE)
        room.drawing.draw(seat.id, edit)
        _edited(room)


@on(say.Undo, editor, BETWEEN_RACES)
def undo(room: Room, seat: Seat, command: say.Undo, now: int) -> None:
    room.drawing.undo(seat.id)
    _edited(room)


@on(say.Redo, editor, BETWEEN_RACES)
def redo(room: Room, seat: Seat, command: say.Redo, now: int) -> None:
    room.drawing.redo(seat.id)
    _edited(room)


def _edited(room: Room) -> None:
    if not room.settings.keep_maze:
        room.settings = replace(room.settings, keep_maze=True)
    room.unready()


@on(say.Point, changes_state=False)
def point(room: Room, seat: Seat, command: say.Point, now: int) -> None:
    if room.phase in BETWEEN_RACES:
        room.cursors[seat.id] = command.square
