"""Pictures. Pillow is slow to load and a server has no use for it, so it waits behind this module."""

import re
from collections.abc import Sequence

from mouserace.files.contents import Contents
from mouserace.files.notes import NO_NOTES, Notes
from mouserace.files.reading import Reading
from mouserace.mazes.maze import Maze

_SIGNATURE = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|BM.{12}.\0\0\0|RIFF....WEBP", re.DOTALL)


def recognises(contents: Contents) -> bool:
    return bool(_SIGNATURE.match(contents.data))


def read(contents: Contents) -> Reading:
    from mouserace.files.imaging import decoding, own_png, search

    picture = decoding.decode(contents.data)
    if own_png.is_ours(picture):
        return own_png.read_ours(picture)
    return search.find_maze(picture, contents.walls)


def write(maze: Maze, route: Sequence[int] = (), notes: Notes = NO_NOTES) -> bytes:
    from mouserace.files.imaging.own_png import draw_picture

    return draw_picture(maze, route)
