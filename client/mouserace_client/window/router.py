"""Chooses the screen, and hands each what it needs."""

from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import NamedTuple

import pyglet
from pyglet.window import BaseWindow

from mouserace.mazes.maze import Maze
from mouserace.mazes.recipe import Recipe
from mouserace.problem import Problem
from mouserace.protocol import commands, events
from mouserace.rules.refusals import Reason
from mouserace.rules.settings import BETWEEN_RACES
from mouserace.storage.replay import SUFFIX, Replay
from mouserace_client import language
from mouserace_client.address import Address
from mouserace_client.background import Background
from mouserace_client.home.preferences import Preferences
from mouserace_client.home.storage import HomeStorage
from mouserace_client.home.tickets import TicketStore
from mouserace_client.language import _
from mouserace_client.lesson.entrants import Entrants
from mouserace_client.lesson.watching import Watcher
from mouserace_client.net.network import BackgroundNetwork
from mouserace_client.play.actions import KEY_SETS
from mouserace_client.session.local_player import Destination, LocalPlayer
from mouserace_client.session.navigator import RoomNavigator
from mouserace_client.session.pages import Page
from mouserace_client.session.ports import Ports
from mouserace_client.session.seating import Seating
from mouserace_client.session.session import Session
from mouserace_client.window.action_router import ActionRouter
from mouserace_client.window.dialogs import leaving
from mouserace_client.window.dialogs.export import ExportDialog
from mouserace_client.window.dialogs.help import HelpDialog
from mouserace_client.window.dialogs.opening import OpenDialog, open_maze
from mouserace_client.window.dialogs.rooms import AdmissionDialog, RoomsDialog
from mouserace_client.window.dialogs.saving import SaveDialog
from mouserace_client.window.dialogs.scripts import ScriptsDialog
from mouserace_client.window.dialogs.settings import SettingsDialog
from mouserace_client.window.parts.scene import Scene
from mouserace_client.window.screens.algorithms import AlgorithmsScreen
from mouserace_client.window.screens.big_screen import BigLobbyScreen, BigRaceScreen, BigResultsScreen
from mouserace_client.window.screens.editor import EditorScreen
from mouserace_client.window.screens.fault import FaultScreen
from mouserace_client.window.screens.join import JoinScreen
from mouserace_client.window.screens.lobby import LobbyScreen
from mouserace_client.window.screens.race import RaceScreen
from mouserace_client.window.screens.records import RecordsScreen
from mouserace_client.window.screens.replay import ReplayScreen
from mouserace_client.window.screens.results import ResultsScreen
from mouserace_client.window.screens.room_screen import RoomContext, RoomScreen
from mouserace_client.window.screens.start import StartScreen
from mouserace_client.window.screens.watch import WatchScreen
from mouserace_client.window.ui import lettering
from mouserace_client.window.ui.keyboard import Keyboard
from mouserace_client.window.ui.music import Music, Piece
from mouserace_client.window.ui.overlays import Overlays
from mouserace_client.window.ui.sound import Sound
from mouserace_client.window.ui.view import View
from mouserace_client.window.ui.widgets import Ui
from mouserace_client.window.workarounds.full_screen import FullScreen
from mouserace_client.window.workarounds.window import read_layout

_SCREENS: dict[Page, type[RoomScreen]] = {
    "lobby": LobbyScreen,
    "editor": EditorScreen,
    "race": RaceScreen,
    "results": ResultsScreen,
}
_BIG_SCREENS = _SCREENS | {"lobby": BigLobbyScreen, "race": BigRaceScreen, "results": BigResultsScreen}


class _Room(NamedTuple):
    session: Session
    scene: Scene


