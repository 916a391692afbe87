"""The window's state: which screen and dialogs are up, and the message that is showing."""

from functools import cached_property
from pathlib import Path
from time import perf_counter
from typing import TYPE_CHECKING

import pyglet
from pyglet.window import BaseWindow

from mouserace.problem import Problem
from mouserace_client import language
from mouserace_client.home.preferences import Preferences
from mouserace_client.home.tickets import TicketStore
from mouserace_client.language import _, word
from mouserace_client.window.background import Background
from mouserace_client.window.screens.start import StartScreen
from mouserace_client.window.sound import Sound
from mouserace_client.window.ui import keys, lettering, theme
from mouserace_client.window.ui.rect import Rect
from mouserace_client.window.ui.widgets import Ui
from mouserace_client.window.view import Dialog, View
from mouserace_client.window.workarounds.full_screen import FullScreen
from mouserace_client.window.workarounds.window import read_layout

if TYPE_CHECKING:
    from mouserace_client.net.address import Address
    from mouserace_client.window.room.travels import Travels

NOTICE_S = 6
LASTING_S = 3600
INTERRUPTED_S = 3.0


class App:
    """Whatever the start screen does not need is imported when it is first used."""

    def __init__(self, window: BaseWindow, ui: Ui, background: Background) -> None:
        self.window = window
        self.background = background
        self.preferences = Preferences()
        self.sound = Sound(self.preferences)
        self.wallet = TicketStore()
        self.keymap = keys.Keymap(read_layout(window))
        self.held_keys: list[str] = []
        self.dialogs: list[Dialog] = []
        self.notice_area: Rect | None = None
        """A screen sets this to keep messages off what matters."""
        self._ui = ui
        self._notice: tuple[str, theme.Colour, float] | None = None
        self._has_travelled = False
        self._full_screen = FullScreen(window)
        self._interrupted_at = -INTERRUPTED_S
        self._speak(self.preferences.values.language)
        self.screen: View = StartScreen(self)

    @property
    def top(self) -> View:
        return self.dialogs[-1] if self.dialogs else self.screen

    @cached_property
    def travels(self) -> "Travels":
        from mouserace_client.window.room.travels import Travels

        self._has_travelled = True
        return Travels(self)

    @property
    def is_joining(self) -> bool:
        return self._has_travelled and self.travels.is_joining

    @property
    def is_focused(self) -> bool:
        """Whether Tab has put the focus on a control."""
        return self._ui.controls.focused() is not None

    @property
    def pointer(self) -> tuple[float, float]:
        return self._ui.controls.pointer

    def key_for(self, action: str) -> str:
        return self.keymap.bindings(self.preferences.values.keys)[action]

    def steering_keys(self, player: int) -> list[str]:
        """As shown. Up, left, down, right: the order in which people say WASD."""
        up, right, down, left = map(self.key_for, keys.STEERING[player])
        return [keys.shown(name) for name in (up, left, down, right)]

    def swallows(self, chord: str) -> bool:
        """When a race cuts a sentence short, the rest of it must not be taken for shortcuts."""
        if perf_counter() - self._interrupted_at > INTERRUPTED_S:
            return False
        self._interrupted_at = -INTERRUPTED_S if chord in ("Enter", "Esc") else perf_counter()
        return True

    def release_key(self, name: str) -> None:
        self.held_keys = [held for held in self.held_keys if held != name]
        self.screen.release_key(name)

    def switch_language(self, wanted: str | None) -> None:
        self.preferences.change(language=wanted)
        self._speak(wanted)

    def _speak(self, wanted: str | None) -> None:
        language.choose(wanted)
        if language.current() != "en" and not lettering.has_chinese_font():
            language.choose("en")
            self.tell(
                _("Chinese needs a font. Install fonts-wqy-microhei or Noto Sans CJK, and start again.")
            )

    def show(self, screen: View) -> None:
        if self._ui.controls.typing:
            self._interrupted_at = perf_counter()
        self.screen.leave()
        self.screen = screen
        # A fresh problem may be the reason for the change. Anything else belongs to the old screen.
        if self._notice and (self._notice[1] == theme.INK or self._notice[2] > perf_counter() + NOTICE_S):
            self._notice = None
        self.dialogs = [dialog for dialog in self.dialogs if dialog.outlasts_screens]
        self._ui.forget_focus()

    def show_start(self) -> None:
        self.dialogs.clear()
        self.show(StartScreen(self))

    def open(self, dialog: Dialog) -> None:
        for name in list(self.held_keys):
            self.release_key(name)
        self.dialogs.append(dialog)
        self._ui.forget_focus()
        self._ui.controls.wanted = dialog.first_field()

    def close(self, dialog: Dialog) -> None:
        if dialog in self.dialogs:
            self.dialogs.remove(dialog)
            self._ui.forget_focus()

    def tell(self, text: str, *, seconds: float = NOTICE_S) -> None:
        self._notice = text, theme.INK, perf_counter() + seconds

    def report(self, problem: Problem, *, lasting: bool = False) -> None:
        """A lasting message stays until the screen changes, for a player who was looking elsewhere."""
        self._notice = word(problem), theme.DARK_BARN, perf_counter() + (LASTING_S if lasting else NOTICE_S)

    def describe(self) -> None:
        ui = self._ui
        ui.begin()
        self.notice_area = None
        if self._has_travelled:
            self.travels.follow_the_room()
        self.screen.describe(ui)
        ui.shortcut("F1", self.open_help)
        ui.shortcut("F2", self.open_settings)
        if self.dialogs:
            self.dialogs[-1].describe(ui)
        ui.shortcut("F11", self.toggle_full_screen)
        if self.preferences.problem:
            self.report(self.preferences.problem)
            self.preferences.problem = None
        self._describe_notice(ui)
        ui.finish()

    def toggle_full_screen(self) -> None:
        self._full_screen.toggle()

    def open_help(self) -> None:
        from mouserace_client.window.dialogs.help import HelpDialog

        self.open(HelpDialog(self))

    def open_settings(self) -> None:
        from mouserace_client.window.dialogs.settings import SettingsDialog

        self.open(SettingsDialog(self))

    def open_replay(self, path: Path) -> None:
        from mouserace_client.window.screens.replay import ReplayScreen

        self.show(ReplayScreen(self, path, back=self.screen))

    def open_dropped(self, dropped: str) -> None:
        from mouserace.storage.replay import SUFFIX
        from mouserace_client.window.dialogs.files import open_maze

        path = Path(dropped)
        if path.suffix.lower() == SUFFIX:
            self.open_replay(path)
        else:
            open_maze(self, path)

    def join(
        self, address: "Address", room: str, *, name: str | None, password: str, room_password: str
    ) -> None:
        """From the command line. If it fails, the Join screen is there to say why."""
        from mouserace_client.window.room.session import Destination
        from mouserace_client.window.screens.join import JoinScreen

        self.show(screen := JoinScreen(self, typed=str(address)))
        if ticket := self.wallet.claim(str(address), room, name):
            self.travels.resume(ticket, screen.fail)
        else:
            self.travels.join(Destination(address, room, name, password, room_password), screen.fail)

    def resume(self) -> None:
        if ticket := self.wallet.claim():
            self.travels.resume(ticket, self.report)

    def quit(self) -> None:
        if self._has_travelled:
            self.travels.leave(then=pyglet.app.exit)
        else:
            pyglet.app.exit()

    def shut_down(self) -> None:
        if self._has_travelled:
            self.travels.end_session()
            self.background.finish()

    def _describe_notice(self, ui: Ui) -> None:
        if not self._notice or ui.now > self._notice[2]:
            return
        text, colour, until = self._notice
        ui.animate(until - ui.now + 0.01)
        area = (None if self.dialogs else self.notice_area) or ui.whole.inset(0, theme.UNIT).centred(
            620, ui.whole.height - 16
        )
        width = min(area.width, ui.width_of(text, theme.SMALL) + 36)
        height = ui.height_of(text, width - 24, theme.SMALL) + 20
        bubble = area.inset().cut_bottom(height).centred(width, height)
        ui.layer()
        ui.box(bubble, colour)
        ui.paragraph(bubble.inset(12, 10), text, theme.SMALL, theme.WHITE, align="center")
