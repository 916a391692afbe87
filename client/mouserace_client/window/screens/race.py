"""The race. The maze takes the screen, with the clock, our own players and the standings beside it."""

from functools import partial
from math import ceil
from time import perf_counter

from mouserace.protocol import commands
from mouserace.protocol.events import RacerState, RaceState, Said
from mouserace.rules import permissions
from mouserace.rules.clock import COUNTDOWN, SECOND, RaceClock
from mouserace.rules.phases import RACING
from mouserace.text import plain
from mouserace_client import wording
from mouserace_client.language import _
from mouserace_client.play.actions import KEY_SETS, PlayerAction, Steer
from mouserace_client.play.race_input import RaceInput
from mouserace_client.session.local_player import LocalPlayer
from mouserace_client.window.art import icons, things
from mouserace_client.window.board.board import Board
from mouserace_client.window.board.camera import Camera
from mouserace_client.window.board.countdown import draw_countdown
from mouserace_client.window.dialogs.menu import MenuDialog
from mouserace_client.window.parts.chat import describe_chat, has_chat
from mouserace_client.window.parts.dashboard import describe_clock, describe_own
from mouserace_client.window.parts.games import describe_briefing
from mouserace_client.window.parts.items import Item, add_shortcuts
from mouserace_client.window.parts.moments import Moments
from mouserace_client.window.parts.ranking import Ranking, racing_lines
from mouserace_client.window.screens.race_menu import RaceMenu
from mouserace_client.window.screens.room_screen import RoomContext, RoomScreen
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.controls import Control
from mouserace_client.window.ui.rect import Rect
from mouserace_client.window.ui.theme import CONTROL, UNIT
from mouserace_client.window.ui.widgets import Ui

LINGER_S = 1.1
"""How long an arrival is savoured before the results come up."""
COLUMN = 228
CHAT_SHOWN_S = 6


