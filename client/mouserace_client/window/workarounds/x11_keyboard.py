"""Key presses on X11."""

from pyglet.libs.x11 import xlib
from pyglet.window import key
from pyglet.window.xlib import XlibWindow

_SHIFTED_TAB = key.user_key(23)


class KeyboardWindow(XlibWindow):
    def on_deactivate(self) -> None:
        """pyglet would take the next press of a key released meanwhile for a repeat, and drop it."""
        self.pressed_keys.clear()

    def _event_text_symbol(self, ev: xlib.XEvent) -> tuple[str | None, int]:
        """X11 has a symbol of its own for Shift+Tab, which pyglet reports by its key code."""
        text, symbol = super()._event_text_symbol(ev)
        return text, key.TAB if symbol == _SHIFTED_TAB else symbol
