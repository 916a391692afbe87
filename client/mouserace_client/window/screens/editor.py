"""Drawing on the room's maze, together."""

from functools import partial

from mouserace.files.questions import missing_ends
from mouserace.files.reading import Reading
from mouserace.mazes.pieces import MAX_SIDE_WITH_PIECES, PIECES
from mouserace.protocol import commands
from mouserace_client.language import _, word
from mouserace_client.play.actions import KEY_SETS, PlayerAction
from mouserace_client.refusals import rejection
from mouserace_client.window.art.tools import tool_picture
from mouserace_client.window.board.board import Board
from mouserace_client.window.dialogs.new_maze import NewMazeDialog
from mouserace_client.window.parts.chat import describe_chat
from mouserace_client.window.parts.drawing import (
    FRAME_S,
    describe_tool,
    describe_verdict,
    draw_cursor,
    mark_trouble,
    picture_of,
    tool_name,
)
from mouserace_client.window.parts.editor_input import EditorInput
from mouserace_client.window.parts.fields import zoom_buttons
from mouserace_client.window.parts.items import Item, add_shortcuts
from mouserace_client.window.parts.tools import Tools
from mouserace_client.window.parts.unsettled import Sketch, describe_question
from mouserace_client.window.screens.race_menu import MenuDialog
from mouserace_client.window.screens.room_screen import RoomContext, RoomScreen
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.controls import Control
from mouserace_client.window.ui.rect import Rect
from mouserace_client.window.ui.theme import CONTROL, UNIT
from mouserace_client.window.ui.widgets import Ui

_TRAY = (("dig", "hedge", "eraser"), ("start", "granary", "move"), "abc", "ABC", ">~1", "*@")
_KEYS = dict(zip((*_TRAY[0], *_TRAY[1], *_TRAY[4]), "123456789", strict=True))


