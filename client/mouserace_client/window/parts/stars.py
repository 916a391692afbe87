"""How a lone player did: stars, their time, and what it should be measured against."""

from typing import NamedTuple

from mouserace.rules.results import Result
from mouserace_client import wording
from mouserace_client.window.art import icons
from mouserace_client.window.board.confetti import draw_confetti
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.rect import Rect
from mouserace_client.window.ui.widgets import Ui

BEST_AT_S = 1.0
"""A new best is cheered after the last star."""


class Verdict(NamedTuple):
    result: Result
    stars: int
    notes: list[str]
    is_new_best: bool


def describe_stars(ui: Ui, area: Rect, verdict: Verdict, age: float) -> None:
    result, notes = verdict.result, area.cut_bottom(28)
    if verdict.is_new_best:
        ui.box(notes.inset(-5 * ui.pop(age - BEST_AT_S)), theme.WHEAT, 14)
    ui.text(notes, "  ·  ".join(verdict.notes), theme.SMALL, bold=verdict.is_new_best, align="center")
    if area.height > 150:
        figure = wording.outcome_of(result) if result.score is None else wording.points(result.score)
        size = theme.HUGE if result.has_made_it else theme.TITLE
        ui.text(area.cut_bottom(60, 0), figure, size, bold=True, align="center")
    side, (x, y) = min(104, area.height - 12), area.centre
    for number in range(3):
        spot = x + (number - 1) * side * 1.05, y + (-6 if number == 1 else 6)
        shown_for = age - 0.2 - 0.25 * number
        ui.picture((icons.star, False), *spot, side)
        if number < verdict.stars and shown_for > 0:
            ui.picture((icons.star, True), *spot, side, zoom=1 + ui.pop(shown_for) * 0.7)
    if verdict.is_new_best:
        draw_confetti(ui, *notes.centre, age - BEST_AT_S)
    if age < BEST_AT_S:
        ui.animate()
