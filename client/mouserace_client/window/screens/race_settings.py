"""The settings that the lobby keeps in front."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from mouserace.rules.settings import MAX_SPEED, MIN_SPEED
from mouserace_client.language import _
from mouserace_client.window.screens import fields
from mouserace_client.window.ui.rect import Rect
from mouserace_client.window.ui.widgets import Ui

if TYPE_CHECKING:
    from mouserace_client.window.room.session import Session

T = TypeVar("T")

SPEEDS = (MIN_SPEED, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, MAX_SPEED)
CUPS = (1, 3, 5, 10)
ROW = 32


def describe_race_settings(ui: Ui, area: Rect, session: "Session") -> None:
    settings, maze, setter = session.settings, session.mirror.maze, session.setter
    sized = maze if settings.keep_maze and maze else settings.recipe
    size = sized.rows, sized.cols

    def resize(sides: tuple[int, int]) -> None:
        session.change_recipe(rows=sides[0], cols=sides[1])

    presets = {(side, side): f"{side}×{side}" for side in fields.PRESET_SIDES}
    _describe_choice(ui, area, _("Size"), "Z", presets, size, resize if session.leads else None)
    fields.size_fields(
        ui, area.cut_top(ROW, 4), *size, (lambda *sides: resize(sides)) if session.leads else None
    )
    shown = _("{} squares/s").format
    ui.stepper(
        ui.caption(area, _("Speed"), ROW),
        _("Speed"),
        settings.speed,
        SPEEDS,
        setter("speed"),
        shown=shown,
        key="P",
    )
    fields.time_limit_stepper(
        ui, ui.caption(area, _("Time limit"), ROW), settings.time_limit, setter("time_limit")
    )
    _describe_choice(
        ui, area, _("Races in the cup"), "U", {n: str(n) for n in CUPS}, settings.races, setter("races")
    )
    ui.switch(area.cut_top(28, 2), _("Fog"), settings.fog, setter("fog"), "F")
    keep = None if settings.fog else setter("keep_maze")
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
