"""Opens the dialogs that several screens offer, and hands each what it needs."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from mouserace.protocol import commands
from mouserace_client.lesson.entrants import Entrants
from mouserace_client.session.navigator import RoomNavigator
from mouserace_client.window.dialogs.dare import DareDialog
from mouserace_client.window.dialogs.export import ExportDialog
from mouserace_client.window.dialogs.help import HelpDialog
from mouserace_client.window.dialogs.opening import OpenDialog, open_maze
from mouserace_client.window.dialogs.rooms import RoomsDialog
from mouserace_client.window.dialogs.saving import SaveDialog
from mouserace_client.window.dialogs.scripts import ScriptsDialog
from mouserace_client.window.dialogs.settings import SettingsDialog
from mouserace_client.window.services import Services
from mouserace_client.window.ui.overlays import Overlays


class DialogOpener:
    def __init__(
        self, overlays: Overlays, services: Services, navigator: RoomNavigator, host: Callable[..., object]
    ) -> None:
        self._host = host
        self._overlays = overlays
        self._services = services
        self._navigator = navigator
        self._for_browsers = overlays, services.preferences, services.background
        post = services.background.post
        self.entrants = Entrants(
            lambda problem: post(partial(overlays.report, problem)),
            lambda seat: post(partial(self._remove_bot, seat)),
        )
        """The scripts that the Scripts dialog has entered in the room. They outlast it."""

    def open_help(self) -> None:
        HelpDialog(self._overlays, self._services.keyboard).open()

    def open_settings(self) -> None:
        SettingsDialog(self._overlays, self._services).open()

    def open_file(self) -> None:
        OpenDialog(*self._for_browsers, self._navigator).open()

    def open_dropped(self, path: Path) -> None:
        open_maze(path, self._overlays, self._services.background, self._navigator)

    def save_file(self) -> None:
        if (session := self._navigator.session) and (maze := session.mirror.maze):
            SaveDialog(*self._for_browsers, session, maze).open()

    def open_dare(self, maze_id: str) -> None:
        if session := self._navigator.session:
            DareDialog(self._overlays, session, self._host, maze_id).open()

    def open_export(self) -> None:
        ExportDialog(*self._for_browsers).open()

    def open_scripts(self) -> None:
        if session := self._navigator.session:
            here = replace(session.destination, room=session.room)
            ScriptsDialog(*self._for_browsers, self.entrants, here).open()

    def open_rooms(self) -> None:
        if session := self._navigator.session:
            RoomsDialog(self._overlays, session, self._navigator, self._services.network).open()

    def _remove_bot(self, seat: int) -> None:
        if (session := self._navigator.session) and seat in session.state.seats and session.may("lead"):
            session.send(commands.Kick(seat))
