"""The settings that the lobby keeps in front."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Literal, TypeVar

from mouserace.rules import permissions
from mouserace.rules.settings import MAX_SPEED, MIN_SPEED
from mouserace_client.language import _
from mouserace_client.session.session import Session
from mouserace_client.window.parts import fields
from mouserace_client.window.ui.rect import Rect
from mouserace_client.window.ui.widgets import Ui

T = TypeVar("T")

SPEEDS = (MIN_SPEED, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, MAX_SPEED)
Races = Literal[1, 3, 5, 10]
CUPS: tuple[Races, ...] = (1, 3, 5, 10)
ROW = 32


def describe_race_settings(
    ui: Ui,
    area: Rect,
    session: Session,
    resize: Callable[[int, int], object],
    set_races: Callable[[Races], object],
) -> None:
    settings, size, change = session.settings.current, session.settings.size, session.settings.change
    leads = session.may(permissions.lead)
    presets = {(side, side): f"{side}×{side}" for side in fields.PRESET_SIDES}
    _describe_choice(
        ui, area, _("Size"), "Z", presets, size, (lambda sides: resize(*sides)) if leads else None
    )
    fields.size_fields(ui, area.cut_top(ROW, 4), *size, resize if leads else None)
    ui.stepper(
        ui.caption(area, _("Speed"), ROW),
        _("Speed"),
        settings.speed,
        SPEEDS,
        (lambda speed: change(speed=speed)) if leads else None,
        shown=_("{} squares/s").format,
        key="P",
    )
    row = ui.caption(area, _("Time limit"), ROW)
    fields.time_limit_stepper(
        ui, row, settings.time_limit, (lambda to: change(time_limit=to)) if leads else None
    )
    cups = {races: str(races) for races in CUPS}
    _describe_choice(ui, area, _("Races in the cup"), "U", cups, settings.races, set_races if leads else None)
    ui.switch(
        area.cut_top(28, 2), _("Fog"), settings.fog, (lambda on: change(fog=on)) if leads else None, "F"
    )
    keep = (lambda on: change(keep_maze=on)) if leads and not settings.fog else None
    ui.switch(area.cut_top(28, 2), _("Keep the maze"), settings.keep_maze, keep, "Y")


def _describe_choice(
    ui: Ui,
    area: Rect,
    caption: str,
    key: str,
    options: Mapping[T, str],
    chosen: T,
    change: Callable[[T], object] | None,
) -> None:
    """Its key moves on to the next option."""
    if change:
        order = list(options)
        following = order[(order.index(chosen) + 1) % len(order) if chosen in order else 0]
        ui.shortcut(key, partial(change, following))
        ui.key_cap(area.inset().cut_top(18).moved(0, -2), key)
    ui.choice(ui.caption(area, caption, ROW), options, chosen, change)
    area.cut_top(-4, 0)
