"""Where pyglet behaves differently on macOS. Read from its source, and never run on a Mac."""

import sys
from importlib import import_module

from pyglet.display.base import Screen

IS_MACOS = sys.platform == "darwin"

LOOP_INTERVAL_S = 1 / 240 if IS_MACOS else None
"""On Apple silicon the event loop polls, ten thousand times a second unless it is given an interval."""

TEXT_PRECEDES_KEY = IS_MACOS
"""Whether a letter's `on_text` comes before its `on_key_press`."""


def pixels_per_point(screen: Screen) -> float:
    """A new window's size is in points everywhere, but only macOS gives the screen's size in points too."""
    return 1 if IS_MACOS else screen.get_scale()


def quit_by_closing() -> None:
    """The menu's Quit would end the process at once, with drafts unwritten and guests unasked about."""
    if sys.platform == "darwin":
        cocoapy = import_module("pyglet.libs.darwin.cocoapy")
        menu = cocoapy.ObjCClass("NSApplication").sharedApplication().mainMenu().itemAtIndex_(0).submenu()
        menu.itemAtIndex_(menu.numberOfItems() - 1).setAction_(cocoapy.get_selector("performClose:"))
