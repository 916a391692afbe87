"""Leaving full screen at the size that the window had before."""

import sys

from pyglet.window import BaseWindow

from mouserace_client.window.workarounds.macos import IS_MACOS


class FullScreen:
    """On Windows pyglet restores the size first asked for. On macOS it saves pixels and restores points."""

    def __init__(self, window: BaseWindow) -> None:
        self._window = window
        self._size = list(window.get_size())

    @property
    def is_on(self) -> bool:
        return self._window.fullscreen

    def toggle(self) -> None:
        window = self._window
        if window.fullscreen:
            window.set_fullscreen(False, width=self._size[0], height=self._size[1])
            if sys.platform == "win32":
                window.set_size(*(round(side / window.scale) for side in self._size))
        else:
            self._size = [round(side / (window.scale if IS_MACOS else 1)) for side in window.get_size()]
            window.set_fullscreen(True)
