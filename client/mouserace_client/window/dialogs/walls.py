"""Asking which symbols of a file are wall, by showing the maze that each answer would give."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

from mouserace.files.faults import printable
from mouserace.files.questions import COLOURED_WALLS, DARK_WALLS, UnclearWall
from mouserace.files.reading import Reading
from mouserace.problem import Problem
from mouserace_client.language import _
from mouserace_client.window.parts.unsettled import Sketch
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.overlays import Dialog, Overlays
from mouserace_client.window.ui.theme import CONTROL, UNIT
from mouserace_client.window.ui.widgets import Ui

Walls = tuple[str, ...]


class WallsDialog(Dialog):
    def __init__(self, overlays: Overlays, question: UnclearWall, answer: Callable[[Walls], object]) -> None:
        super().__init__(overlays)
        self._answer = answer
        self._options: list[tuple[Walls, Sketch, Reading]] = []
        for walls, reading in question.options.items():
            with suppress(Problem):  # It would leave no floor.
                self._options.append((walls, Sketch(reading), reading))

    def describe(self, ui: Ui) -> None:
        body, _footer = self.frame(ui, _("Which is the wall?"), 820, 560, _("Cancel"))
        advice = _("The file can be read in two ways. Choose the maze that you meant.")
        ui.text(body.cut_top(22), advice, theme.SMALL, theme.SOFT_INK)
        for place, (walls, sketch, reading) in zip(body.columns(2, 3 * UNIT), self._options, strict=False):
            key = "Left" if place.x == body.x else "Right"
            ui.button(
                place.cut_bottom(CONTROL + 4), _label(walls), partial(self._choose, walls), key, "primary"
            )
            sketch.draw(ui, place, reading)
            ui.layer()

    def _choose(self, walls: Walls) -> None:
        self.close()
        self._answer(walls)


def _label(walls: Walls) -> str:
    if walls == DARK_WALLS:
        return _("Only dark squares are wall")
    if walls == COLOURED_WALLS:
        return _("Coloured squares are wall too")
    return _("Wall: {tokens}").format(tokens="  ".join(map(printable, walls)))
