"""Chooses the screen, and hands each what it needs."""

from contextlib import suppress
from functools import partial
from pathlib import Path

from mouserace.mazes.maze import Maze
from mouserace.mazes.recipe import Recipe
from mouserace.problem import Problem
from mouserace.protocol.commands import Command
from mouserace.rules.refusals import Reason
from mouserace.storage.replay import SUFFIX, Replay
from mouserace_client.address import Address
from mouserace_client.home.remembering import remember_classroom, restore_looks
from mouserace_client.home.storage import HomeStorage
from mouserace_client.language import _
from mouserace_client.lesson.watching import Watcher
from mouserace_client.session.local_player import Destination
from mouserace_client.session.navigator import RoomNavigator
from mouserace_client.session.pages import Page
from mouserace_client.session.ports import Hosting, Ports
from mouserace_client.session.session import Session
from mouserace_client.window.action_router import ActionRouter
from mouserace_client.window.dialogs import leaving
from mouserace_client.window.dialogs.opener import DialogOpener
from mouserace_client.window.dialogs.rooms import AdmissionDialog
from mouserace_client.window.dialogs.settings import use_language
from mouserace_client.window.parts.driving import Driving
from mouserace_client.window.parts.scene import Scene
from mouserace_client.window.screens.algorithms import AlgorithmsScreen
from mouserace_client.window.screens.big_screen import BigLobbyScreen, BigRaceScreen, BigResultsScreen
from mouserace_client.window.screens.building import BuildingScreen
from mouserace_client.window.screens.editor import EditorScreen
from mouserace_client.window.screens.fault import FaultScreen
from mouserace_client.window.screens.join import JoinScreen
from mouserace_client.window.screens.lobby import LobbyScreen
from mouserace_client.window.screens.race import RaceScreen
from mouserace_client.window.screens.records import RecordsScreen
from mouserace_client.window.screens.replay import ReplayScreen
from mouserace_client.window.screens.results import ResultsScreen
from mouserace_client.window.screens.room_screen import RoomContext, RoomScreen
from mouserace_client.window.screens.shelf import ShelfScreen
from mouserace_client.window.screens.start import StartScreen
from mouserace_client.window.screens.watch import WatchScreen
from mouserace_client.window.services import Services
from mouserace_client.window.ui.overlays import Overlays
from mouserace_client.window.ui.view import View
from mouserace_client.window.ui.widgets import Ui

_SCREENS: dict[Page, type[RoomScreen]] = {
    "lobby": LobbyScreen,
    "editor": EditorScreen,
    "building": BuildingScreen,
    "race": RaceScreen,
    "results": ResultsScreen,
    "shelf": ShelfScreen,
}
_BIG_SCREENS = _SCREENS | {"lobby": BigLobbyScreen, "race": BigRaceScreen, "results": BigResultsScreen}


