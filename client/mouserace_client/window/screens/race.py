"""The race. The maze takes the screen, with the clock, our own players and the standings beside it."""

from functools import partial

from mouserace.mazes.pieces import keys_of
from mouserace.protocol import commands
from mouserace.protocol.events import Event, Happened, RaceState, Said
from mouserace.rules.clock import COUNTDOWN
from mouserace.rules.settings import RACING
from mouserace.text import plain
from mouserace_client import wording
from mouserace_client.clock import local_seconds
from mouserace_client.language import _
from mouserace_client.play.actions import KEY_SETS, PlayerAction, Steer
from mouserace_client.session.local_player import LocalPlayer
from mouserace_client.window.art import icons
from mouserace_client.window.board.board import Board
from mouserace_client.window.board.camera import Camera
from mouserace_client.window.board.countdown import draw_countdown
from mouserace_client.window.parts.chat import describe_chat, has_chat
from mouserace_client.window.parts.dashboard import Locks, describe_clock, describe_own
from mouserace_client.window.parts.games import describe_briefing
from mouserace_client.window.parts.items import Item, add_shortcuts
from mouserace_client.window.parts.moments import Moments
from mouserace_client.window.parts.pieces import describe_legend
from mouserace_client.window.parts.ranking import Ranking, racing_lines
from mouserace_client.window.screens.race_menu import MenuDialog, RaceMenu
from mouserace_client.window.screens.room_screen import RoomContext, RoomScreen
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.controls import Control
from mouserace_client.window.ui.rect import Rect
from mouserace_client.window.ui.theme import CONTROL, UNIT
from mouserace_client.window.ui.widgets import Ui

LINGER_S = 1.1
"""How long the race stays on screen after the last mouse gets home."""
COLUMN = 228
CHAT_SHOWN_S = 6