class RaceScreen(RoomScreen):
    """`act` and `update` drive the local mice through a `RaceInput`; `describe` draws the scene."""

    def __init__(self, context: RoomContext) -> None:
        super().__init__(context)
        self.ranking = Ranking()
        self.menu = RaceMenu(self, self._open_chat)
        self._race: str | None = None
        self._clock: RaceClock | None = None
        self._input: RaceInput | None = None
        self._moments = Moments(context.sound, has_tricks=False)
        self._now = 0
        self._has_paused_itself = False
        self._pointer: tuple[float, float] | None = None
        self._said: tuple[Said | None, float] = next(reversed(self.session.mirror.chat), None), -CHAT_SHOWN_S

    @property
    def is_lingering(self) -> bool:
        return self.session.state.phase == "results" and self.scene.seconds_since_arrival < LINGER_S

    def leave(self) -> None:
        self._follow_moments()  # the results can come in the same message as the race's end

    def act(self, action: PlayerAction, now: int) -> bool:
        session, player = self.session, self.session.locals[action.player]
        if isinstance(action, Steer):
            if self._input and session.racing:
                self._input.steer(action, now)
            return bool(session.racing)
        is_racing = player in session.racing
        if action.button == "menu":
            self._open_menu()
        elif action.button == "sniff" and is_racing and session.may(permissions.sniff):
            player.send(commands.Sniff())
        elif action.button == "confirm" and is_racing and self._input and not self.context.controls.focus:
            self._input.use_trick(player, now)
        else:
            return False
        return True

    def update(self, now: int) -> None:
        session, race, self._now = self.session, self.session.state.race, now
        if race is None or session.state.phase == "preparing":
            self._input = None
            return
        if session.race_key != self._race:
            self._race, self._input = session.race_key, None
            self._moments = Moments(self.context.sound, has_tricks=session.state.settings.tricks)
        if self._input is None or race.clock != self._clock:  # a pause may have set the clock back
            self._clock = race.clock
            self._input = RaceInput(session.locals, self.context.held(), self.scene.step, now)
        if (said := next(reversed(session.mirror.chat), None)) is not self._said[0]:
            self._said = said, perf_counter()
        self._input.drive(now)
        self._pause_behind_dialogs(race)
        self._follow_moments()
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
        describe_clock(ui, left, race, self.session.state.cup, time)
        share = left.height / len(self.session.locals)
        for local in self.session.locals:
            if racer := race.racers.get(local.mirror.seat):
                place, key = (
                    racer.place or self.session.mirror.places.get(local.mirror.seat),
                    self._key_of(local),
                )
                card = left.inset().cut_top(share)
                left.cut_top(describe_own(ui, card, race, racer, self._moments, place=place, key=key))
        ui.notice_area = left.inset()
        if ui.controls.wanted == _("Say something") or ui.controls.typing:
            describe_chat(ui, ui.card(left.cut_bottom(140), UNIT), self.session)
        elif left.height > 100 and (status := self._status(race, time)):
            box = left.cut_bottom(ui.height_of(status, left.width - 20, theme.SMALL) + 16)
            ui.box(box, theme.WHEAT)
            ui.paragraph(box.inset(10, UNIT), status, theme.SMALL)
        if len(race.racers) > 1:
            self.ranking.describe_top(ui, right, racing_lines(self.session))

    def describe_maze(self, ui: Ui, area: Rect, race: RaceState, board: Board, time: int) -> None:
        if self.menu.is_paused:
            ui.box(area, theme.HEDGE, 16)
            ui.picture((things.cheese,), area.centre[0], area.centre[1] - 80, 84)
            ui.text(area, _("Paused"), theme.HUGE, theme.WHITE, bold=True, align="center")
            ui.text(area.moved(0, 52), _("The clock has stopped."), theme.BODY, theme.CREAM, align="center")
            return
        ui.animate()
        if time < -COUNTDOWN:
            describe_briefing(ui, area, self.session.state)
            return
        camera, figures = board.camera, self.scene.draw_race(ui, area)
        own = [figure for figure in figures if figure.is_own]
        ui.layer(area)
        self._moments.draw(ui, camera, figures, time)
        ui.layer()
        ui.add(Control(area, scroll=camera.zoom, drag=None if own else partial(self._pan, camera)))
        if not ui.controls.pressed:
            self._pointer = None
        draw_countdown(ui, board, own, time)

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

    def _follow_moments(self) -> None:
        session, race = self.session, self.session.state.race
        if self._input and session.locals and session.race_key == self._race and race:
            self._moments.follow(
                race, session.mirror.places, session.player.race_time(self._now), session.seats
            )

    def _pan(self, camera: Camera, x: float, y: float, button: int) -> None:
        if self._pointer:
            camera.pan(x - self._pointer[0], y - self._pointer[1])
        self._pointer = x, y

    def _status(self, race: RaceState, time: int) -> str:
        session = self.session
        racers = [racer for player in session.racing if (racer := player.mirror.racer)]
        if race.clock.since is not None and not session.player.is_clock_running(self._now):
            return _("Get ready…")
        for racer in racers:
            if racer.retires_at is not None:
                seconds = max(0, ceil((racer.retires_at - time) / SECOND))
                return _("Still there? Move within {seconds} s, or your mouse retires.").format(
                    seconds=seconds
                )
            if racer.sniff_ends is not None:
                return _("Sniffing. Stand still…")
        if time < 0 and racers:
            return self._advice(race, racers)
        if not session.mirror.racer:
            return _("You are not in this race. You will be in the next.")
        said, since = self._said
        if said and has_chat(session) and perf_counter() - since < CHAT_SHOWN_S:
            return f"{plain(said.name)}: {plain(said.text)[:80]}"
        is_laden = len(racers) == 1 and 0 < racers[0].load == racers[0].carrying
        return self.hint_status() or (_("Now run to the granary!") if is_laden else "")

    def _advice(self, race: RaceState, racers: list[RacerState]) -> str:
        """During the countdown."""
        if self.session.records.ghost and len(racers) == 1:
            return _("The pale mouse is your best run on this maze. Beat it!")
        aim = wording.games()[race.game].sentence
        if all(racer.entrant.cat for racer in racers):
            aim = _("You are a cat. Catch the mice!")
        if len(racers) > 1 or self.session.player.device not in (None, *KEY_SETS):
            return aim
        first, second = ("".join(self.keyboard.steering_keys(key_set)) for key_set in (0, 1))
        return " ".join([aim, _("Steer with {first} or {second}.").format(first=first, second=second)])

    def _pause_behind_dialogs(self, race: RaceState) -> None:
        session, is_covered = self.session, bool(self.overlays.dialogs)
        if session.state.phase not in RACING or is_covered == self._has_paused_itself:
            return
        if not is_covered or (session.is_alone and race.clock.since is not None):
            self._has_paused_itself = is_covered
            session.send(commands.Pause(is_covered))
