"""Commands for drawing and replacing the maze between races."""

from msgspec.structs import replace

from mouserace.protocol import commands as say
from mouserace.protocol.events import BETWEEN_RACES
from mouserace.rules.refusals import Reason
from mouserace_server.room.commands.rulebook import Rulebook, editor, need
from mouserace_server.room.revision import Edit
from mouserace_server.room.room import Room
from mouserace_server.room.seats import Seat

rules = Rulebook()


@rules.on(say.ShowMaze, editor, BETWEEN_RACES)
def show_maze(room: Room, seat: Seat, command: say.ShowMaze, now: int) -> None:
    if room.drawing.is_blank and not room.ordered:
        room.order_maze(seat, room.seeded(room.settings.recipe))
    if not room.settings.keep_maze:
        _edited(room)


@rules.on(say.MakeMaze, editor, BETWEEN_RACES)
def make_maze(room: Room, seat: Seat, command: say.MakeMaze, now: int) -> None:
    room.order_maze(seat, command.recipe)
    _edited(room)


@rules.on(say.SetMaze, editor, BETWEEN_RACES)
def set_maze(room: Room, seat: Seat, command: say.SetMaze, now: int) -> None:
    room.make_room_for(command.maze.area)
    room.drawing.lay(command.maze, seat.id)
    room.ordered = None
    _edited(room)


@rules.on(say.Paint, editor, BETWEEN_RACES, changes_state=False)
def paint(room: Room, seat: Seat, command: say.Paint, now: int) -> None:
    squares = set(command.squares)
    edit = Edit(floor=squares) if command.floor else Edit(wall=squares)
    edit.stroke = command.stroke
    _draw(room, seat, command.edition, edit, max(squares, default=0))


@rules.on(say.Place, editor, BETWEEN_RACES, changes_state=False)
def place(room: Room, seat: Seat, command: say.Place, now: int) -> None:
    edit = Edit(start=command.square) if command.marker == "start" else Edit(granaries=(command.square,))
    _draw(room, seat, command.edition, edit, command.square)


@rules.on(say.Undo, editor, BETWEEN_RACES)
def undo(room: Room, seat: Seat, command: say.Undo, now: int) -> None:
    if room.ordered and room.ordered.author == seat.id:
        room.ordered = None  # their latest edit is the maze that is still being made
    else:
        room.drawing.undo(seat.id)
        _edited(room)


@rules.on(say.Redo, editor, BETWEEN_RACES)
def redo(room: Room, seat: Seat, command: say.Redo, now: int) -> None:
    room.drawing.redo(seat.id)
    _edited(room)


@rules.on(say.Point, changes_state=False)
def point(room: Room, seat: Seat, command: say.Point, now: int) -> None:
    if room.phase in BETWEEN_RACES:
        room.cursors[seat.id] = command.square


def _draw(room: Room, seat: Seat, edition: int, edit: Edit, last_square: int) -> None:
    need(room.is_maze_on_show, Reason.NO_MAZE)
    if edition == room.drawing.edition:  # or it was meant for a maze that has been replaced
        need(last_square < room.drawing.revision.maze.area, Reason.BAD_SQUARE)
        room.drawing.draw(seat.id, edit)
        _edited(room)


def _edited(room: Room) -> None:
    if not room.settings.keep_maze:
        room.settings = replace(room.settings, keep_maze=True)
    room.unready()
