"""PNG pictures. Pillow is slow to load and a server has no use for it, so it waits behind this module."""

from collections.abc import Sequence

from mouserace.files.contents import Contents
from mouserace.mazes.maze import Maze


def recognises(contents: Contents) -> bool:
    return contents.data.startswith(b"\x89PNG")


def read(contents: Contents) -> Maze:
    from mouserace.files.png_reading import read_picture

    return read_picture(contents.data)


def write(maze: Maze, route: Sequence[int] = ()) -> bytes:
    from mouserace.files.png_drawing import draw_picture

    return draw_picture(maze, route)
