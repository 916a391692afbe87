"""Drawing on the room's maze, together."""

from functools import partial

from pyglet.window import key, mouse

from mouserace.files.reading import Reading
from mouserace.mazes.depths import NO_ROUTE
from mouserace.mazes.maze import Direction
from mouserace.protocol import commands
from mouserace_client import wording
from mouserace_client.language import _, word
from mouserace_client.refusals import rejection
from mouserace_client.window.board.board import Board
from mouserace_client.window.board.camera import Camera
from mouserace_client.window.dialogs.new_maze import NewMazeDialog
from mouserace_client.window.parts.chat import describe_chat
from mouserace_client.window.parts.fields import zoom_buttons
from mouserace_client.window.parts.tools import Tool, Tools, draw_cursor
from mouserace_client.window.parts.unsettled import Sketch, describe_question
from mouserace_client.window.screens.room_screen import RoomContext, RoomScreen
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.controls import Control
from mouserace_client.window.ui.rect import Rect
from mouserace_client.window.ui.theme import CONTROL, UNIT
from mouserace_client.window.ui.widgets import Ui

RESEND_S = 0.025
_MOTIONS = dict(
    zip((key.MOTION_UP, key.MOTION_RIGHT, key.MOTION_DOWN, key.MOTION_LEFT), Direction, strict=True)
)


