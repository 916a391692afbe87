"""Drawing on the room's maze, together."""

from functools import partial
from itertools import count
from typing import TYPE_CHECKING, Literal

from pyglet.window import key, mouse

from mouserace.mazes.maze import OFFSETS, Direction, Maze
from mouserace.protocol import commands
from mouserace_client.language import _
from mouserace_client.play.server_clock import local_time
from mouserace_client.window.board.board import Board
from mouserace_client.window.board.strokes import Position, line_between
from mouserace_client.window.dialogs.new_maze import NewMazeDialog
from mouserace_client.window.screens.fields import zoom_buttons
from mouserace_client.window.screens.room_screen import RoomScreen
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.controls import Control
from mouserace_client.window.ui.rect import Rect
from mouserace_client.window.ui.theme import CONTROL, UNIT
from mouserace_client.window.ui.widgets import Ui

if TYPE_CHECKING:
    from mouserace_client.window.app import App
    from mouserace_client.window.room.session import Session

Tool = Literal["paint", "start", "granary", "pan"]

POINT_EVERY_S = 0.05
_MOTIONS = dict(
    zip((key.MOTION_UP, key.MOTION_RIGHT, key.MOTION_DOWN, key.MOTION_LEFT), Direction, strict=True)
)


class EditorScreen(RoomScreen):
    def __init__(self, app: "App", session: "Session") -> None:
        super().__init__(app, session)
        self._tool: Tool = "paint"
        self._strokes = count(local_time())  # never those of an earlier visit
        self._stroke: tuple[int, bool] | None = None
        """Its number, and whether it paints floor."""
        self._unsent: list[int] = []
        self._cursor: Position | None = None
        self._pointer = (-1.0, -1.0)
        self._is_panning = False
        self._pointed: tuple[int | None, float] = None, 0.0

    def leave(self) -> None:
        if self.session.locals:
            self.session.send(commands.Point(None))

    def take_key(self, chord: str) -> bool:
        if chord == "Space" and self._cursor and not self.app.is_focused:
            self._use_tool(self._cursor)
            return True
        return False

    def release_key(self, name: str) -> None:
        if name == "Space":
            self._end_stroke()

    def take_motion(self, motion: int) -> None:
        if motion not in _MOTIONS or not (board := self.session.scene.board):
            return
        (row, col), (down, across) = (
            self._cursor or board.maze.position(board.maze.start),
            OFFSETS[_MOTIONS[motion]],
        )
        target = max(0, min(board.maze.rows - 1, row + down)), max(0, min(board.maze.cols - 1, col + across))
        if self._stroke:
            self._use_tool(target)
        self._cursor, self._pointer = target, self.app.pointer
        camera, (x, y) = board.camera, board.camera.point(*target)
        if not camera.area.inset(camera.size).contains(x, y):
            camera.pan(camera.area.centre[0] - x, camera.area.centre[1] - y)

    def describe_room(self, ui: Ui) -> None:
        session, board = self.session, self.session.scene.board
        if not ui.controls.pressed and "Space" not in self.app.held_keys:
            self._end_stroke()
        self._send_paint()
        area = ui.whole.inset(UNIT + 2)
        left, right = area.cut_left(178, 12), area.cut_right(186, 12)
        if board and session.state.settings.keep_maze and not session.state.making_maze:
            session.scene.draw_on_show(ui, area, solve=True)
            self._follow_pointer(ui, board)
            self._describe_cursors(ui, board)
            ui.layer()
            ui.add(
                Control(
                    area,
                    "maze",
                    drag=self._drag,
                    scroll=lambda notches: board.camera.zoom(notches, ui.controls.pointer),
                )
            )
        elif session.state.making_maze or (session.may_edit and not board):
            ui.progress(area, _("Making the maze…"))
        else:
            ui.text(area, _("No maze is on show."), theme.BODY, theme.SOFT_INK, align="center")
        self._describe_tools(ui, left, board)
        self._describe_route(ui, right, board)

    def _describe_tools(self, ui: Ui, area: Rect, board: Board | None) -> None:
        session, may_edit = self.session, self.session.may_edit
        ui.button(area.cut_bottom(CONTROL, 4), _("Lobby"), self._close, "Esc")
        ui.button(area.cut_bottom(CONTROL, 4), _("Help"), self.app.open_help, "F1")
        tools: dict[Tool, str] = {
            "paint": _("Wall and floor"),
            "start": _("Move start"),
            "granary": _("Move granary"),
            "pan": _("Pan"),
        }
        for number, (tool, label) in enumerate(tools.items(), start=1):
            ui.button(
                area.cut_top(CONTROL, 4),
                label,
                partial(setattr, self, "_tool", tool),
                str(number),
                "primary" if tool == self._tool else "plain",
            )
        area.cut_top(4)
        ui.button(area.cut_top(CONTROL, 4), _("Undo"), self.sending(commands.Undo(), may_edit), "Ctrl+Z")
        ui.button(area.cut_top(CONTROL, 4), _("Redo"), self.sending(commands.Redo(), may_edit), "Ctrl+Y")
        ui.shortcut("Ctrl+Shift+Z", self.sending(commands.Redo(), may_edit))
        area.cut_top(4)
        new = partial(self.app.open, NewMazeDialog(self.app, session)) if may_edit else None
        ui.button(area.cut_top(CONTROL, 4), _("New maze"), new, "N")
        ui.button(area.cut_top(CONTROL, 4), _("Open"), self.open_file if may_edit else None, "Ctrl+O")
        ui.button(area.cut_top(CONTROL, 4), _("Save"), self.save_file if board else None, "Ctrl+S")
        if board:
            around = board.camera.point(*self._cursor) if self._cursor else None
            zoom_buttons(ui, area.cut_bottom(CONTROL, 4), lambda way: board.camera.zoom(2 * way, around))
            ui.button(area.cut_bottom(CONTROL, 4), _("Whole maze"), board.camera.reset_zoom, "0")

    def _describe_route(self, ui: Ui, area: Rect, board: Board | None) -> None:
        sign = area.cut_top(72, 12)
        steps = (
            board.markings.depths.steps_from(board.maze.start) if board and board.markings.depths else None
        )
        is_stale = board is None or board.markings.is_behind
        ui.box(sign, theme.BARN if steps == -1 else theme.INK, 14)
        ui.text(sign.cut_top(30, -6).moved(0, 3), _("Route length"), theme.TINY, theme.CREAM, align="center")
        reading = (
            "…" if steps is None else _("No route") if steps < 0 else _("{steps} steps").format(steps=steps)
        )
        ui.text(
            sign.inset(UNIT, 0),
            reading,
            theme.HEADING,
            theme.faded(theme.WHITE, 0.55 if is_stale else 1),
            bold=True,
            align="center",
        )
        self.describe_hints(ui, [area.cut_top(CONTROL, 4) for _row in range(4)])
        area.cut_top(0)
        advice = _(
            "Click a square to turn wall to floor and back, or drag to paint. Arrows and Space work too."
        )
        ui.paragraph(
            area,
            self.hint_status()
            or (advice if self.session.may_edit else _("Only the room's owner can do that.")),
            theme.TINY,
            theme.SOFT_INK,
        )
        if not self.session.me.watching:
            self.describe_ready(ui, area.cut_bottom(48, UNIT + 52 * len(self.session.locals[1:])))
        self.describe_chat(ui, area)
        self.app.notice_area = area.inset()

    def _describe_cursors(self, ui: Ui, board: Board) -> None:
        session, camera = self.session, board.camera
        size = max(8, camera.size) + 4
        marks = [
            (seat, board.maze.position(session.mirror.cursors[seat.id]))
            for seat in session.state.seats
            if seat.id in session.mirror.cursors and seat.id != session.me.id
        ]
        for seat, position in [*marks, *([(session.me, self._cursor)] if self._cursor else [])]:
            x, y = camera.point(*position)
            outline = Rect(x - size / 2, y - size / 2, size, size)
            ui.box(outline.inset(-1.5), theme.INK, 6, outline=5)
            ui.box(outline, theme.fur(seat.number), 5, outline=2.5)
            if seat.id != session.me.id:
                width = min(130, ui.width_of(seat.name, theme.TINY) + 14)
                label = Rect(
                    min(x + size / 2, camera.area.right - width),
                    min(y + size / 2, camera.area.bottom - 20),
                    width,
                    20,
                )
                ui.box(label, theme.fur(seat.number), 8)
                ui.text(label.inset(6, 0), seat.name, theme.TINY, align="center")

    def _follow_pointer(self, ui: Ui, board: Board) -> None:
        if ui.controls.pointer != self._pointer and not ui.controls.pressed:
            self._pointer = ui.controls.pointer
            self._cursor = (
                _position_at(board, *self._pointer) if board.camera.area.contains(*self._pointer) else None
            )
        square = _square(board.maze, self._cursor) if self._cursor else None
        if square is None and not self._stroke:
            self._cursor = None
        if square != self._pointed[0]:
            if ui.now - self._pointed[1] < POINT_EVERY_S:
                ui.animate(POINT_EVERY_S)
            else:
                self._pointed = square, ui.now
                self.session.send(commands.Point(square))

    def _drag(self, x: float, y: float, button: int) -> None:
        if not (board := self.session.scene.board):
            return
        if button != mouse.LEFT or self._tool == "pan":
            if self._is_panning:
                board.camera.pan(x - self._pointer[0], y - self._pointer[1])
            self._is_panning = True
        else:
            area = board.camera.area
            self._use_tool(
                _position_at(board, max(area.x, min(area.right, x)), max(area.y, min(area.bottom, y)))
            )
        self._pointer = x, y

    def _use_tool(self, position: Position) -> None:
        session, maze = self.session, self.session.mirror.maze
        origin, self._cursor = self._cursor, position
        if maze is None or not session.may_edit or session.locals[0].is_down:
            return
        square = _square(maze, position)
        if self._stroke and self._tool == "paint":
            line = (_square(maze, each) for each in line_between(origin or position, position)[1:])
            self._unsent += [each for each in line if each is not None]
        elif square is not None and not self._stroke:
            self._stroke = next(self._strokes), not maze.is_floor(square)
            if self._tool == "paint":
                self._unsent.append(square)
            elif self._tool != "pan":
                session.send(commands.Place(session.mirror.edition, self._tool, square))

    def _send_paint(self) -> None:
        """Once a frame, however many times the pointer moved."""
        session, maze = self.session, self.session.mirror.maze
        squares, self._unsent = self._unsent, []
        if squares and self._stroke and maze and max(squares) < maze.area:
            painted = session.player.paint(*self._stroke, squares)
            if painted and session.mirror.maze:
                session.scene.paint(painted)
                session.drafting.keep(session.mirror.maze)

    def _end_stroke(self) -> None:
        self._send_paint()
        self._stroke, self._is_panning = None, False

    def _close(self) -> None:
        self.session.is_editing = False


def _position_at(board: Board, x: float, y: float) -> Position:
    row, col = board.camera.position_at(x, y)
    return int(row // 1), int(col // 1)


def _square(maze: Maze, position: Position) -> int | None:
    row, col = position
    return row * maze.cols + col if 0 <= row < maze.rows and 0 <= col < maze.cols else None
