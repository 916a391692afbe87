"""In place of a screen that cannot be drawn. The stay in the room goes on behind it."""

from mouserace.problem import Problem
from mouserace_client.language import _, word
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.controls import Action
from mouserace_client.window.ui.theme import CONTROL, UNIT
from mouserace_client.window.ui.view import View
from mouserace_client.window.ui.widgets import Ui


class FaultScreen(View):
    def __init__(self, problem: Problem, try_again: Action, leave: Action) -> None:
        self._problem, self._try_again, self._leave = problem, try_again, leave

    def describe(self, ui: Ui) -> None:
        body = ui.card(ui.whole.centred(640, 240), 3 * UNIT)
        ui.text(body.cut_top(28, 2 * UNIT), _("Something went wrong"), theme.LARGE, bold=True)
        footer = body.cut_bottom(CONTROL + 4)
        ui.paragraph(body, word(self._problem))
        ui.button(footer.cut_left(136), _("Leave"), self._leave, "Esc")
        ui.button(footer.cut_right(210), _("Carry on"), self._try_again, "Enter", "primary")
