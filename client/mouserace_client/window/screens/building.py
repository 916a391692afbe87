"""Patchwork's first minute, in which each player here builds in a plot of their own."""

from mouserace.protocol import commands
from mouserace.protocol.events import BuildState
from mouserace.rules.clock import SECOND
from mouserace_client import wording
from mouserace_client.language import _
from mouserace_client.play.actions import KEY_SETS, PlayerAction, Press, Steer
from mouserace_client.session.local_player import LocalPlayer
from mouserace_client.window.art.looks import look_of
from mouserace_client.window.board.board import Board
from mouserace_client.window.parts.bench import Bench
from mouserace_client.window.parts.dashboard import RED_TIME
from mouserace_client.window.parts.items import Item
from mouserace_client.window.parts.quilt import describe_growing_quilt
from mouserace_client.window.parts.ranking import Line, Ranking
from mouserace_client.window.parts.tools import Tools
from mouserace_client.window.screens.race_menu import MenuDialog
from mouserace_client.window.screens.room_screen import RoomContext, RoomScreen
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.keys import shown
from mouserace_client.window.ui.rect import Rect
from mouserace_client.window.ui.theme import CONTROL, UNIT
from mouserace_client.window.ui.widgets import Ui

TICKING_S = 5


class BuildingScreen(RoomScreen):
    """With no plot here, it shows the whole quilt to a room, as the big screen does."""

    def __init__(self, context: RoomContext) -> None:
        super().__init__(context)
        self._benches: dict[LocalPlayer, Bench] = {}
        self._ranking = Ranking()
        self._left = 0
        """The time that is left."""

    def enter(self) -> None:
        self.services.sound.play("go")

    def act(self, action: PlayerAction, now: int) -> bool:
        bench = self._benches.get(self.session.locals[action.player])
        is_letting_go = not action.is_held if isinstance(action, Steer) else action.button == "release"
        if isinstance(action, Press) and action.button == "menu":
            self._open_menu()
        elif bench and (is_letting_go or action.player or not self.context.controls.focused()):
            bench.act(action, now)
        else:
            return False
        return True

    def update(self, now: int) -> None:
        session, board, building = self.session, self.scene.board, self.session.state.building
        if not (building and board):
            return
        before, self._left = self._left, max(0, building.ends_at - now - session.player.clock.offset)
        if self._left // SECOND < before // SECOND <= TICKING_S:
            self.services.sound.play("tick")
        self._benches = {local: bench for local in session.locals if (bench := self._bench_of(local, board))}
        for bench in self._benches.values():
            bench.update(now)
        self.scene.update(now)
        board.pieces.follow(None)
        board.camera.reset_zoom()

    def describe(self, ui: Ui) -> None:
        board, building = self.scene.board, self.session.state.building
        if not (building and board):
            ui.progress(ui.whole, _("Making the maze…"))
            return
        area = ui.whole.inset(UNIT + 2)
        if not self._benches:
            self._describe_for_watchers(ui, area, board, building)
        elif len(self._benches) <= 2:
            self._describe_column(
                ui,
                area.cut_right(area.width * (0.36 if len(self._benches) == 1 else 0.24), 12),
                board,
                building,
            )
        else:
            self._describe_strip(ui, area.cut_top(area.height * 0.22), board, building)
        for (local, bench), place in zip(
            self._benches.items(), area.columns(len(self._benches) or 1), strict=False
        ):
            bench.describe(ui, place, board, self._keys_of(local))
        ui.shortcut("Esc", self._open_menu)
        ui.shortcut("Ctrl+Y", self.sending(commands.Redo(), self._benches))
        ui.animate(self._left % SECOND / SECOND + 0.01 if self._left else 1)

    def _bench_of(self, local: LocalPlayer, board: Board) -> Bench | None:
        plot, bench = local.mirror.plot, self._benches.get(local)
        if plot is None or local.mirror.edition != self.session.mirror.edition:
            return None
        if bench and (bench.plot.corner, bench.plot.hand) == (plot.corner, plot.hand):
            return bench
        return Bench(self.session, self.context.controls, Tools(self.session, self.scene, local), plot, board)

    def _describe_column(self, ui: Ui, area: Rect, board: Board, building: BuildState) -> None:
        self._describe_clock(ui, area.cut_top(104), building)
        ui.button(area.cut_bottom(CONTROL), _("Menu"), self._open_menu, "Esc")
        self._describe_advice(ui, area.cut_top(84 if area.width > 300 else 128))
        describe_growing_quilt(ui, area.inset(0, 4), self.session, board, building)
        ui.notice_area = area

    def _describe_strip(self, ui: Ui, area: Rect, board: Board, building: BuildState) -> None:
        self._describe_clock(ui, area.cut_left(240, 16), building)
        ui.button(area.cut_right(100).cut_top(CONTROL), _("Menu"), self._open_menu, "Esc")
        describe_growing_quilt(ui, area.cut_right(area.height * 1.5), self.session, board, building)
        self._describe_advice(ui, area)
        ui.notice_area = area

    def _describe_for_watchers(self, ui: Ui, area: Rect, board: Board, building: BuildState) -> None:
        session, seats = self.session, self.session.state.seats
        makers = [seats[seat] for plot in building.plots for seat in plot.makers if seat in seats]
        spare = area.width - area.height * (board.maze.cols + 1.4) / (board.maze.rows + 1.4) - UNIT
        side = area.cut_right(max(spare, 300 if len(makers) <= 16 else 400))
        self._describe_clock(ui, side.cut_top(120), building)
        if not session.me.watching:
            ui.button(side.cut_bottom(CONTROL), _("Menu"), self._open_menu, "Esc")
            ui.paragraph(side, _("You have no plot this time. The next round has one for you."))
        lines = [
            Line(seat.id, look_of(seat), seat.name, is_ticked=seat.ready and not seat.bot) for seat in makers
        ]
        self._ranking.describe_all(ui, side, lines, 64)
        describe_growing_quilt(ui, area.inset(0, 4), session, board, building)

    def _describe_clock(self, ui: Ui, rect: Rect, building: BuildState) -> None:
        seats = self.session.state.seats
        people = [
            seats[seat]
            for plot in building.plots
            for seat in plot.makers
            if seat in seats and not seats[seat].bot
        ]
        caption = _("Build your plot!") if self._benches else _("Everybody is building")
        if done := sum(seat.ready for seat in people):
            caption = _("{done} of {all} done").format(done=done, all=len(people))
        ui.box(rect, theme.BARN if self._left <= RED_TIME else theme.INK, 14)
        rect = rect.inset(UNIT, 6)
        ui.text(rect.cut_bottom(28, 0), caption, theme.LARGE, theme.CREAM, bold=True, align="center")
        ui.text(rect, wording.race_time(self._left, decimals=0), 60, theme.WHITE, bold=True, align="center")

    def _describe_advice(self, ui: Ui, area: Rect) -> None:
        if all(plot.is_sound for local in self._benches if (plot := local.mirror.plot)):
            aim = _("Make the way long and tricky. Your plot scores for the time that the others lose in it.")
            ui.paragraph(area, aim, theme.BODY)
        else:
            ui.paragraph(
                area, _("Until you mend it, the last plot that worked is raced."), theme.BODY, theme.BARN
            )

    def _keys_of(self, local: LocalPlayer) -> str:
        device = local.device or KEY_SETS[0]
        if device not in KEY_SETS:
            return _("A: draw · X: next tool · B: undo")
        keys = " ".join(self.keyboard.steering_keys(KEY_SETS.index(device)))
        return _("{keys}: move · {key}: draw or pick").format(
            keys=keys, key=shown(self.keyboard.button_of(device) or "")
        )

    def _menu(self) -> list[list[Item]]:
        routes = self.routes
        return [
            [
                Item(_("Settings"), routes.dialogs.open_settings, "F2"),
                Item(_("Help"), routes.dialogs.open_help, "F1"),
            ],
            [
                Item(_("Full screen"), self.services.full_screen.toggle, "F11"),
                Item(_("Leave"), routes.leave_room),
            ],
        ]

    def _open_menu(self) -> None:
        MenuDialog(self.overlays, self._menu).open()
