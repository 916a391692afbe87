"""Choosing the pieces for fresh mazes, and saying what they do."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal

from mouserace.mazes.pieces import FAMILIES, Family
from mouserace.rules.clock import COUNTDOWN, SECOND
from mouserace_client import wording
from mouserace_client.language import _
from mouserace_client.window.art.pieces import family_icon
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.controls import Control
from mouserace_client.window.ui.rect import Rect
from mouserace_client.window.ui.widgets import Ui

Chosen = tuple[Family, ...] | Literal["some"]
LEGEND_SHOWN = 8 * SECOND
"""How far into a round its pieces are explained."""
_LINE = 44


def describe_pieces_choice(
    ui: Ui, rect: Rect, chosen: Chosen, change: Callable[[Chosen], object] | None
) -> None:
    """None, some, or any of the kinds, which are switched one by one."""
    rect, kinds = rect.inset(), () if chosen == "some" else chosen
    icons = rect.cut_right(rect.height * len(FAMILIES), 4)
    words: dict[Chosen, str] = {(): _("None"), "some": _("Some")}
    ui.choice(rect, words, chosen, change)
    ui.box(icons, theme.SAND)
    for family, cell in zip(FAMILIES, icons.inset(2).columns(len(FAMILIES), 1), strict=True):
        is_on = family in kinds
        switched = tuple(each for each in FAMILIES if (each in kinds) != (each == family))
        control = Control(cell, wording.families()[family].name, change and partial(change, switched))
        if ui.add(control, is_named=False) or is_on:
            ui.box(cell, theme.WHEAT if is_on and change else theme.PAPER, theme.RADIUS - 2)
        if is_on:
            ui.box(cell, theme.INK if change else theme.SOFT_INK, theme.RADIUS - 2, outline=1.5)
        opacity = 1 if is_on else 0.7 if change else 0.3
        ui.picture((family_icon, family), *cell.centre, cell.height - 7, opacity=opacity)


def describe_legend(ui: Ui, area: Rect, families: Sequence[Family], time: int, *, kept: float) -> None:
    """As a round begins. Cut from the bottom of `area`, leaving `kept`: with little room, only pictures."""
    if not (families and -COUNTDOWN <= time < LEGEND_SHOWN and area.height >= _LINE + kept):
        return
    if (height := _LINE * len(families) + 2 * theme.UNIT) + kept > area.height:
        row = ui.card(area.cut_bottom(_LINE), 4)
        for family, place in zip(families, row.columns(len(families)), strict=True):
            ui.picture((family_icon, family), *place.centre, 32)
        return
    card = ui.card(area.cut_bottom(height), theme.UNIT)
    size = theme.LARGE if card.width > 440 else theme.SMALL
    for family in families:
        line, sentence = card.cut_top(_LINE, 0), wording.families()[family].sentence
        ui.picture((family_icon, family), *line.cut_left(32).centre, 32)
        ui.paragraph(line.centred(line.width, ui.height_of(sentence, line.width, size)), sentence, size)
