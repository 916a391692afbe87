"""What lies over a screen: a stack of dialogs, and one passing message."""

from collections.abc import Callable

from mouserace.problem import Problem
from mouserace_client.clock import local_seconds
from mouserace_client.language import _, word
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.rect import Rect
from mouserace_client.window.ui.theme import CONTROL, UNIT
from mouserace_client.window.ui.view import View
from mouserace_client.window.ui.widgets import Ui

NOTICE_S = 6
LASTING_S = 3600


class Dialog(View):
    outlasts_screens = False

    def __init__(self, overlays: Overlays) -> None:
        self.overlays = overlays

    def first_field(self) -> str | None:
        """The label of the field that typing should go to from the start."""
        return None

    def open(self) -> None:
        self.overlays.open(self)

    def close(self) -> None:
        self.overlays.close(self)

    def frame(
        self, ui: Ui, title: str, width: float, height: float, closing: str | None = None
    ) -> tuple[Rect, Rect]:
        """Draws the card and its closing button. Returns its body, and what is left of its footer."""
        body = ui.dialog(title, width, height)
        footer = body.cut_bottom(CONTROL + 4, 2 * UNIT)
        ui.button(footer.cut_left(136), closing or _("Close"), self.close, "Esc")
        return body, footer


class Overlays:
    """Only the top dialog is drawn, and it takes all input."""

    def __init__(self, ui: Ui, before_dialog: Callable[[], object]) -> None:
        self.dialogs: list[Dialog] = []
        self._ui = ui
        self._before_dialog = before_dialog
        self._notice: tuple[str, theme.Colour, float] | None = None

    def open(self, dialog: Dialog) -> None:
        self._before_dialog()
        self.dialogs.append(dialog)
        self._ui.forget_focus()
        self._ui.controls.wanted = dialog.first_field()

    def close(self, dialog: Dialog) -> None:
        if dialog in self.dialogs:
            self.dialogs.remove(dialog)
            self._ui.forget_focus()

    def tell(self, text: str, *, seconds: float = NOTICE_S) -> None:
        self._notice = text, theme.INK, local_seconds() + seconds

    def report(self, problem: Problem, player: str = "", *, lasting: bool = False) -> None:
        """A lasting message stays until the screen changes, for a player who was looking elsewhere."""
        text = f"{player}: {word(problem)}" if player else word(problem)
        self._notice = text, theme.DARK_BARN, local_seconds() + (LASTING_S if lasting else NOTICE_S)

    def clear_for_next_screen(self) -> None:
        # A fresh problem may be the reason for the change. Anything else belongs to the old screen.
        if self._notice and (self._notice[1] == theme.INK or self._notice[2] > local_seconds() + NOTICE_S):
            self._notice = None
        self.dialogs = [dialog for dialog in self.dialogs if dialog.outlasts_screens]
        self._ui.forget_focus()

    def describe(self, ui: Ui) -> None:
        if self.dialogs:
            ui.notice_area = None
            self.dialogs[-1].describe(ui)
        if not self._notice or ui.now > self._notice[2]:
            return
        text, colour, until = self._notice
        ui.animate(until - ui.now + 0.01)
        area = ui.notice_area or ui.whole.inset(0, UNIT).centred(620, ui.whole.height - 16)
        width = min(area.width, ui.width_of(text, theme.SMALL) + 36)
        height = ui.height_of(text, width - 24, theme.SMALL) + 20
        bubble = area.inset().cut_bottom(height).centred(width, height)
        ui.layer()
        ui.box(bubble, colour)
        ui.paragraph(bubble.inset(12, 10), text, theme.SMALL, theme.WHITE, align="center")