class RaceScreen(RoomScreen):
    """`act` and `update` drive the local mice through `Driving`; `describe` draws the scene."""

    def __init__(self, context: RoomContext) -> None:
        super().__init__(context)
        self.ranking = Ranking()
        self.menu = RaceMenu(self, self._open_chat)
        self._race: str | None = None
        self._driving = context.driving
        self._moments = Moments(context.services.sound)
        self._now = 0
        self._has_paused_itself = False
        self._pointer: tuple[float, float] | None = None
        self._said: tuple[Said | None, float] = next(reversed(self.session.mirror.chat), None), -CHAT_SHOWN_S

    @property
    def is_lingering(self) -> bool:
        return self.session.state.phase == "results" and self.scene.seconds_since_arrival < LINGER_S

    def enter(self) -> None:
        self.session.observers.append(self._take_happenings)

    def leave(self) -> None:
        self.session.observers.remove(self._take_happenings)

    def act(self, action: PlayerAction, now: int) -> bool:
        session, player, race_input = self.session, self.session.locals[action.player], self._driving.input
        if isinstance(action, Steer):
            if race_input and session.racing:
                race_input.steer(action, now)
                if action.is_held:
                    self.scene.touches.push_again(player.mirror.seat)
            return bool(session.racing)
        is_racing = player in session.racing
        if action.button == "menu":
            self._open_menu()
        elif action.button == "sniff" and is_racing and session.may("sniff"):
            player.send(commands.Sniff())
        elif action.button == "confirm" and is_racing and race_input and not self.context.controls.focus:
            race_input.use_trick(player, now)
        else:
            return False
        return True

    def update(self, now: int) -> None:
        session, race, self._now = self.session, self.session.state.race, now
        self._driving.drive(now)
        if race is None or session.state.phase == "preparing":
            return
        if session.race_key != self._race:
            self._race, self._moments = session.race_key, Moments(self.services.sound)
        if (said := next(reversed(session.mirror.chat), None)) is not self._said[0]:
            self._said = said, local_seconds()
        self._pause_behind_dialogs(race)
        self._moments.follow_clock(race, session.player.race_time(now))
        self._feel_pieces()
        self.scene.update(now)

    def describe(self, ui: Ui) -> None:
        session, race, board = self.session, self.session.state.race, self.scene.board
        if race is None or board is None or session.state.phase == "preparing":
            ui.progress(ui.whole, _("Making the maze…") if race is None else _("Waiting for everyone…"))
            ui.button(Rect(2 * UNIT, 2 * UNIT, 124, CONTROL + 4), _("Leave"), self.routes.leave_room, "Esc")
            return
        ui.backdrop = board.backdrop
        self.describe_race(ui, race, board, session.player.race_time(self._now))
        add_shortcuts(ui, (item for column in self.menu.columns() for item in column))

    def describe_race(self, ui: Ui, race: RaceState, board: Board, time: int) -> None:
        """Where the maze leaves room for two columns, the standings get one of their own."""
        area, maze = ui.whole.inset(UNIT), board.maze
        has_room = area.width - area.height * (maze.cols + 1.4) / (maze.rows + 1.4) >= 2 * (COLUMN + UNIT)
        right = area.cut_right(COLUMN)
        left = area.cut_left(COLUMN) if has_room else right
        self.describe_maze(ui, area, race, board, time)
        self._describe_icons(ui, left.cut_bottom(44))
        describe_clock(ui, left, race, self.session.state.cup, time, recipe=self.session.mirror.recipe)
        share = left.height / len(self.session.locals)
        for local in self.session.locals:
            if racer := race.racers.get(local.mirror.seat):
                place, key = (
                    racer.place or self.session.mirror.places.get(local.mirror.seat),
                    self._key_of(local),
                )
                card = left.inset().cut_top(share)
                locks = Locks(board.pieces.locks, keys_of(local.pose or 0))
                left.cut_top(describe_own(ui, card, race, racer, self._moments, locks, place=place, key=key))
        ui.notice_area = left.inset()
        if ui.controls.wanted == _("Say something") or ui.controls.typing:
            describe_chat(ui, ui.card(left.cut_bottom(140), UNIT), self.session)
        elif left.height > 100 and (status := self._status(time)):
            box = left.cut_bottom(ui.height_of(status, left.width - 20, theme.SMALL) + 16)
            ui.box(box, theme.WHEAT)
            ui.paragraph(box.inset(10, UNIT), status, theme.SMALL)
        describe_legend(ui, left, race.pieces, time, kept=0 if has_room or len(race.racers) == 1 else 130)
        if len(race.racers) > 1:
            self.ranking.describe_top(ui, right, racing_lines(self.session))

    def describe_maze(self, ui: Ui, area: Rect, race: RaceState, board: Board, time: int) -> None:
        if self.menu.is_paused:
            ui.box(area, theme.HEDGE, 16)
            ui.disc(area.centre[0], area.centre[1] - 92, 44, theme.PAPER)
            ui.picture((icons.pause,), area.centre[0], area.centre[1] - 92, 56)
            ui.text(area, _("Paused"), theme.HUGE, theme.WHITE, bold=True, align="center")
            ui.text(area.moved(0, 52), _("The clock has stopped."), theme.BODY, theme.CREAM, align="center")
            return
        ui.animate()
        if time < -COUNTDOWN:
            describe_briefing(ui, area, race, self.session.state.cup)
            return
        camera, figures = board.camera, self.scene.draw_race(ui, area)
        own = [figure for figure in figures if figure.is_own]
        ui.layer(area)
        self.scene.touches.draw_wanted_keys(ui, board)
        self._moments.draw(ui, camera, figures, race, time)
        ui.layer()
        ui.add(Control(area, scroll=camera.zoom, drag=None if own else partial(self._pan, camera)))
        if not ui.controls.pressed:
            self._pointer = None
        draw_countdown(ui, board, own, time)

    def _feel_pieces(self) -> None:
        touches, race_input = self.scene.touches, self._driving.input
        for local in self.session.locals:
            if race_input and (maze := local.mirror.ground) and local.pose is not None:
                way = race_input.facing(local) if local.may_move(self._now) else None
                touches.face(local.mirror.seat, maze, local.pose, way if local.mirror.is_racing else None)
        for tune in touches.take_tunes():
            self.services.sound.play(tune)

    def _describe_icons(self, ui: Ui, row: Rect) -> None:
        (sniff, *_hints), pause = self.hint_items(may_sniff=bool(self.session.racing)), self.menu.pause()
        menu = Item(_("Menu"), self._open_menu, "Esc")
        icon_of = {
            menu: icons.menu,
            pause: icons.play if self.menu.is_paused else icons.pause,
            sniff: icons.nose,
        }
        for item, icon in icon_of.items():
            if item.action:
                ui.icon_button(row.cut_left(48), (icon,), *item)
        if (end := self.menu.end()).key == "Enter" and end.action and not self.session.racing:
            ui.button(row, *end)

    def _key_of(self, local: LocalPlayer) -> str:
        """A gamepad's main button is A."""
        return self.keyboard.button_of(local.device or KEY_SETS[0]) or "A"

    def _open_menu(self) -> None:
        MenuDialog(self.overlays, self.menu.columns).open()

    def _open_chat(self) -> None:
        self.context.controls.wanted = _("Say something")

    def _take_happenings(self, local: LocalPlayer, message: list[Event]) -> None:
        """Each link here brings its own mouse's, and the first also brings the rivals'."""
        session = self.session
        others = session.seats - {local.mirror.seat} if local is session.player else None
        happenings = [
            event
            for event in message
            if isinstance(event, Happened)
            and (event.seat == local.mirror.seat if others is None else event.seat not in others)
        ]
        if happenings:
            self._moments.take(happenings, session.seats & session.mirror.racers.keys())

    def _pan(self, camera: Camera, x: float, y: float, button: int) -> None:
        if self._pointer:
            camera.pan(x - self._pointer[0], y - self._pointer[1])
        self._pointer = x, y

    def _status(self, time: int) -> str:
        session = self.session
        statuses = (local.mirror.you.status for local in (*session.racing, session.player))
        status = wording.said(next(filter(None, statuses), None), time)
        if time < 0 and session.racing:
            return self._advice(status)
        said, since = self._said
        if said and has_chat(session) and local_seconds() - since < CHAT_SHOWN_S and not status:
            return f"{plain(said.name)}: {plain(said.text)[:80]}"
        return status or self.solving_status()

    def _advice(self, aim: str) -> str:
        """During the countdown."""
        session = self.session
        if session.racing[1:] or session.player.device not in (None, *KEY_SETS):
            return aim
        if dare := session.state.dare:
            return wording.dare(dare).sentence
        if session.records.ghost:
            return _("The pale mouse is your best run on this maze. Beat it!")
        first, second = ("".join(self.keyboard.steering_keys(key_set)) for key_set in (0, 1))
        return " ".join([aim, _("Steer with {first} or {second}.").format(first=first, second=second)])

    def _pause_behind_dialogs(self, race: RaceState) -> None:
        session, is_covered = self.session, bool(self.overlays.dialogs)
        if session.state.phase not in RACING or is_covered == self._has_paused_itself:
            return
        if not is_covered or (session.is_alone and race.clock.since is not None):
            self._has_paused_itself = is_covered
            session.send(commands.Pause(is_covered))
