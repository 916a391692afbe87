"""pyglet's window for this system, with the workarounds that it needs. Importing this installs them."""

import sys

import pyglet
from pyglet.gl import ContextException
from pyglet.graphics.shader import ShaderException
from pyglet.window import BaseWindow

if sys.platform == "win32":
    from mouserace_client.window.workarounds.windows_layout import read_layout

    Window = pyglet.window.Window
elif sys.platform == "darwin":
    from mouserace_client.window.workarounds import macos_layout
    from mouserace_client.window.workarounds.macos_layout import read_layout

    macos_layout.install()
    Window = pyglet.window.Window
else:
    from mouserace_client.window.workarounds import fontconfig, x11_dpi
    from mouserace_client.window.workarounds.x11_clipboard import ClipboardWindow
    from mouserace_client.window.workarounds.x11_drops import DropWindow
    from mouserace_client.window.workarounds.x11_keyboard import KeyboardWindow
    from mouserace_client.window.workarounds.x11_layout import read_layout

    fontconfig.install()
    x11_dpi.install()

    class Window(ClipboardWindow, DropWindow, KeyboardWindow):
        pass


__all__ = ["create_window", "read_layout"]


def create_window(width: int, height: int, title: str) -> BaseWindow:
    try:
        window: BaseWindow = Window(width, height, title, resizable=True, file_drops=True)
    except ShaderException as error:  # Windows gives whatever version it has, where others refuse
        info = pyglet.gl.gl_info
        cause = f"{info.get_renderer()}, OpenGL {info.get_version_string()}"
        for half_made in list(pyglet.app.windows):
            half_made.close()
        raise ContextException(cause) from error
    return window
