"""A question with a few answers, and a way out."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from mouserace_client.language import _
from mouserace_client.window.ui.controls import Action
from mouserace_client.window.ui.overlays import Dialog, Overlays
from mouserace_client.window.ui.widgets import Style, Ui


class Answer(NamedTuple):
    label: str
    action: Action
    key: str
    style: Style = "plain"


class Question(Dialog):
    def __init__(
        self,
        overlays: Overlays,
        title: str,
        text: str,
        answers: Sequence[Answer],
        *,
        outlasts_screens: bool = False,
    ) -> None:
        super().__init__(overlays)
        self.outlasts_screens = outlasts_screens
        self._title, self._text, self._answers = title, text, answers

    def describe(self, ui: Ui) -> None:
        width = 280 + 200 * len(self._answers)
        body, footer = self.frame(
            ui, self._title, width, 152 + ui.height_of(self._text, width - 48), _("Cancel")
        )
        ui.paragraph(body, self._text)
        for answer in self._answers:
            ui.button(
                footer.cut_right(210), answer.label, partial(self._give, answer), answer.key, answer.style
            )

    def _give(self, answer: Answer) -> None:
        self.close()
        answer.action()
