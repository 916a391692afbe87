"""The race: the maze in the middle, the clock and the actions on the left, the players on the right."""

from collections.abc import Callable
from functools import partial
from math import ceil

from mouserace.protocol import commands
from mouserace.protocol.events import RacerState, RaceState
from mouserace.rules import permissions
from mouserace.rules.clock import SECOND, RaceClock
from mouserace.rules.phases import RACING
from mouserace_client import wording
from mouserace_client.language import _
from mouserace_client.play.actions import PlayerAction, Steer
from mouserace_client.play.race_input import RaceInput
from mouserace_client.session.session import Session
from mouserace_client.window.art import icons
from mouserace_client.window.board.board import Board
from mouserace_client.window.board.camera import Camera
from mouserace_client.window.board.countdown import draw_countdown
from mouserace_client.window.dialogs.question import Answer, Question
from mouserace_client.window.parts.announcer import Announcer
from mouserace_client.window.parts.chat import describe_chat, has_chat
from mouserace_client.window.parts.fields import zoom_buttons
from mouserace_client.window.parts.invitation import describe_invitation
from mouserace_client.window.parts.roster import describe_racers
from mouserace_client.window.parts.scene import Scene
from mouserace_client.window.screens.room_screen import RoomScreen
from mouserace_client.window.screens.routes import Routes
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.controls import Control
from mouserace_client.window.ui.keyboard import Keyboard
from mouserace_client.window.ui.keys import shown
from mouserace_client.window.ui.overlays import Overlays
from mouserace_client.window.ui.rect import Rect
from mouserace_client.window.ui.sound import Sound
from mouserace_client.window.ui.theme import CONTROL, UNIT
from mouserace_client.window.ui.widgets import Ui

RED_TIME = 10 * SECOND
LINGER_S = 1.1
"""How long an arrival is savoured before the results come up."""


