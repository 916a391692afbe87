"""Micromouse .num: a line for each cell, `x y north east south west`, where 1 is a wall."""

import re
from array import array
from itertools import product

from mouserace.files.contents import OPENING_CHARACTERS, Contents
from mouserace.files.micromouse import EAST, NORTH, SOUTH, WEST, read_cells, size_in_squares
from mouserace.files.reading import Reading
from mouserace.problem import Problem, translatable

_CELL = re.compile(
    r"^[ \t]*" + r"[ \t,;]+".join(["([0-9]{1,18})"] * 2 + ["([01])"] * 4) + r"[ \t]*$", re.MULTILINE
)
_WALLS = {
    digits: sum(side * int(digit) for side, digit in zip((NORTH, EAST, SOUTH, WEST), digits, strict=True))
    for digits in product("01", repeat=4)
}
_MISSING = 0xFF
_FEWEST_CELLS = 6


def recognises(contents: Contents) -> bool:
    """By its many different cells, since a row of a narrow grid of 0 and 1 looks like one line of it."""
    cells = _CELL.finditer(contents.text, 0, OPENING_CHARACTERS)
    return len({cell.group(1, 2) for cell in cells}) >= _FEWEST_CELLS


def read(contents: Contents) -> Reading:
    xs, ys, lines, walls = array("q"), array("q"), array("q"), bytearray()
    for index, line in enumerate(contents.lines):
        if cell := _CELL.match(line):
            xs.append(int(cell[1]))
            ys.append(int(cell[2]))
            lines.append(index + 1)
            walls.append(_WALLS[cell.group(3, 4, 5, 6)])
        elif line and walls:  # What comes before the first cell is a title.
            raise Problem(
                translatable("Line {line} should be x, y and then 0 or 1 for each of four walls."),
                line=index + 1,
            )

    width, height = max(xs, default=0) + 1, max(ys, default=0) + 1
    size_in_squares(width, height)
    cells = bytearray([_MISSING]) * (width * height)
    for x, y, number, cell_walls in zip(xs, ys, lines, walls, strict=True):
        if cells[height * x + y] not in (_MISSING, cell_walls):
            raise Problem(
                translatable("Line {line} gives other walls for the cell {x} {y} than an earlier line."),
                line=number,
                x=x,
                y=y,
            )
        cells[height * x + y] = cell_walls
    if _MISSING in cells:
        x, y = divmod(cells.index(_MISSING), height)
        raise Problem(translatable("The file has no line for the cell {x} {y}."), x=x, y=y)
    return read_cells(width, height, bytes(cells))
