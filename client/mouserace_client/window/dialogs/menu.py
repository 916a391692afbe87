"""All that a race keeps off its screen."""

from collections.abc import Callable
from functools import partial

from mouserace_client.language import _
from mouserace_client.window.parts.items import Item
from mouserace_client.window.ui.controls import Action
from mouserace_client.window.ui.overlays import Dialog, Overlays
from mouserace_client.window.ui.theme import CONTROL, UNIT
from mouserace_client.window.ui.widgets import Ui

ROW = CONTROL + 4


class MenuDialog(Dialog):
    def __init__(self, overlays: Overlays, columns: Callable[[], list[list[Item]]]) -> None:
        super().__init__(overlays)
        self._columns = columns

    def describe(self, ui: Ui) -> None:
        columns = self._columns()
        height = 140 + (ROW + UNIT) * max(map(len, columns))
        body, _footer = self.frame(ui, _("Menu"), 48 + 200 * len(columns), height, _("Back"))
        for strip, items in zip(body.columns(len(columns), 2 * UNIT), columns, strict=True):
            for label, action, key, style in items:
                ui.button(strip.cut_top(ROW), label, action and partial(self._choose, action), key, style)

    def _choose(self, action: Action) -> None:
        self.close()
        action()
