"""Typing the code from a worksheet, or from a friend's results, to race that maze."""

from collections.abc import Callable

from mouserace.mazes.codes import code_of, recipe_from_text
from mouserace.mazes.recipe import Recipe
from mouserace.problem import Problem, translatable
from mouserace_client.language import _, word
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.controls import Text
from mouserace_client.window.ui.overlays import Dialog, Overlays
from mouserace_client.window.ui.theme import CONTROL
from mouserace_client.window.ui.widgets import Ui

_EXAMPLE = code_of(Recipe(seed=123_456_789_012))


class CodeDialog(Dialog):
    def __init__(self, overlays: Overlays, race: Callable[[Recipe], object]) -> None:
        super().__init__(overlays)
        self._race = race
        self._typed = Text()
        self._problem: Problem | None = None

    def first_field(self) -> str:
        return _("Maze code")

    def describe(self, ui: Ui) -> None:
        body, footer = self.frame(ui, _("Type a code"), 560, 256, _("Cancel"))
        ui.field(body.cut_top(CONTROL + 8), self.first_field(), self._typed.entry(200, self._confirm))
        if self._problem:
            ui.paragraph(body, word(self._problem), theme.SMALL, theme.BARN)
        else:
            advice = _("It is at the foot of a worksheet and in a race's results, and looks like {example}.")
            ui.paragraph(body, advice.format(example=_EXAMPLE), theme.SMALL, theme.SOFT_INK)
        ui.button(footer.cut_right(160), _("Race!"), self._confirm, "Enter", "primary")

    def _confirm(self) -> None:
        self.close()
        try:
            recipe = _recipe_of_code(self._typed.value)
        except Problem as problem:
            self._problem = problem
            self.open()  # which puts the focus back in the field
        else:
            self._race(recipe)


def _recipe_of_code(text: str) -> Recipe:
    """Other text would pass for a seed, and give a maze that is not the one on the paper."""
    recipe = recipe_from_text(text, Recipe(loops=0))
    if recipe != recipe_from_text(text, Recipe(loops=1)):  # Only a code sets every option.
        raise Problem(translatable("That is not a maze code. A code looks like {example}."), example=_EXAMPLE)
    return recipe
