"""Compiles the maze's shaders one by one while the start screen is being read, so that no race waits."""

from functools import partial
from itertools import product

import pyglet

from mouserace.mazes.maze import FLOOR, Maze
from mouserace_client.background import Background
from mouserace_client.window.board.camera import Camera
from mouserace_client.window.board.ground import Ground
from mouserace_client.window.ui.canvas import Canvas
from mouserace_client.window.ui.rect import Rect

PAUSE_S = 0.15


def warm_up(canvas: Canvas, background: Background) -> None:
    for number, (is_foggy, side) in enumerate(product((False, True), (40, 8)), start=1):
        background.call_later(number * PAUSE_S, partial(_draw_ground, canvas, is_foggy, side))


def _draw_ground(canvas: Canvas, is_foggy: bool, side: int) -> None:
    """A driver compiles a shader when it first draws with it. The next frame covers this."""
    camera = Camera(3, 3)
    camera.aim(Rect(0, 0, side / canvas.scale, side / canvas.scale), canvas.scale)
    Ground(Maze.filled(3, 3, FLOOR, 0, (1,)), is_foggy=is_foggy).draw(canvas, camera)
    pyglet.gl.glFlush()