class Router:
    """Owns the current screen. It implements `Routes` for the screens, and listens to the `RoomNavigator`."""

    def __init__(self, ui: Ui, services: Services) -> None:
        self._ui = ui
        self.services = services
        self._background, self._preferences = services.background, services.preferences
        self.room: RoomContext | None = None
        self._page: tuple[type[RoomScreen], str] | None = None
        """Which screen of a room is up, and for which race."""
        self._is_setting_up = False
        self.actions = ActionRouter(ui.controls, services, self)
        self.overlays = Overlays(ui, before_dialog=self.actions.release_all)
        storage = HomeStorage(self._background, services.tickets)
        ports = Ports(services.network, storage, self._background.call_later)
        self.navigator = RoomNavigator(ports, self, lambda: self._preferences.values.name)
        self.dialogs = DialogOpener(self.overlays, services, self.navigator, self.host)
        use_language(self._preferences, self.overlays)
        self.screen: View = self._start_screen()

    @property
    def top(self) -> View:
        return self.overlays.dialogs[-1] if self.overlays.dialogs else self.screen

    @property
    def session(self) -> Session | None:
        return self.room.session if self.room else None

    def update(self, now: int) -> None:
        if self.room:
            self._follow_the_room(self.room)
            if self.room.session.player.is_down:
                self.overlays.tell(_("The link is down. Reconnecting…"), seconds=0.5)
        if self._preferences.problem:
            self.overlays.report(self._preferences.problem)
            self._preferences.problem = None
        for view in (self.screen, *self.overlays.dialogs[-1:]):
            view.update(now)

    def describe(self) -> None:
        ui = self._ui
        ui.begin()
        ui.is_calm = self._preferences.values.less_motion
        self.screen.describe(ui)
        ui.shortcut("F1", self.dialogs.open_help)
        ui.shortcut("F2", self.dialogs.open_settings)
        self.overlays.describe(ui)
        ui.shortcut("F11", self.services.full_screen.toggle)
        ui.finish()

    def resume(self) -> None:
        """Go back to the room of a window that was killed, if there is one."""
        if ticket := self.services.tickets.claim():
            self.navigator.resume(ticket, self.report)

    def join(self, address: Address, room: str, name: str | None, password: str) -> None:
        """From the command line. If it fails, the Join screen is there to say why."""
        self._show(screen := self._join_screen(str(address)))
        if ticket := self.services.tickets.claim(str(address), room, name):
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
            self.dialogs.open_dropped(path)

    def quit(self) -> None:
        leaving.leave_room(self.navigator, self.overlays, self.services.exit, is_quitting=True)

    def shut_down(self) -> None:
        self.dialogs.entrants.withdraw()
        self.navigator.leave(stop_server=False)
        self._background.finish()

    def save_work(self) -> None:
        if self.room:
            self.room.session.drafting.write()

    def show_fault(self, problem: Problem) -> None:
        """Replace a screen that raised an exception. The session carries on behind it."""
        self.overlays.dialogs.clear()
        with suppress(Exception):  # it has failed once already, and that is in the log
            self.actions.release_all()
            self.screen.leave()
        self.screen, self._page = FaultScreen(problem, self._try_again, self.leave_room), None

    def show_start(self) -> None:
        self.overlays.dialogs.clear()
        self.dialogs.entrants.withdraw()
        self.room = None
        self._show(self._start_screen())

    def host(self, *opening: Command) -> None:
        """From the start screen, or from a private room, which ends."""
        if self.room:
            self.navigator.leave(stop_server=True)
            self.show_start()
        values = self._preferences.values
        name = _("{name}'s game").format(name=values.name)
        self.navigator.host(Hosting(name, values.classroom, values.class_rules), *opening)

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

    def entered(self, session: Session) -> None:
        self.dialogs.entrants.withdraw()
        self.actions.seating.enter(session)
        restore_looks(session, self._preferences)
        if self.navigator.is_hosting:
            remember_classroom(session, self._preferences)
        scene = Scene(session, self._background)
        driving = Driving(session, scene, lambda: self.actions.held, self._background.call_later)
        self.room = RoomContext(
            session,
            scene,
            driving,
            self.actions.seating,
            self,
            self.overlays,
            self._ui.controls,
            self.services,
        )
        self._page = None
        self._show(View())
        self._follow_the_room(self.room)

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

    def _follow_the_room(self, room: RoomContext) -> None:
        page, screen = room.session.pages.current, self.screen
        if isinstance(screen, FaultScreen) or (isinstance(screen, RaceScreen) and screen.is_lingering):
            return
        if isinstance(screen, ReplayScreen | AlgorithmsScreen) and page not in ("building", "race"):
            return  # it may be watched until the next race
        self._is_setting_up &= page in ("lobby", "editor", "shelf")
        is_big = room.session.me.watching and not (self._is_setting_up or room.session.racing)
        wanted = (
            (_BIG_SCREENS if is_big else _SCREENS)[page],
            room.session.race_key if page == "results" else "",
        )
        if wanted != self._page or not isinstance(screen, RoomScreen):
            self._page = wanted
            self._show(wanted[0](room))

    def _note_route_seen(self, maze: Maze) -> None:
        if self.session and self.session.hints.note_route_seen(maze):
            self.overlays.tell(_("You have seen the route, so another try in this room counts as hinted."))

    def _start_screen(self) -> StartScreen:
        return StartScreen(self, self.overlays, self.navigator, self._preferences, self._background)

    def _join_screen(self, typed: str) -> JoinScreen:
        return JoinScreen(self, self.navigator, self._preferences, self._background, typed)

    def _try_again(self) -> None:
        if self.room:
            self._show(View())  # which the next update replaces
        else:
            self.show_start()
