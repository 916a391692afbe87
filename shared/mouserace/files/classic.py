"""The classic Java game's .dat: rows, columns and then every square, as big-endian 32-bit numbers."""

import re
import struct
from collections.abc import Sequence

from mouserace.files import faults
from mouserace.files.contents import Contents
from mouserace.files.notes import NO_NOTES, Notes
from mouserace.files.reading import Legend, Reading
from mouserace.mazes.maze import Maze, check_size
from mouserace.problem import Problem, translatable

_HEADER = struct.Struct(">ii")
_LEGEND = Legend(wall=b"\0", floor=b"\1", start=b"\2", granary=b"\3")
_SQUARES = re.compile(rb"(?:\0\0\0[\0-\3])*+")
_OPENING = re.compile(rb"\0\0|.{8}\0\0\0[\0-\3]|(?=.{,7}\0)[\0-\x7f].{7}\Z", re.DOTALL)
"""There is no magic number. Accept a small row count, or any size followed by a square or the file's end."""


def recognises(contents: Contents) -> bool:
    return bool(_OPENING.match(contents.data))


def read(contents: Contents) -> Reading:
    data = contents.data
    if len(data) < _HEADER.size:
        raise faults.cut_short()
    rows, cols = _HEADER.unpack_from(data)
    check_size(rows, cols)
    # The game does not shorten a file that it overwrites, so whatever follows the squares is left over.
    end = _HEADER.size + 4 * rows * cols
    if len(data) < end:
        raise faults.cut_short()
    sound = _SQUARES.match(data, _HEADER.size, end)
    if sound and sound.end() < end:
        row, column = divmod((sound.end() - _HEADER.size) // 4, cols)
        raise Problem(
            translatable("The square at row {row}, column {column} is not wall, floor, mouse or granary."),
            row=row + 1,
            column=column + 1,
        )
    return _LEGEND.read(rows, cols, data[_HEADER.size + 3 : end : 4])


def write(maze: Maze, route: Sequence[int] = (), notes: Notes = NO_NOTES) -> bytes:
    if maze.without_lone_burrows().pieces:
        raise Problem(translatable("A .dat file cannot hold pieces. Save this maze as .maze or .png."))
    if set(maze.granaries) != {maze.area - 1}:
        raise Problem(
            translatable(
                "A .dat file cannot hold this maze: the classic game has one granary, "
                "in the bottom-right square. Save it as .maze or .png."
            )
        )
    numbers = bytearray(4 * maze.area)
    numbers[3::4] = _LEGEND.symbols(maze)
    return _HEADER.pack(maze.rows, maze.cols) + numbers