class EditorScreen(RoomScreen):
    def __init__(self, context: RoomContext) -> None:
        super().__init__(context)
        self._controls = context.controls
        self._tools = Tools(self.session, self.scene)
        self._pointer = (-1.0, -1.0)
        """Where the pointer was when the cursor last followed it."""
        self._is_panning = self._is_space_down = False
        self._sketch: Sketch | None = None

    def leave(self) -> None:
        self._tools.put_away()

    def take_key(self, chord: str) -> bool:
        if chord != "Space" or not self._tools.cursor or self._controls.focused():
            return False
        self._is_space_down = True
        self._tools.use_at(self._tools.cursor)
        return True

    def release_key(self, name: str) -> None:
        if name == "Space":
            self._is_space_down = False
            self._tools.end_stroke()

    def take_motion(self, motion: int) -> None:
        if motion in _MOTIONS and (board := self._sketch or self._board()):
            self._pointer = self._controls.pointer
            board.camera.bring_into_view(*self._tools.step(board.maze, _MOTIONS[motion]))

    def update(self, now: int) -> None:
        reading = self.session.pages.unsettled
        if not (reading and self._sketch and self._sketch.squares is reading.squares):
            self._sketch = Sketch(reading) if reading else None
        controls, board = self._controls, self._sketch or self._board()
        if not (controls.pressed or self._is_space_down):
            self._tools.end_stroke()
            self._is_panning = False
        if board and controls.pointer != self._pointer and not controls.pressed:
            self._pointer = controls.pointer
            is_inside = board.camera.area.contains(*self._pointer)
            self._tools.cursor = board.camera.square_at(*self._pointer) if is_inside else None
        self._tools.update(now)
        self.scene.update(now, solve=True)

    def describe(self, ui: Ui) -> None:
        session, board = self.session, self._board()
        area = ui.whole.inset(UNIT + 2)
        if self._sketch and session.pages.unsettled:
            self._describe_unsettled(ui, area, self._sketch, session.pages.unsettled)
            return
        left, right = area.cut_left(178, 12), area.cut_right(186, 12)
        if board:
            self.scene.draw_on_show(ui, area)
            self._describe_cursors(ui, board)
            ui.layer()
            self._take_pointer(ui, area, board.camera)
        elif session.state.making_maze or session.may("open_the_editor"):
            ui.progress(area, _("Making the maze…"))
        else:
            ui.text(area, _("No maze is on show."), theme.BODY, theme.SOFT_INK, align="center")
        self._describe_tools(ui, left, board)
        self._describe_route(ui, right, board)
        if session.brush.has_unsent:
            ui.animate(RESEND_S)

    def _board(self) -> Board | None:
        """None while there is no maze to draw on."""
        state = self.session.state
        is_on_show = state.settings.keep_maze or self.session.may("open_the_editor")
        return self.scene.board if is_on_show and self.session.mirror.maze and not state.making_maze else None

    def _describe_unsettled(self, ui: Ui, area: Rect, sketch: Sketch, reading: Reading) -> None:
        describe_question(ui, area.cut_top(72, 12), reading)
        left = area.cut_left(178, 12)
        ui.button(
            left.cut_bottom(CONTROL, 4), _("Cancel"), partial(self.session.pages.ask_for_ends, None), "Esc"
        )
        self._describe_zoom(ui, left, sketch.camera)
        sketch.draw(ui, area, reading)
        if self._tools.cursor:
            draw_cursor(ui, sketch.camera, self.session.me, self._tools.cursor, is_named=False)
        ui.layer()
        self._take_pointer(ui, area, sketch.camera)
        ui.notice_area = left

    def _take_pointer(self, ui: Ui, area: Rect, camera: Camera) -> None:
        ui.add(Control(area, "maze", drag=partial(self._drag, camera), scroll=partial(self._zoom, camera)))

    def _describe_tools(self, ui: Ui, area: Rect, board: Board | None) -> None:
        session, may_edit = self.session, self.session.may("edit")
        ui.button(area.cut_bottom(CONTROL, 4), _("Lobby"), session.pages.close_editor, "Esc")
        ui.button(area.cut_bottom(CONTROL, 4), _("Help"), self.routes.dialogs.open_help, "F1")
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
                partial(self._tools.choose, tool),
                str(number),
                "primary" if tool == self._tools.tool else "plain",
            )
        area.cut_top(4)
        ui.button(area.cut_top(CONTROL, 4), _("Undo"), self.sending(commands.Undo(), may_edit), "Ctrl+Z")
        ui.button(area.cut_top(CONTROL, 4), _("Redo"), self.sending(commands.Redo(), may_edit), "Ctrl+Y")
        ui.shortcut("Ctrl+Shift+Z", self.sending(commands.Redo(), may_edit))
        area.cut_top(4)
        new = (lambda: NewMazeDialog(self.overlays, session).open()) if may_edit else None
        ui.button(area.cut_top(CONTROL, 4), _("New maze"), new, "Ctrl+N")
        ui.button(
            area.cut_top(CONTROL, 4), _("Open"), self.routes.dialogs.open_file if may_edit else None, "Ctrl+O"
        )
        ui.button(
            area.cut_top(CONTROL, 4), _("Save"), self.routes.dialogs.save_file if board else None, "Ctrl+S"
        )
        if board:
            self._describe_zoom(ui, area, board.camera)

    def _describe_zoom(self, ui: Ui, area: Rect, camera: Camera) -> None:
        cursor = self._tools.cursor
        around = camera.point(*cursor) if cursor else None
        zoom_buttons(ui, area.cut_bottom(CONTROL, 4), lambda way: camera.zoom(2 * way, around))
        ui.button(area.cut_bottom(CONTROL, 4), _("Whole maze"), camera.reset_zoom, "0")

    def _describe_route(self, ui: Ui, area: Rect, board: Board | None) -> None:
        session, sign = self.session, area.cut_top(72, 12)
        steps = board.route_length if board else None
        ui.box(sign, theme.BARN if steps == NO_ROUTE else theme.INK, 14)
        ui.text(sign.cut_top(30, -6).moved(0, 3), _("Route length"), theme.TINY, theme.CREAM, align="center")
        reading = "…" if steps is None else _("No route") if steps < 0 else wording.steps(steps)
        colour = theme.faded(theme.WHITE, 0.55 if board is None or board.is_solving else 1)
        ui.text(sign.inset(UNIT, 0), reading, theme.HEADING, colour, bold=True, align="center")
        self.describe_hints(ui, [area.cut_top(CONTROL, 4) for _row in range(4)])
        area.cut_top(0)
        if session.may("undo_anyone") and not session.destination.is_private:
            undo, redo = ui.caption(area, _("Everybody's edits")).columns(2, 4)
            ui.button(undo, _("Undo"), self.sending(commands.Undo(anyone=True)), "Ctrl+U")
            ui.button(redo, _("Redo"), self.sending(commands.Redo(anyone=True)), "Ctrl+R")
        ui.paragraph(area, self.status() or self._advice(), theme.TINY, theme.SOFT_INK)
        if not session.me.watching:
            self.describe_ready(ui, area.cut_bottom(48, UNIT + 52 * len(session.locals[1:])))
        describe_chat(ui, area, session)
        ui.notice_area = area.inset()

    def _advice(self) -> str:
        if reason := self.session.mirror.you.may_not.get("edit"):
            return word(rejection(reason))
        if not self.session.state.settings.keep_maze:
            return _("Click a square or drag to draw. The next race is on this maze only if somebody does.")
        return _(
            "Click a square to turn wall to floor and back, or drag to paint. Arrows and Space work too."
        )

    def _describe_cursors(self, ui: Ui, board: Board) -> None:
        me, cursors = self.session.me, self.session.mirror.cursors
        for seat in self.session.state.seats.values():
            if seat.id in cursors and seat.id != me.id:
                draw_cursor(ui, board.camera, seat, board.maze.position(cursors[seat.id]), is_named=True)
        if self._tools.cursor:
            draw_cursor(ui, board.camera, me, self._tools.cursor, is_named=False)

    def _zoom(self, camera: Camera, notches: float) -> None:
        camera.zoom(notches, self._controls.pointer)

    def _drag(self, camera: Camera, x: float, y: float, button: int) -> None:
        area = camera.area
        if button != mouse.LEFT or (self._tools.tool == "pan" and not self._sketch):
            if self._is_panning:
                camera.pan(x - self._pointer[0], y - self._pointer[1])
            self._is_panning = True
        else:
            self._tools.use_at(
                camera.square_at(max(area.x, min(area.right, x)), max(area.y, min(area.bottom, y)))
            )
        self._pointer = x, y
