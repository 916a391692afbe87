"""pyglet's window for this system, with the workarounds that it needs."""

import sys

import pyglet
from pyglet.window import BaseWindow

if sys.platform == "linux":
    from mouserace_client.window.workarounds.x11_keyboard import KeyboardWindow

    class Window(KeyboardWindow):
        pass

else:
    Window = pyglet.window.Window


def create_window(width: int, height: int, title: str) -> BaseWindow:
    window: BaseWindow = Window(width, height, title, resizable=True, file_drops=True)
    return window
