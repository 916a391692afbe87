"""What screens and dialogs have in common."""

from typing import TYPE_CHECKING

from mouserace_client.language import _
from mouserace_client.window.ui.rect import Rect
from mouserace_client.window.ui.theme import CONTROL, UNIT
from mouserace_client.window.ui.widgets import Ui

if TYPE_CHECKING:
    from mouserace.protocol.commands import Command
    from mouserace_client.window.app import App
    from mouserace_client.window.room.session import Session


class View:
    def __init__(self, app: "App") -> None:
        self.app = app

    def describe(self, ui: Ui) -> None:
        """Say what is where, for one frame."""
        raise NotImplementedError

    def take_key(self, chord: str) -> bool:
        """First refusal on a key, before the controls see it."""
        return False

    def take_motion(self, motion: int) -> None:
        """An arrow key, with the keyboard's repeat."""

    def release_key(self, name: str) -> None:
        pass

    def leave(self) -> None:
        """Another screen has taken this one's place."""


class Dialog(View):
    outlasts_screens = False

    def first_field(self) -> str | None:
        """The label of the field that typing should go to from the start."""
        return None

    def close(self) -> None:
        self.app.close(self)

    def frame(
        self, ui: Ui, title: str, width: float, height: float, closing: str | None = None
    ) -> tuple[Rect, Rect]:
        """Draws the card and its closing button. Returns its body, and what is left of its footer."""
        body = ui.dialog(title, width, height)
        footer = body.cut_bottom(CONTROL + 4, 2 * UNIT)
        ui.button(footer.cut_left(136), closing or _("Close"), self.close, "Esc")
        return body, footer


class RoomDialog(Dialog):
    def __init__(self, app: "App", session: "Session") -> None:
        super().__init__(app)
        self.session = session

    def send_and_close(self, command: "Command") -> None:
        self.session.send(command)
        self.close()
