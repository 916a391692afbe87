"""Slow first times, got out of the way one by one while the start screen is being read."""

from functools import partial
from importlib import import_module
from itertools import product

import pyglet

from mouserace_client.window.background import Background
from mouserace_client.window.ui.canvas import Canvas
from mouserace_client.window.ui.rect import Rect

PAUSE_S = 0.15


def warm_up(canvas: Canvas, background: Background) -> None:
    steps = [partial(_draw_ground, canvas, *kind) for kind in product((False, True), (40, 8))]

    def take_step(_: object) -> None:
        steps.pop(0)()
        if steps:
            pyglet.clock.schedule_once(take_step, PAUSE_S)

    def load_rooms(_: float) -> None:
        background.on_disk(partial(import_module, "mouserace_client.window.room.travels"), take_step)

    pyglet.clock.schedule_once(load_rooms, PAUSE_S)


def _draw_ground(canvas: Canvas, is_foggy: bool, side: int) -> None:
    """A driver compiles a shader when it first draws with it. The next frame covers this."""
    from mouserace.mazes.maze import FLOOR, Maze
    from mouserace_client.window.board.camera import Camera
    from mouserace_client.window.board.ground import Ground

    camera = Camera(3, 3)
    camera.aim(Rect(0, 0, side / canvas.scale, side / canvas.scale), canvas.scale)
    Ground(Maze.filled(3, 3, FLOOR, 0, (1,)), is_foggy=is_foggy).draw(canvas, camera)
    pyglet.gl.glFlush()
