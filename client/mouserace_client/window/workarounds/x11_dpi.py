"""The screen's density on X11. pyglet raises unless `Xft.dpi` is a whole number, and 120% makes it 115.2."""

from pyglet.display.xlib import XlibScreen
from pyglet.libs.x11 import xlib

USUAL_DPI = 96


def install() -> None:
    XlibScreen.get_dpi = _get_dpi  # type: ignore[method-assign]


def _get_dpi(self: XlibScreen) -> int:
    setting = xlib.XGetDefault(self.display._display, b"Xft", b"dpi")  # type: ignore[attr-defined]
    try:
        dpi = round(float(setting or USUAL_DPI))
    except ValueError, OverflowError:
        return USUAL_DPI
    return dpi if dpi > 0 else USUAL_DPI
