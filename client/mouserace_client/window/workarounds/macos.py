"""Where pyglet behaves differently on macOS. Read from its source, and never run on a Mac."""

import sys
from importlib import import_module

import pyglet
from pyglet.display.base import Screen

IS_MACOS = sys.platform == "darwin"

_IS_POLLING = type(pyglet.app.event_loop).__name__ == "CocoaAlternateEventLoop"
LOOP_INTERVAL_S = 1 / 240 if _IS_POLLING else None
"""On M1 chips the event loop polls, ten thousand times a second unless it is given an interval."""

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
        # The window's delegate answers this. `performClose:` needs a close button, and full screen has none.
        menu.itemAtIndex_(menu.numberOfItems() - 1).setAction_(cocoapy.get_selector("windowShouldClose:"))
