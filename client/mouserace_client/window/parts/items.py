"""Things to do that may be shown as buttons, or be tucked away while their keys still work."""

from collections.abc import Iterable
from typing import NamedTuple

from mouserace_client.window.ui.controls import Action
from mouserace_client.window.ui.rect import Rect
from mouserace_client.window.ui.widgets import Style, Ui


class Item(NamedTuple):
    label: str
    action: Action | None
    key: str | None = None
    style: Style = "plain"


def describe_items(ui: Ui, places: Iterable[Rect], items: Iterable[Item]) -> None:
    for place, item in zip(places, items, strict=True):
        ui.button(place, *item)


def add_shortcuts(ui: Ui, items: Iterable[Item]) -> None:
    for item in items:
        if item.key:
            ui.shortcut(item.key, item.action)
