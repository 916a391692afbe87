"""Pasting on X11. pyglet raises on text that is not UTF-8, and waits for ever on an owner that has frozen."""

from ctypes import byref, string_at
from select import select
from time import monotonic

from pyglet.libs.x11 import xlib
from pyglet.window.xlib import XlibWindow

TIMEOUT_S = 1


class ClipboardWindow(XlibWindow):
    def get_clipboard_text(self) -> str:
        display, window, clipboard = self._x_display, self._window, self._clipboard_atom
        assert window
        if xlib.XGetSelectionOwner(display, clipboard) == window:
            return self._clipboard_str or ""
        xlib.XConvertSelection(display, clipboard, self._utf8_atom, clipboard, window, xlib.CurrentTime)
        if not self._wait_for_owner():
            return ""
        data, size, _ = self.get_single_property(window, clipboard, self._utf8_atom)
        text = string_at(data, size).decode(errors="replace")
        xlib.XFree(data)
        return text

    def _wait_for_owner(self) -> bool:
        """Returns whether it has handed over its text."""
        event, deadline = xlib.XEvent(), monotonic() + TIMEOUT_S
        while not xlib.XCheckTypedWindowEvent(
            self._x_display, self._window, xlib.SelectionNotify, byref(event)
        ):
            if (left := deadline - monotonic()) <= 0:
                return False
            select([xlib.XConnectionNumber(self._x_display)], [], [], left)
        return bool(event.xselection.property == self._clipboard_atom)