class Router:
    """Owns the current screen. It implements `Routes` for the screens, and listens to the `RoomNavigator`."""

    def __init__(self, window: BaseWindow, ui: Ui, background: Background) -> None:
        self._window = window
        self._ui = ui
        self._background = background
        self._preferences = Preferences()
        self._sound = Sound(self._preferences)
        self._tickets = TicketStore()
        self._full_screen = FullScreen(window)
        self._network = BackgroundNetwork(background)
        self._storage = HomeStorage(background, self._tickets)
        self._music = Music(self._preferences, self._piece_of_music)
        self._entrants = Entrants(
            lambda problem: background.post(partial(self.report, problem)),
            lambda seat: background.post(partial(self._remove_bot, seat)),
        )
        self._room: _Room | None = None
        self._page: tuple[type[RoomScreen], str] | None = None
        """Which screen of a room is up, and for which race."""
        self._is_setting_up = False
        self.seating = Seating(self._preferences.other_names, self._welcome_player)
        self.actions = ActionRouter(ui.controls, self.seating, self)
        self.keyboard = Keyboard(self._preferences, read_layout(window))
        self.overlays = Overlays(ui, before_dialog=self.actions.release_all)
        ports = Ports(self._network, self._storage, background.call_later)
        self.navigator = RoomNavigator(ports, self, lambda: self._preferences.values.name)
        self._set_language(self._preferences.values.language)
        self.screen: View = self._start_screen()

    @property
    def top(self) -> View:
        return self.overlays.dialogs[-1] if self.overlays.dialogs else self.screen

    @property
    def session(self) -> Session | None:
        return self._room.session if self._room else None

    def update(self, now: int) -> None:
        if self._room:
            self._follow_the_room(self._room)
            if self._room.session.player.is_down:
                self.overlays.tell(_("The link is down. Reconnecting…"), seconds=0.5)
        if self._preferences.problem:
            self.overlays.report(self._preferences.problem)
            self._preferences.problem = None
        for view in (self.screen, *self.overlays.dialogs[-1:]):
            view.update(now)
        self._music.update()

    def describe(self) -> None:
        ui = self._ui
        ui.begin()
        ui.is_calm = self._preferences.values.less_motion
        self.screen.describe(ui)
        ui.shortcut("F1", self.open_help)
        ui.shortcut("F2", self.open_settings)
        self.overlays.describe(ui)
        ui.shortcut("F11", self.toggle_full_screen)
        ui.finish()

    def resume(self) -> None:
        """Go back to the room of a window that was killed, if there is one."""
        if ticket := self._tickets.claim():
            self.navigator.resume(ticket, self.report)

    def join(self, address: Address, room: str, name: str | None, password: str) -> None:
        """From the command line. If it fails, the Join screen is there to say why."""
        self._show(screen := self._join_screen(str(address)))
        if ticket := self._tickets.claim(str(address), room, name):
            self.navigator.resume(ticket, screen.fail)
        else:
            players = ((name or self._preferences.values.name, ""),)
            self.navigator.join(Destination(address, room, players, password, password), screen.fail)

    def watch_bot(self, watcher: Watcher) -> None:
        self._show(WatchScreen(watcher, self.quit, self._background))

    def open_dropped(self, path: Path) -> None:
        if path.suffix.lower() == SUFFIX:
            self.show_replay(path)
        else:
            open_maze(path, self.overlays, self._background, self.navigator)

    def quit(self) -> None:
        leaving.leave_room(self.navigator, self.overlays, pyglet.app.exit, is_quitting=True)

    def shut_down(self) -> None:
        self._entrants.withdraw()
        self.navigator.leave(stop_server=False)
        self._background.finish()

    def save_work(self) -> None:
        if self._room:
            self._room.session.drafting.write()

    def show_fault(self, problem: Problem) -> None:
        """For when the screen itself has failed."""
        self.overlays.dialogs.clear()
        with suppress(Exception):  # it has failed once already, and that is in the log
            self.screen.leave()
        self.screen, self._page = FaultScreen(problem, self._try_again, self.leave_room), None

    def show_start(self) -> None:
        self.overlays.dialogs.clear()
        self._entrants.withdraw()
        self._room = None
        self._show(self._start_screen())

    def show_join(self) -> None:
        self._show(self._join_screen(self._preferences.values.address))

    def show_records(self) -> None:
        self._show(RecordsScreen(self, self.navigator, self._background, self._preferences.values.name))

    def show_replay(self, source: Path | Replay) -> None:
        back = self.screen.back if isinstance(self.screen, ReplayScreen) else partial(self._show, self.screen)
        self._show(ReplayScreen(source, back, self.overlays, self._background, self._note_route_seen))

    def show_algorithms(self, recipe: Recipe, maze: Maze | None, *, is_route_seen: bool = False) -> None:
        back, tools = (
            partial(self._show, self.screen),
            (self.overlays, self._background, self._note_route_seen),
        )
        self._show(AlgorithmsScreen(recipe, maze, back, *tools, is_route_seen=is_route_seen))

    def leave_room(self) -> None:
        leaving.leave_room(self.navigator, self.overlays, self.show_start)

    def set_up_room(self, is_on: bool) -> None:
        self._is_setting_up = is_on

    def add_player(self) -> None:
        """On whichever keys are free. Gamepads join by themselves."""
        if session := self.session:
            taken = {session.player.device or KEY_SETS[0], *(local.device for local in session.locals)}
            if free := [device for device in KEY_SETS if device not in taken]:
                self.seating.join(session, free[-1])
            else:
                self.overlays.tell(_("The keyboard is full. Press A on a gamepad to join."))

    def open_help(self) -> None:
        HelpDialog(self.overlays, self.keyboard).open()

    def open_settings(self) -> None:
        SettingsDialog(
            self.overlays,
            self._preferences,
            self.keyboard,
            self._sound,
            self._full_screen,
            self.switch_language,
        ).open()

    def open_file(self) -> None:
        OpenDialog(self.overlays, self._preferences, self._background, self.navigator).open()

    def save_file(self) -> None:
        if (session := self.session) and (maze := session.mirror.maze):
            SaveDialog(self.overlays, self._preferences, self._background, session, maze).open()

    def open_export(self) -> None:
        ExportDialog(self.overlays, self._preferences, self._background).open()

    def open_scripts(self) -> None:
        if session := self.session:
            here = replace(session.destination, room=session.room)
            ScriptsDialog(self.overlays, self._preferences, self._background, self._entrants, here).open()

    def open_rooms(self) -> None:
        if self._room:
            RoomsDialog(self.overlays, self._room.session, self.navigator, self._network).open()

    def switch_language(self, wanted: str | None) -> None:
        self._preferences.change(language=wanted)
        self._set_language(wanted)

    def toggle_full_screen(self) -> None:
        self._full_screen.toggle()

    def copy_text(self, text: str) -> None:
        self._window.set_clipboard_text(text)

    def entered(self, session: Session) -> None:
        self._entrants.withdraw()
        self._room, self._page = _Room(session, Scene(session, self._background)), None
        self.seating.enter(session)
        session.observers.append(self._dress_on_arrival)
        if self.navigator.is_hosting:
            session.observers.append(self._remember_classroom)
        self._dress(session.player)
        self._show(View())
        self._follow_the_room(self._room)

    def lost_room(self, problem: Problem) -> None:
        self.show_start()
        self.overlays.report(problem, lasting=True)

    def kept_out(self, destination: Destination, reason: Reason) -> None:
        AdmissionDialog(self.overlays, self.navigator, destination, reason).open()

    def report(self, problem: Problem, player: str = "") -> None:
        self.overlays.report(problem, player)

    def _show(self, screen: View) -> None:
        self._ui.controls.interrupt_typing()
        self.screen.leave()
        self.screen = screen
        self.overlays.clear_for_next_screen()
        screen.enter()

    def _follow_the_room(self, room: _Room) -> None:
        page, screen = room.session.pages.current, self.screen
        if isinstance(screen, FaultScreen) or (isinstance(screen, RaceScreen) and screen.is_lingering):
            return
        if isinstance(screen, ReplayScreen | AlgorithmsScreen) and page != "race":
            return  # it may be watched until the next race
        self._is_setting_up &= page in ("lobby", "editor")
        is_big = room.session.me.watching and not (self._is_setting_up or room.session.racing)
        wanted = (
            (_BIG_SCREENS if is_big else _SCREENS)[page],
            room.session.race_key if page == "results" else "",
        )
        if wanted != self._page or not isinstance(screen, RoomScreen):
            self._page = wanted
            self._show(wanted[0](self._context(room)))

    def _context(self, room: _Room) -> RoomContext:
        return RoomContext(
            room.session,
            room.scene,
            self,
            self.overlays,
            self.keyboard,
            self._ui.controls,
            self._sound,
            self._preferences,
            self._background,
            lambda: self.actions.held,
        )

    def _note_route_seen(self, maze: Maze) -> None:
        if self.session and self.session.hints.note_route_seen(maze):
            self.overlays.tell(_("You have seen the route, so another try in this room counts as hinted."))

    def _remember_classroom(self, local: LocalPlayer, message: list[events.Event]) -> None:
        state, values = local.mirror.state, self._preferences.values
        if state and (state.classroom, state.class_rules) != (values.classroom, values.class_rules):
            self._preferences.change(classroom=state.classroom, class_rules=state.class_rules)

    def _remove_bot(self, seat: int) -> None:
        if (session := self.session) and seat in session.state.seats and session.may("lead"):
            session.send(commands.Kick(seat))

    def _piece_of_music(self) -> Piece | None:
        """The countdown has silence."""
        phase = self.session.state.phase if self.session else None
        return "race" if phase == "race" else "lobby" if phase in BETWEEN_RACES else None

    def _dress_on_arrival(self, local: LocalPlayer, message: list[events.Event]) -> None:
        if isinstance(message[0], events.Welcome):
            self._dress(local)

    def _dress(self, local: LocalPlayer) -> None:
        if look := self._preferences.values.looks.get(local.name):
            local.send(commands.SetLook(*look))

    def _welcome_player(self, name: str, device: str) -> None:
        if device in KEY_SETS:
            keys = " ".join(self.keyboard.steering_keys(KEY_SETS.index(device)))
            self.overlays.tell(_("{name} steers with {keys}.").format(name=name, keys=keys))
        else:
            self.overlays.tell(_("{name} steers with this gamepad.").format(name=name))

    def _start_screen(self) -> StartScreen:
        return StartScreen(self, self.overlays, self.navigator, self._preferences, self._background)

    def _join_screen(self, typed: str) -> JoinScreen:
        return JoinScreen(self, self.navigator, self._preferences, self._background, typed)

    def _try_again(self) -> None:
        if self._room:
            self._show(View())  # which the next update replaces
        else:
            self.show_start()

    def _set_language(self, wanted: str | None) -> None:
        language.choose(wanted)
        if language.current() != "en" and not lettering.has_chinese_font():
            language.choose("en")
            self.overlays.tell(
                _("Chinese needs a font. Install fonts-wqy-microhei or Noto Sans CJK, and start again.")
            )
