"""Opening the window, or saying in one line why it cannot open."""

import signal
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING

import pyglet

from mouserace.problem import Problem, translatable
from mouserace_client.window.workarounds.options import set_options

if TYPE_CHECKING:
    from pyglet.window import BaseWindow

    from mouserace_client.window.router import Router

SIZE = 1280, 720
LEAST_SIZE = 640, 480


def launch(begin: Callable[[Router], object] | None = None) -> None:
    set_options()
    window = _open_window()

    from mouserace_client.window.shell import Shell

    shell = Shell(window)
    for signal_number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(signal_number, lambda *_: pyglet.app.exit())
    if begin:
        begin(shell.router)
    else:
        shell.router.resume()
    shell.run()


def _open_window() -> BaseWindow:
    try:
        # These imports load the system's libraries, which may be missing.
        from mouserace_client.window.workarounds.macos import pixels_per_point
        from mouserace_client.window.workarounds.window import create_window

        screen = pyglet.display.get_display().get_default_screen()
        width, height = (side / pixels_per_point(screen) for side in (screen.width, screen.height))
        room = min(1, 0.92 * width / SIZE[0], 0.88 * height / SIZE[1])
        window = create_window(round(SIZE[0] * room), round(SIZE[1] * room), "Mouserace")
    except Exception as error:  # each system, and each missing library, has an exception of its own
        if type(error).__name__ == "NoSuchDisplayException":
            wording = translatable(
                "There is no display for the window. `mouserace serve` and `mouserace bot` need none."
            )
        elif not isinstance(error, ImportError) and not type(error).__module__.startswith("pyglet"):
            wording = translatable("That did not work: {cause}")
        elif sys.platform == "linux":
            wording = translatable(
                "The window needs OpenGL 3.3 ({cause}). Install libgl1, libgl1-mesa-dri and libfontconfig1."
            )
        else:
            wording = translatable("The window needs OpenGL 3.3 ({cause}). Update the graphics driver.")
        raise Problem(wording, cause=error) from error
    window.set_minimum_size(*LEAST_SIZE)
    return window