class EditorScreen(RoomScreen):
    """The first player at this machine draws. Any others can only get ready."""

    def __init__(self, context: RoomContext) -> None:
        super().__init__(context)
        self._tools = Tools(self.session, self.scene, self.session.player)
        self._input = EditorInput(self._tools, context.controls, lambda: self._sketch or self._board())
        self._sketch: Sketch | None = None

    def enter(self) -> None:
        if self.scene.board:
            self.scene.board.markings.clear()  # of a test run's paw prints

    def leave(self) -> None:
        self._tools.put_away()

    def take_key(self, chord: str) -> bool:
        """Space draws, even where it would otherwise add a player."""
        return chord == "Space" and self._input.press()

    def release_key(self, name: str) -> None:
        if name == "Space":
            self._input.release()

    def act(self, action: PlayerAction, now: int) -> bool:
        if action == (0, "menu"):
            self._open_more()
            return True
        return super().act(action, now) if action.player else self._input.act(action, now)

    def update(self, now: int) -> None:
        reading = self.session.pages.unsettled
        if not (reading and self._sketch and self._sketch.squares is reading.squares):
            self._sketch = Sketch(reading) if reading else None
        if (self._tools.tool in PIECES and not self._has_room_for_pieces()) or (
            reading and self._tools.tool == "move"
        ):
            self._tools.choose("dig")
        self._input.update(now)
        self._tools.update(now)
        self.scene.update(now)

    def describe(self, ui: Ui) -> None:
        session, board = self.session, self._board()
        area = ui.whole.inset(UNIT + 2)
        if session.player.brush.has_unsent or self._tools.held is not None:
            ui.animate(FRAME_S)
        if self._sketch and session.pages.unsettled:
            self._describe_unsettled(ui, area, self._sketch, session.pages.unsettled)
            return
        left, right = area.cut_left(200, 12), area.cut_right(196, 12)
        if board:
            self.scene.draw_on_show(ui, area, has_grid=True)
            self._describe_marks(ui, board)
            ui.layer()
            ui.add(self._input.control(area, board.camera))
        elif session.state.making_maze or session.may("open_the_editor"):
            ui.progress(area, _("Making the maze…"))
        else:
            ui.text(area, _("No maze is on show."), theme.BODY, theme.SOFT_INK, align="center")
        self._describe_tools(ui, left)
        self._describe_side(ui, right, board)
        add_shortcuts(ui, (item for column in self._more() for item in column))

    def _board(self) -> Board | None:
        """None while there is no maze to draw on."""
        state = self.session.state
        is_on_show = (state.settings.keep_maze and not state.settings.fog) or self.session.may(
            "open_the_editor"
        )
        return self.scene.board if is_on_show and self.session.mirror.maze and not state.making_maze else None

    def _has_room_for_pieces(self) -> bool:
        maze = self.session.mirror.maze
        return maze is None or max(maze.rows, maze.cols) <= MAX_SIDE_WITH_PIECES

    def _describe_unsettled(self, ui: Ui, area: Rect, sketch: Sketch, reading: Reading) -> None:
        describe_question(ui, area.cut_top(72, 12), reading)
        left = area.cut_left(178, 12)
        ui.button(
            left.cut_bottom(CONTROL, 4), _("Cancel"), partial(self.session.pages.ask_for_ends, None), "Esc"
        )
        zoom_buttons(ui, left.cut_bottom(CONTROL, 4), self._input.zoom)
        ui.button(left.cut_bottom(CONTROL, 4), _("Whole maze"), sketch.camera.reset_zoom, "0")
        sketch.draw(ui, area, reading)
        if self._tools.cursor:
            draw_cursor(ui, sketch.camera, self.session.me, self._tools.cursor, missing_ends(reading)[0])
        ui.layer()
        ui.add(self._input.control(area, sketch.camera))
        ui.notice_area = left

    def _describe_tools(self, ui: Ui, area: Rect) -> None:
        session, tools = self.session, self._tools
        ui.button(area.cut_top(CONTROL + 4, 12), _("Lobby"), session.pages.close_editor, "Esc")
        for number, row in enumerate(_TRAY):
            places = area.cut_top(70, 14 if number == 1 else 4).columns(3, 4)
            for tool, place in zip(row, places, strict=False):
                is_usable = session.may("edit") and (tool not in PIECES or self._has_room_for_pieces())
                choose = partial(self._input.choose, tool) if is_usable or tool == "move" else None
                control = Control(place, tool_name(tool), choose, _KEYS.get(tool))
                describe_tool(
                    ui, control, picture_of(tool, tools), "primary" if tool == tools.tool else "plain"
                )
        may_undo = session.may("edit") and not session.player.is_down
        undo, redo = area.cut_bottom(64).columns(2, 4)
        describe_tool(ui, Control(undo, _("Undo"), self.sending(commands.Undo(), may_undo), "Ctrl+Z"), "undo")
        describe_tool(ui, Control(redo, _("Redo"), self.sending(commands.Redo(), may_undo), "Ctrl+Y"), "redo")
        ui.shortcut("Ctrl+Shift+Z", self.sending(commands.Redo(), may_undo))

    def _describe_side(self, ui: Ui, area: Rect, board: Board | None) -> None:
        session = self.session
        describe_verdict(ui, area.cut_top(56), session.mirror.you.verdict if board else None)
        new = session.if_may("edit", lambda: NewMazeDialog(self.overlays, session).open())
        ui.button(area.cut_top(CONTROL, 4), _("New maze"), new, "Ctrl+N")
        ui.button(area.cut_top(CONTROL, 4), _("My mazes"), session.pages.open_shelf, "Ctrl+M")
        ui.button(area.cut_top(CONTROL, 12), _("More"), self._open_more, "O")
        ui.paragraph(area, self.status() or self._advice(), theme.TINY, theme.SOFT_INK)
        may_try = session.may("lead") and not (session.state.cup.is_under_way or session.me.watching)
        is_trying_main = may_try and session.is_one_person
        if may_try:
            key = "Enter" if is_trying_main else "Ctrl+Enter"
            control = Control(area.cut_bottom(64), _("Try it"), self._try if board else None, key)
            inside = ui.face(control, "primary" if is_trying_main else "plain").inset(12, 0)
            ui.picture((tool_picture, "try"), *inside.cut_left(40).centre, 40)
            ui.main_key(inside, control)
            ui.text(inside, control.label, theme.LARGE, bold=True)
        if not (session.me.watching or is_trying_main):
            self.describe_ready(ui, area.cut_bottom(48, UNIT + 52 * len(session.locals[1:])))
        describe_chat(ui, area, session)
        ui.notice_area = area.inset()

    def _more(self) -> list[list[Item]]:
        """What is one level down. Its keys work without opening it."""
        session, board, dialogs = self.session, self._board(), self.routes.dialogs
        others = [
            Item(_("Open"), session.if_may("edit", dialogs.open_file), "Ctrl+O"),
            Item(_("Save"), dialogs.save_file if board else None, "Ctrl+S"),
            Item(_("Help"), dialogs.open_help, "F1"),
        ]
        view = [
            Item(_("Zoom in"), partial(self._input.zoom, 1) if board else None, "+"),
            Item(_("Zoom out"), partial(self._input.zoom, -1) if board else None, "-"),
            Item(_("Whole maze"), board.camera.reset_zoom if board else None, "0"),
        ]
        history = [
            Item(_("Undo anybody's"), self.sending(commands.Undo(anyone=True)), "Ctrl+U"),
            Item(_("Redo anybody's"), self.sending(commands.Redo(anyone=True)), "Ctrl+R"),
        ]
        has_history = session.may("undo_anyone") and not session.destination.is_private
        return [others, view, self.hint_items(), *[history] * has_history]

    def _open_more(self) -> None:
        MenuDialog(self.overlays, self._more).open()

    def _advice(self) -> str:
        session = self.session
        if reason := session.mirror.you.may_not.get("edit"):
            return word(rejection(reason))
        if session.player.device not in (None, *KEY_SETS):
            return _("A draws. X goes to the tools and buttons, and back.")
        if not self._has_room_for_pieces():
            return _("Pieces: up to {most} squares a side").format(most=MAX_SIDE_WITH_PIECES)
        if not session.state.settings.keep_maze:
            return _("The next race is on this maze only if somebody draws on it.")
        return _("Pick a tool, then click or drag. Arrows and Space work too.")

    def _describe_marks(self, ui: Ui, board: Board) -> None:
        me, mirror, tools = self.session.me, self.session.mirror, self._tools
        if mirror.you.trouble is not None:
            mark_trouble(ui, board.camera, board.maze.position(mirror.you.trouble))
        for seat in self.session.state.seats.values():
            if seat.id in mirror.cursors and seat.id != me.id:
                draw_cursor(ui, board.camera, seat, board.maze.position(mirror.cursors[seat.id]))
        if tools.cursor:
            draw_cursor(ui, board.camera, me, tools.cursor, picture_of(tools.tool, tools))

    def _try(self) -> None:
        """As one round, and not of Patchwork, which would build over the drawing."""
        settings = self.session.settings.current
        if settings.party or settings.races > 1 or settings.rules.is_built:
            game = "race" if settings.rules.is_built else settings.game
            self.session.settings.change(party=False, races=1, game=game)
        self._tools.end_stroke()
        self.session.send(commands.Start("same"))
