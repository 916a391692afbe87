"""Keyboard layouts on macOS. Written from pyglet's source, and never run on a Mac."""

from typing import Any

from pyglet.libs.darwin import quartzkey
from pyglet.window import BaseWindow
from pyglet.window.cocoa import pyglet_view

from mouserace_client.window.workarounds.layout import SCAN_CODES, Layout

_US_SYMBOLS = {getattr(quartzkey, f"QZ_{position}"): ord(position) for position in SCAN_CODES}
_get_symbol = pyglet_view.getSymbol


def install() -> None:
    """pyglet has no symbol for a Russian or Greek letter, and the French digit row gives punctuation."""
    quartzkey.keymap.update({code: symbol for code, symbol in _US_SYMBOLS.items() if chr(symbol).isdigit()})
    pyglet_view.getSymbol = _get_latin_symbol


def read_layout(window: BaseWindow) -> Layout:
    """pyglet has no binding for what a key would type, so here the letters steer wherever they are."""
    return Layout()


def _get_latin_symbol(nsevent: Any) -> Any:
    return _get_symbol(nsevent) or _US_SYMBOLS.get(nsevent.keyCode())
