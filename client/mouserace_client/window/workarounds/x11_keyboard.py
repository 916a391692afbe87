"""Key presses and typed text on X11."""

from collections.abc import Sequence
from ctypes import byref, c_int, create_string_buffer
from typing import Any

from pyglet.libs.x11 import xlib
from pyglet.window import key
from pyglet.window.xlib import XlibWindow

_SHIFTED_TAB = 0xFE20


def symbol_for(keysym: int, key_code: int) -> int:
    """The symbol that pyglet would give, except that Shift+Tab, which it does not know, is Tab."""
    if keysym == _SHIFTED_TAB:
        return key.TAB
    if ord("A") <= keysym <= ord("Z"):
        return ord(chr(keysym).lower())
    return keysym if keysym in key._key_names else key.user_key(key_code)


class KeyboardWindow(XlibWindow):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        self._held_symbols: dict[int, int] = {}
        super().__init__(*args, **kwargs)

    def on_deactivate(self) -> None:
        """pyglet would take the next press of a key released meanwhile for a repeat, and drop it."""
        self.pressed_keys.clear()
        self._held_symbols.clear()

    def _recreate(self, changes: Sequence[str]) -> None:
        """Going to full screen makes a new X window, and pyglet would leave dead keys tied to the old one."""
        if self._x_ic:
            xlib.XDestroyIC(self._x_ic)
            self._x_ic = None
        super()._recreate(changes)

    def _event_text_symbol(self, ev: xlib.XEvent) -> tuple[str | None, int]:
        symbol = self._symbol(ev)
        # pyglet names the window under the pointer here, but dead keys are composed only for the outer one.
        is_composing = xlib.XFilterEvent(ev, self._window)
        return None if is_composing or ev.type != xlib.KeyPress else self._text(ev), symbol

    def _symbol(self, ev: xlib.XEvent) -> int:
        """A key keeps its symbol while it is down, or a change of Shift or layout would leave it stuck."""
        key_code, keysym = ev.xkey.keycode, xlib.KeySym()
        if not key_code:  # the result of composing, which is only text
            return 0
        xlib.XLookupString(ev.xkey, None, 0, byref(keysym), None)
        symbol = self._held_symbols.setdefault(key_code, symbol_for(keysym.value, key_code))
        if ev.type == xlib.KeyRelease:
            del self._held_symbols[key_code]
        return symbol

    def _text(self, ev: xlib.XEvent) -> str:
        """pyglet raises if a key types two characters, or an accent where the locale is not UTF-8."""
        buffer = create_string_buffer(128)
        if self._x_ic:
            size = xlib.Xutf8LookupString(self._x_ic, ev.xkey, buffer, len(buffer), None, byref(c_int()))
        else:
            size = xlib.XLookupString(ev.xkey, buffer, len(buffer), None, None)
        return buffer.raw[:size].decode(errors="ignore")
