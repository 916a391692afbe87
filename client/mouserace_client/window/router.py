"""Chooses the screen, hands each what it needs, and passes the players' actions to whatever is on top."""

from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple

import pyglet
from pyglet.window import BaseWindow

from mouserace.problem import Problem
from mouserace.rules.refusals import Reason
from mouserace.storage.replay import SUFFIX, Replay
from mouserace_client import language
from mouserace_client.address import Address
from mouserace_client.background import Background
from mouserace_client.clock import local_time
from mouserace_client.home.preferences import Preferences
from mouserace_client.home.storage import HomeStorage
from mouserace_client.home.tickets import TicketStore
from mouserace_client.language import _
from mouserace_client.net.network import BackgroundNetwork
from mouserace_client.play.actions import PlayerAction, Press, Steer
from mouserace_client.session.local_player import Destination
from mouserace_client.session.navigator import RoomNavigator
from mouserace_client.session.pages import Page
from mouserace_client.session.ports import Ports
from mouserace_client.session.session import Session
from mouserace_client.window.dialogs import files, leaving
from mouserace_client.window.dialogs.help import HelpDialog
from mouserace_client.window.dialogs.rooms import AdmissionDialog, RoomsDialog
from mouserace_client.window.dialogs.settings import SettingsDialog
from mouserace_client.window.parts.scene import Scene
from mouserace_client.window.screens.editor import EditorScreen
from mouserace_client.window.screens.fault import FaultScreen
from mouserace_client.window.screens.join import JoinScreen
from mouserace_client.window.screens.lobby import LobbyScreen
from mouserace_client.window.screens.race import RaceScreen
from mouserace_client.window.screens.records import RecordsScreen
from mouserace_client.window.screens.replay import ReplayScreen
from mouserace_client.window.screens.results import ResultsScreen
from mouserace_client.window.screens.room_screen import RoomScreen
from mouserace_client.window.screens.start import StartScreen
from mouserace_client.window.ui import lettering
from mouserace_client.window.ui.keyboard import Keyboard
from mouserace_client.window.ui.overlays import Overlays
from mouserace_client.window.ui.sound import Sound
from mouserace_client.window.ui.view import View
from mouserace_client.window.ui.widgets import Ui
from mouserace_client.window.workarounds.full_screen import FullScreen
from mouserace_client.window.workarounds.window import read_layout

_BUTTON_KEYS = {"confirm": "Enter", "back": "Esc"}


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
        self._held: list[Steer] = []
        self._room: _Room | None = None
        self._page: tuple[Page, str] | None = None
        """What the screen of a room was made for: its page and its race."""
        self.keyboard = Keyboard(self._preferences, read_layout(window))
        self.overlays = Overlays(ui, before_dialog=self.release_held_keys)
        ports = Ports(self._network, self._storage, background.call_later)
        self.navigator = RoomNavigator(ports, self, lambda: self._preferences.values.name)
        self._set_language(self._preferences.values.language)
        self.screen: View = self._start_screen()

    @property
    def top(self) -> View:
        return self.overlays.dialogs[-1] if self.overlays.dialogs else self.screen

    @property
    def local_players(self) -> int:
        return len(self._room.session.locals) if self._room else 1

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

    def describe(self) -> None:
        ui = self._ui
        ui.begin()
        self.screen.describe(ui)
        ui.shortcut("F1", self.open_help)
        ui.shortcut("F2", self.open_settings)
        self.overlays.describe(ui)
        ui.shortcut("F11", self.toggle_full_screen)
        ui.finish()

    def act(self, action: PlayerAction, now: int) -> bool:
        """The one way in for actions, from any source. Returns whether it was used."""
        if isinstance(action, Steer):
            self._held = [held for held in self._held if held != action._replace(is_held=True)]
            self._held += [action] * action.is_held
            return (self.top if action.is_held else self.screen).act(action, now)
        return self.top.act(action, now) or self._press_button(action)

    def release_held_keys(self) -> None:
        """For when their release may never be seen, as behind a dialog or in another window."""
        for held in self._held:
            self.screen.act(held._replace(is_held=False), local_time())
        self._held = []
        self.screen.release_key("Space")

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

    def open_dropped(self, path: Path) -> None:
        if path.suffix.lower() == SUFFIX:
            self.show_replay(path)
        else:
            files.open_maze(path, self.overlays, self._background, self.navigator)

    def quit(self) -> None:
        leaving.leave_room(self.navigator, self.overlays, pyglet.app.exit, is_quitting=True)

    def shut_down(self) -> None:
        self.navigator.leave(stop_server=False)
        self._background.finish()

    def save_work(self) -> None:
        if self._room:
            self._room.session.save_work()

    def show_fault(self, problem: Problem) -> None:
        """For when the screen itself has failed."""
        self.overlays.dialogs.clear()
        with suppress(Exception):  # it has failed once already, and that is in the log
            self.screen.leave()
        self.screen, self._page = FaultScreen(problem, self._try_again, self.leave_room), None

    def show_start(self) -> None:
        self.overlays.dialogs.clear()
        self._room = None
        self._show(self._start_screen())

    def show_join(self) -> None:
        self._show(self._join_screen(self._preferences.values.address))

    def show_records(self) -> None:
        self._show(RecordsScreen(self, self.navigator, self._background, self._preferences.values.name))

    def show_replay(self, source: Path | Replay) -> None:
        back = self.screen.back if isinstance(self.screen, ReplayScreen) else partial(self._show, self.screen)
        self._show(ReplayScreen(source, back, self.overlays, self._background, self._storage))

    def leave_room(self) -> None:
        leaving.leave_room(self.navigator, self.overlays, self.show_start)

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
        files.OpenDialog(self.overlays, self._preferences, self._background, self.navigator).open()

    def save_file(self) -> None:
        if self._room and (maze := self._room.session.mirror.maze):
            files.SaveDialog(
                self.overlays, self._preferences, self._background, self._room.session, maze
            ).open()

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
        self._room, self._page = _Room(session, Scene(session, self._background)), None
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
        if isinstance(screen, ReplayScreen) and page != "race":
            return  # it may be watched until the next race
        wanted = page, room.session.race_key if page == "results" else ""
        if wanted != self._page or not isinstance(screen, RoomScreen):
            self._page = wanted
            self._show(self._room_screen(room, page))

    def _room_screen(self, room: _Room, page: Page) -> RoomScreen:
        common = room.session, room.scene, self, self.overlays, self.keyboard
        match page:
            case "lobby":
                return LobbyScreen(*common, self._preferences)
            case "editor":
                return EditorScreen(*common, self._ui.controls)
            case "race":
                return RaceScreen(*common, self._sound, lambda: self._held)
            case "results":
                return ResultsScreen(*common, self._sound, self._preferences)

    def _start_screen(self) -> StartScreen:
        return StartScreen(self, self.overlays, self.navigator, self._preferences, self._background)

    def _join_screen(self, typed: str) -> JoinScreen:
        return JoinScreen(self, self.navigator, self._preferences, self._background, typed)

    def _try_again(self) -> None:
        if self._room:
            self._show(View())  # which the next update replaces
        else:
            self.show_start()

    def _press_button(self, press: Press) -> bool:
        return (
            press.player == 0
            and press.button in _BUTTON_KEYS
            and self._ui.controls.key(_BUTTON_KEYS[press.button])
        )

    def _set_language(self, wanted: str | None) -> None:
        language.choose(wanted)
        if language.current() != "en" and not lettering.has_chinese_font():
            language.choose("en")
            self.overlays.tell(
                _("Chinese needs a font. Install fonts-wqy-microhei or Noto Sans CJK, and start again.")
            )
