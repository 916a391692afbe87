"""Drawing frames on demand, where pyglet expects to draw them at a fixed rate."""

from collections.abc import Callable
from time import perf_counter

import pyglet
from pyglet.window import BaseWindow


def replace_draw(window: BaseWindow, replacement: Callable[[], object]) -> None:
    """pyglet calls `draw` while a window is dragged on Windows, and would flip a buffer that nobody drew."""
    window.draw = lambda dt: replacement()  # type: ignore[method-assign, assignment]


def schedule_at(callback: Callable[[float], object], time: float) -> None:
    """`time` is by `perf_counter`. pyglet would count a delay from the start of this turn of its loop."""
    pyglet.clock.get_default().update_time()
    pyglet.clock.schedule_once(callback, max(0, time - perf_counter()))
