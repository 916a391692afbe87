"""One player's place in Patchwork's building phase: their plot, and under it their tools."""

from functools import partial
from math import ceil, pi

from mouserace.mazes.maze import Direction
from mouserace.protocol import commands
from mouserace.protocol.events import PlotState, SeatState
from mouserace_client.language import _
from mouserace_client.play.actions import PlayerAction, Steer
from mouserace_client.session.session import Session
from mouserace_client.window.art import icons
from mouserace_client.window.art.looks import look_of
from mouserace_client.window.board.board import Board
from mouserace_client.window.board.camera import Camera
from mouserace_client.window.parts.drawing import (
    FRAME_S,
    describe_tool,
    describe_verdict,
    draw_cursor,
    mark_trouble,
    picture_of,
    tool_name,
)
from mouserace_client.window.parts.roster import cut_face
from mouserace_client.window.parts.tools import Position, Tools
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.controls import Control, Controls
from mouserace_client.window.ui.rect import Rect
from mouserace_client.window.ui.widgets import Style, Ui

NARROWEST_TOOL = 48


class Bench:
    """The cursor walks down out of the plot and into the tray, so directions and one button do it all."""

    def __init__(
        self, session: Session, controls: Controls, tools: Tools, plot: PlotState, board: Board
    ) -> None:
        self.tools = tools
        self.plot = plot
        self._session = session
        self._controls = controls
        self._player = tools.player
        self._board = board
        self._camera = Camera(board.maze.rows, board.maze.cols)
        self._corner = top, left = board.maze.position(plot.corner)
        self._middle = top + plot.side // 2, left + plot.side // 2
        self._choices = ["hedge", "dig", *["eraser"] * bool(plot.hand), *dict.fromkeys(plot.hand)]
        self._tray = [*self._choices, "undo", "done"]
        self._across = len(self._tray)
        """How many buttons a row of the tray holds."""
        self._in_tray: int | None = None
        """Which of the tray's buttons the cursor is on, if it has left the plot."""
        self._pointer = controls.pointer
        self._is_button_down = False
        tools.tool, tools.cursor = "hedge", self._middle

    def act(self, action: PlayerAction, now: int) -> None:
        tools = self.tools
        if isinstance(action, Steer):
            tools.hold(action, now)
            if action.is_held:
                self._step(action.direction, may_leave=True)
        elif action.button == "confirm" and self._in_tray is not None:
            self._use(self._tray[self._in_tray])
        elif action.button == "confirm":
            self._is_button_down = True
            tools.use_at(tools.cursor or self._middle)
        elif action.button == "release":
            self._is_button_down = False
            tools.end_stroke()
        elif action.button == "sniff":
            self._use(self._choices[(self._choices.index(tools.tool) + 1) % len(self._choices)])
        elif action.button == "back":
            self._use("undo")

    def update(self, now: int) -> None:
        controls = self._controls
        if not (controls.pressed or self._is_button_down):
            self.tools.end_stroke()
            if controls.pointer != self._pointer and self._camera.area.contains(*controls.pointer):
                self.tools.cursor, self._in_tray = self._camera.square_at(*controls.pointer), None
        self._pointer = controls.pointer
        if (direction := self.tools.repeat(now)) is not None:
            self._step(direction, may_leave=False)
        self.tools.update(now)

    def describe(self, ui: Ui, area: Rect, board: Board, advice: str) -> None:
        """`advice` says which keys are this player's."""
        if (me := self._player.mirror.me) is None:
            return
        is_wide = area.width >= 400
        inside = ui.card(area, 8)
        ui.box(area, look_of(me).fur, 16, outline=4)
        heading = inside.cut_top(40 if is_wide else 26, 4)
        verdict = heading.cut_right(250) if is_wide else inside.cut_top(28, 4)
        describe_verdict(ui, verdict, self._player.mirror.you.verdict)
        cut_face(ui, heading, look_of(me))
        ui.text(heading, me.name, theme.LARGE if is_wide else theme.BODY, bold=True)
        ui.text(inside.cut_bottom(16, 4), advice, theme.TINY, theme.SOFT_INK, align="center")
        self._describe_tray(ui, inside, me)
        self._describe_plot(ui, inside, board, me)
        if self._player.brush.has_unsent or self.tools.held is not None:
            ui.animate(FRAME_S)

    def _describe_plot(self, ui: Ui, area: Rect, board: Board, me: SeatState) -> None:
        camera, mirror, plot, (top, left) = self._camera, self._player.mirror, self.plot, self._corner
        camera.close_in(area.inset(4), ui.scale, top - 1, left - 1, plot.side + 2)
        board.draw_close_up(ui, camera)
        ui.layer()
        own = camera.area.inset(camera.size)
        for cut in (
            Rect.cut_top,
            Rect.cut_bottom,
            Rect.cut_left,
            Rect.cut_right,
        ):  # the fixed hedge is dimmed
            strip = camera.area.inset(0, camera.size * (cut in (Rect.cut_left, Rect.cut_right)))
            ui.box(cut(strip, camera.size), theme.faded(theme.NIGHT, 0.45), 0)
        ui.box(own.inset(-3), look_of(me).fur, 6, outline=3)
        self._draw_door(ui, board.maze.position(plot.way_in), _("In"), is_way_in=True)
        self._draw_door(ui, board.maze.position(plot.way_out), _("Out"), is_way_in=False)
        if mirror.you.trouble is not None:
            mark_trouble(ui, camera, board.maze.position(mirror.you.trouble))
        for seat, square in mirror.cursors.items():
            if (
                seat in plot.makers
                and seat != me.id
                and own.contains(*camera.point(*board.maze.position(square)))
            ):
                draw_cursor(ui, camera, self._session.state.seats.get(seat, me), board.maze.position(square))
        if self.tools.cursor and self._in_tray is None:
            draw_cursor(ui, camera, me, self.tools.cursor, picture_of(self.tools.tool, self.tools))
        ui.add(Control(camera.area, "plot", drag=self._drag))

    def _draw_door(self, ui: Ui, door: Position, name: str, *, is_way_in: bool) -> None:
        camera, (row, col), (top, left) = self._camera, door, self._corner
        outward = 0 if row < top else 3 if col < left else 2 if row >= top + self.plot.side else 1
        (x, y), size, colour = camera.point(row, col), camera.size, theme.POND if is_way_in else theme.BARN
        ui.box(Rect(x, y, 0, 0).inset(-size / 2), colour, 5)
        ui.picture((icons.arrow, theme.WHITE), x, y, size * 0.85, angle=(outward + 2 * is_way_in) * pi / 2)
        words = theme.BODY if size > 30 else theme.TINY
        width, height, (middle_x, middle_y) = (
            ui.width_of(name, words, bold=True) + 12,
            words + 6,
            camera.area.centre,
        )
        if outward % 2:  # the name stands on the hedge beside the door
            y += (size + height + 4) / 2 * (1 if y < middle_y else -1)
        else:
            x += (size + width + 4) / 2 * (1 if x < middle_x else -1)
        label = Rect(x, y, 0, 0).centred(width, height)
        ui.box(label, colour, 8)
        ui.text(label, name, words, theme.WHITE, bold=True, align="center")

    def _describe_tray(self, ui: Ui, area: Rect, me: SeatState) -> None:
        """Cut from the bottom of `area`."""
        count, is_first = len(self._tray), self._player is self._session.player
        rows = 1 if area.width >= count * NARROWEST_TOOL else 2
        strips = [area.cut_bottom(76 if area.height > 400 else 52, 6) for _row in range(rows)]
        self._across = ceil(count / rows)
        places = [place for strip in reversed(strips) for place in strip.columns(self._across, 4)]
        for number, (tool, place) in enumerate(zip(self._tray, places, strict=False)):
            key = {"undo": "Ctrl+Z", "done": "Enter"}.get(tool, str(number + 1)) if is_first else None
            is_lit = me.ready if tool == "done" else tool == self.tools.tool
            style: Style = "plain" if not is_lit else "go" if tool == "done" else "primary"
            left = self._player.mirror.you.hand.count(tool) if tool in self.plot.hand else None
            control = Control(place, tool_name(tool), partial(self._use, tool), key)
            describe_tool(ui, control, picture_of(tool, self.tools), style, left=left)
            if number == self._in_tray:
                ui.box(place.inset(-4), theme.INK, 14, outline=6)
                ui.box(place.inset(-2.5), look_of(me).fur, 13, outline=3)

    def _use(self, tool: str) -> None:
        self.tools.end_stroke()
        self._controls.focus_on(None)
        if tool == "undo":
            self._player.send(commands.Undo())
        elif tool == "done":
            self._player.send(commands.Ready(not (self._player.mirror.me and self._player.mirror.me.ready)))
        else:
            self.tools.choose(tool)
            self._in_tray = None

    def _step(self, direction: Direction, *, may_leave: bool) -> None:
        """A held direction stops at the edge of the plot."""
        if self._in_tray is None:
            is_at_edge = not self.tools.step(direction, self._middle)
            if is_at_edge and direction == Direction.DOWN and may_leave and not self.tools.is_drawing:
                self._in_tray = self._tray.index(self.tools.tool)
        elif direction == Direction.UP:
            self._in_tray = None if self._in_tray < self._across else self._in_tray - self._across
        elif direction == Direction.DOWN:
            if self._in_tray < self._across < len(self._tray):
                self._in_tray = min(self._in_tray + self._across, len(self._tray) - 1)
        else:
            self._in_tray = (self._in_tray + (1 if direction == Direction.RIGHT else -1)) % len(self._tray)

    def _drag(self, x: float, y: float, button: int) -> None:
        self._in_tray = None
        self.tools.use_at(self._camera.square_at(x, y))
