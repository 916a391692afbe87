"""What the window's screens and dialogs use of the machine. The shell builds them, and so can a test."""

from collections.abc import Callable
from dataclasses import dataclass

from mouserace_client.background import Background
from mouserace_client.home.preferences import Preferences
from mouserace_client.home.tickets import TicketStore
from mouserace_client.session.ports import Network
from mouserace_client.window.ui.keyboard import Keyboard
from mouserace_client.window.ui.sound import Sound
from mouserace_client.window.workarounds.full_screen import FullScreen


@dataclass(frozen=True)
class Services:
    background: Background
    network: Network
    preferences: Preferences
    tickets: TicketStore
    keyboard: Keyboard
    sound: Sound
    full_screen: FullScreen
    copy_text: Callable[[str], object]
    exit: Callable[[], object]