class RaceScreen(RoomScreen):
    """`act` and `update` drive the local mice through a `RaceInput`; `describe` draws the scene."""

    def __init__(
        self,
        session: Session,
        scene: Scene,
        routes: Routes,
        overlays: Overlays,
        keyboard: Keyboard,
        sound: Sound,
        held: Callable[[], list[Steer]],
    ) -> None:
        """`held` gives the directions that are down, which count from the moment that a race begins."""
        super().__init__(session, scene, routes, overlays, keyboard)
        self._sound = sound
        self._held = held
        self._race: str | None = None
        self._clock: RaceClock | None = None
        self._input: RaceInput | None = None
        self._announcer = Announcer(sound)
        self._now = 0
        self._has_paused_itself = False
        self._pointer: tuple[float, float] | None = None

    @property
    def is_lingering(self) -> bool:
        return self.session.state.phase == "results" and self.scene.seconds_since_arrival < LINGER_S

    def leave(self) -> None:
        self._announce()  # the results can come in the same message as the race's end

    def act(self, action: PlayerAction, now: int) -> bool:
        session = self.session
        if isinstance(action, Steer):
            if self._input:
                self._input.steer(action, now)
            return True
        if action.button != "use":
            return super().act(action, now)
        if session.may(permissions.sniff) and session.locals[action.player] in session.racing:
            session.locals[action.player].send(commands.Sniff())
        return True

    def update(self, now: int) -> None:
        session, race, self._now = self.session, self.session.state.race, now
        if race is None or session.state.phase == "preparing":
            self._input = None
            return
        if session.race_key != self._race:
            self._race, self._announcer, self._input = session.race_key, Announcer(self._sound), None
        if self._input is None or race.clock != self._clock:  # a pause may have set the clock back
            self._clock = race.clock
            self._input = RaceInput(session.locals, self._held(), self.scene.step, now)
        self._input.drive(now)
        self._pause_behind_dialogs(race)
        self._announce()
        self.scene.update(now)

    def describe(self, ui: Ui) -> None:
        session, race, board, now = self.session, self.session.state.race, self.scene.board, self._now
        if race is None or board is None or session.state.phase == "preparing":
            ui.progress(ui.whole, _("Making the maze…") if race is None else _("Waiting for everyone…"))
            ui.button(Rect(2 * UNIT, 2 * UNIT, 124, CONTROL + 4), _("Leave"), self.routes.leave_room, "Esc")
            return
        is_over = all(racer.outcome != "racing" for racer in race.racers.values())
        time, is_paused = session.player.race_time(now), race.clock.since is None and not is_over
        area = ui.whole.inset(UNIT + 2)
        if session.me.watching:
            describe_invitation(ui, area, self.session)
        left, right = area.cut_left(168, 12), area.cut_right(196, 12)
        if is_paused:
            self._describe_pause(ui, area)
        else:
            ui.animate()
            self._describe_maze(ui, area, board, time)
        self._describe_clock(ui, left.cut_top(72, 12), race, time)
        self._describe_actions(ui, left, race, board.camera, is_paused)
        is_resuming = not (is_paused or is_over or session.player.is_clock_running(now))
        self._describe_side(ui, right, _("Get ready…") if is_resuming else self._status(time))

    def _announce(self) -> None:
        session = self.session
        if self._input and session.locals and session.race_key == self._race and session.state.race:
            self._announcer.follow(session.state.race, session.player.race_time(self._now), session.seats)

    def _own_racing(self) -> list[RacerState]:
        return [racer for player in self.session.racing if (racer := player.mirror.racer)]

    def _describe_maze(self, ui: Ui, area: Rect, board: Board, time: int) -> None:
        camera, own = board.camera, self.scene.draw_race(ui, area)
        ui.add(Control(area, scroll=camera.zoom, drag=None if own else partial(self._pan, camera)))
        if not ui.controls.pressed:
            self._pointer = None
        wait = min((racer.wait for racer in self._own_racing()), default=0)
        draw_countdown(ui, board, own, time - wait, is_dimmed=time < 0)
        sniffing = {racer.entrant.number for racer in self._own_racing() if racer.sniff_ends is not None}
        ripple = ui.now * 1.5 % 1
        radius, colour = max(20, camera.size) * (0.8 + ripple * 1.4), theme.faded(theme.WHEAT, 1 - ripple)
        for figure in own:
            if figure.number in sniffing:
                ui.disc(*camera.point(figure.row, figure.col), radius, colour, outline=5)

    def _pan(self, camera: Camera, x: float, y: float, button: int) -> None:
        if self._pointer:
            camera.pan(x - self._pointer[0], y - self._pointer[1])
        self._pointer = x, y

    def _describe_pause(self, ui: Ui, area: Rect) -> None:
        ui.box(area, theme.HEDGE, 16)
        ui.picture((icons.crumb,), area.centre[0], area.centre[1] - 80, 84)
        ui.text(area, _("Paused"), theme.HUGE, theme.WHITE, bold=True, align="center")
        ui.text(area.moved(0, 52), _("The clock has stopped."), theme.BODY, theme.CREAM, align="center")

    def _describe_clock(self, ui: Ui, rect: Rect, race: RaceState, time: int) -> None:
        time = max(0, time)
        left = None if race.limit is None else race.limit - time
        is_red = left is not None and left <= RED_TIME
        ui.box(rect, theme.BARN if is_red else theme.INK, 14)
        reading = wording.race_time(time // SECOND * SECOND if left is None else left, decimals=0)
        ui.text(rect.inset(UNIT, 0), reading, 40, theme.WHITE, bold=True, align="center")

    def _describe_actions(self, ui: Ui, area: Rect, race: RaceState, camera: Camera, is_paused: bool) -> None:
        session, state = self.session, self.session.state
        is_live, is_racing = state.phase in RACING, bool(session.racing)
        if state.settings.races > 1:
            number = min(state.settings.races, state.cup.round + is_live)
            cup = wording.cup_race(number, state.settings.races)
            ui.text(area.cut_top(18), cup, theme.SMALL, bold=True, align="center")
        ui.button(area.cut_bottom(CONTROL, 4), _("Leave"), self.routes.leave_room, "Esc")
        ui.button(area.cut_bottom(CONTROL, 4), _("Help"), self.routes.open_help, "F1")
        self.describe_hints(ui, [area.cut_top(CONTROL, 4) for _row in range(4)], may_sniff=is_racing)
        area.cut_top(0)
        if session.may(permissions.run_the_race):
            pause = self.sending(commands.Pause(not is_paused), is_live)
            ui.button(
                area.cut_top(CONTROL, 4),
                _("Resume") if is_paused else _("Pause"),
                pause,
                self.keyboard.key_for("pause"),
                "go" if is_paused else "plain",
            )
        if is_racing:
            ui.button(
                area.cut_top(CONTROL, 4), _("Give up"), self._ask_to_give_up, self.keyboard.key_for("give_up")
            )
        if session.may(permissions.run_the_race) and not (is_racing and session.is_alone):
            is_only_bots = all(
                racer.entrant.bot or racer.outcome != "racing" for racer in race.racers.values()
            )
            end = self.sending(commands.EndRace(), is_live) if is_only_bots else self._ask_to_end
            ui.button(
                area.cut_top(CONTROL, 4),
                _("End race"),
                end,
                "Enter" if is_only_bots else "X",
                "primary" if is_only_bots else "plain",
            )
            ui.shortcut("X", end)
        zoom_buttons(ui, area.cut_bottom(CONTROL, 4), camera.zoom)
        if session.is_alone and not state.settings.fog and area.height > 2 * CONTROL + UNIT:
            ui.button(area.cut_bottom(CONTROL, 4), _("Save"), self.routes.save_file, "Ctrl+S")
            ui.button(area.cut_bottom(CONTROL, 4), _("Open"), self.routes.open_file, "Ctrl+O")

    def _describe_side(self, ui: Ui, area: Rect, status: str) -> None:
        if has_chat(self.session):
            describe_chat(ui, area.cut_bottom(112), self.session)
        ui.notice_area = area.inset()
        if status:
            box = area.cut_bottom(ui.height_of(status, area.width - 20, theme.SMALL) + 16)
            ui.box(box, theme.WHEAT)
            ui.paragraph(box.inset(10, UNIT), status, theme.SMALL)
        describe_racers(ui, area, self.session)

    def _status(self, time: int) -> str:
        for racer in self._own_racing():
            if racer.retires_at is not None:
                seconds = max(0, ceil((racer.retires_at - time) / SECOND))
                return _("Still there? Move within {seconds} s, or your mouse retires.").format(
                    seconds=seconds
                )
            if racer.sniff_ends is not None:
                return _("Sniffing. Stand still…")
            if 0 <= time < racer.wait:
                return _("Others have a head start. You go in a moment.")
        if time < 0 and self.session.records.ghost and len(self.session.racing) == 1:
            return _("The pale mouse is your best run on this maze. Beat it!")
        if time < 0 and self.session.racing:
            ways = [map(shown, self.keyboard.steering_keys(player)) for player in (0, 1)]
            sets = {"first": "".join(ways[0]), "second": "".join(ways[1])}
            if len(racers := self._own_racing()) > 1:
                names = {"one": racers[0].entrant.name, "other": racers[1].entrant.name}
                return _("{one} steers with {first}, and {other} with {second}.").format(**sets, **names)
            return _("Steer with {first} or {second}. Run to the granary!").format(**sets)
        if not self.session.mirror.racer and not self.session.me.watching:
            return _("You are not in this race. You will be in the next.")
        return self.hint_status()

    def _pause_behind_dialogs(self, race: RaceState) -> None:
        session, is_covered = self.session, bool(self.overlays.dialogs)
        if session.state.phase not in RACING or is_covered == self._has_paused_itself:
            return
        if not is_covered or (session.is_alone and race.clock.since is not None):
            self._has_paused_itself = is_covered
            session.send(commands.Pause(is_covered))

    def _ask_to_give_up(self) -> None:
        def give_up() -> None:
            for player in self.session.racing:
                player.send(commands.GiveUp())

        answers = [Answer(_("Give up"), give_up, "Enter", "danger")]
        Question(self.overlays, _("Give up?"), _("You can race again in the next one."), answers).open()

    def _ask_to_end(self) -> None:
        answers = [Answer(_("End race"), partial(self.session.send, commands.EndRace()), "Enter", "danger")]
        text = _("Mice that are still running are placed by how far they have to go.")
        Question(self.overlays, _("End the race?"), text, answers).open()
