"""Commands for drawing and replacing the maze between races."""

from msgspec.structs import replace

from mouserace.mazes.pieces import MAX_SIDE_WITH_PIECES
from mouserace.mazes.strokes import ERASER, stroke_changes
from mouserace.protocol import commands as say
from mouserace.protocol.events import Pointed
from mouserace.rules.refusals import Reason
from mouserace.rules.settings import BETWEEN_RACES, DRAWING
from mouserace_server.room.commands.rulebook import Rulebook, need
from mouserace_server.room.commands.shelf import label_opened
from mouserace_server.room.news import Notice
from mouserace_server.room.permissions import require
from mouserace_server.room.room import Room
from mouserace_server.room.seats import Seat

rules = Rulebook()


@rules.on(say.ShowMaze, "open_the_editor", BETWEEN_RACES)
def show_maze(room: Room, seat: Seat, command: say.ShowMaze, now: int) -> None:
    if not room.mazes.has_maze:
        room.mazes.request(seat, room.settings)
    seat.is_looking = True


@rules.on(say.MakeMaze, "edit", BETWEEN_RACES)
def make_maze(room: Room, seat: Seat, command: say.MakeMaze, now: int) -> None:
    room.mazes.request(seat, room.settings, command.recipe)
    _edited(room, seat)


@rules.on(say.SetMaze, "edit", BETWEEN_RACES)
def set_maze(room: Room, seat: Seat, command: say.SetMaze, now: int) -> None:
    room.mazes.claim_squares(seat.origin, command.maze.area)
    room.drawing.replace(command.maze, seat.id)
    label_opened(room, seat, command.notes)
    room.mazes.cancel()
    _edited(room, seat)


@rules.on(say.Paint, "edit", DRAWING, changes_state=False)
def paint(room: Room, seat: Seat, command: say.Paint, now: int) -> None:
    squares, floor, piece = command.squares, command.floor, command.piece
    if not _can_draw(room, seat, command.edition, max(squares, default=0)):
        return
    maze = room.drawing.maze
    need(
        piece in ("", ERASER) or max(maze.rows, maze.cols) <= MAX_SIDE_WITH_PIECES, Reason.NO_ROOM_FOR_PIECES
    )
    if room.workshop:
        changes = room.workshop.allowed(seat, squares, floor=floor, piece=piece)
    else:
        changes = stroke_changes(maze, squares, floor=floor, piece=piece)
    room.drawing.draw(seat.id, squares, changes, stroke=command.stroke, now=now)
    room.news.add(Notice(Pointed([(seat.id, square) for square in squares[-1:]])))
    room.follow_stroke(now, is_news=_edited(room, seat))


@rules.on(say.Place, "edit", BETWEEN_RACES, changes_state=False)
def place(room: Room, seat: Seat, command: say.Place, now: int) -> None:
    if _can_draw(room, seat, command.edition, command.square):
        room.drawing.place(seat.id, command.marker, command.square, now)
        room.follow_stroke(now, is_news=_edited(room, seat))


@rules.on(say.Undo, "edit", DRAWING)
def undo(room: Room, seat: Seat, command: say.Undo, now: int) -> None:
    if command.anyone:
        require("undo_anyone", room, seat)
        need(not room.workshop, Reason.WRONG_PHASE)
    request = room.mazes.requested
    if request and not room.drawing.is_blank and (command.anyone or request.author == seat.id):
        room.mazes.cancel()  # the latest edit is the maze that is still being made
        return
    if command.anyone:
        room.drawing.step_through_history(seat.id, -1)
    else:
        room.drawing.undo(seat.id)
    _edited(room, seat)


@rules.on(say.Redo, "edit", DRAWING)
def redo(room: Room, seat: Seat, command: say.Redo, now: int) -> None:
    if command.anyone:
        require("undo_anyone", room, seat)
        need(not room.workshop, Reason.WRONG_PHASE)
        room.drawing.step_through_history(seat.id, 1)
    else:
        room.drawing.redo(seat.id)
    _edited(room, seat)


@rules.on(say.Point, changes_state=False)
def point(room: Room, seat: Seat, command: say.Point, now: int) -> None:
    if room.phase.name in DRAWING:
        room.news.add(Notice(Pointed([(seat.id, command.square)])))


def _can_draw(room: Room, seat: Seat, edition: int, last_square: int) -> bool:
    is_shown = room.settings.keep_maze or seat.is_looking or room.workshop
    need(not room.drawing.is_blank and is_shown, Reason.NO_MAZE)
    if edition != room.drawing.edition:  # it was meant for a maze that has been replaced
        return False
    need(last_square < room.drawing.maze.area, Reason.BAD_SQUARE)
    return True


def _edited(room: Room, seat: Seat) -> bool:
    """The next race is on this maze, so everybody must get ready again. Returns whether that is news."""
    if room.workshop:
        room.workshop.note_edit(seat)
        return False
    was_kept = room.settings.keep_maze
    if room.settings.party and seat is not room.seats.leader:  # a party races a drawing only if they choose
        was_looking, seat.is_looking = seat.is_looking, True
        return not was_looking
    if not was_kept:
        room.configure(replace(room.settings, keep_maze=True))
    return room.seats.unready() or not was_kept
