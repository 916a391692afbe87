"""Keeping a Chinese input method out of the way on Windows, where it would swallow every letter key."""

import ctypes
import sys

from pyglet.window import BaseWindow

_DEFAULT_CONTEXT = 0x10


class InputMethod:
    def __init__(self, window: BaseWindow) -> None:
        self._window = window
        self._is_allowed = True

    def allow(self, is_allowed: bool) -> None:
        """It is wanted only while a text field is being typed in."""
        if sys.platform == "win32" and is_allowed != self._is_allowed:
            for name in ("_hwnd", "_view_hwnd"):  # pyglet draws in a child window
                handle = ctypes.c_void_p(getattr(self._window, name))
                ctypes.windll.imm32.ImmAssociateContextEx(handle, None, _DEFAULT_CONTEXT * is_allowed)
        self._is_allowed = is_allowed
