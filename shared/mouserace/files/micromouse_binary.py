"""Micromouse .maz: a byte for each of 16 × 16 cells, with a bit for each of its walls."""

import re

from mouserace.files.contents import Contents
from mouserace.files.micromouse import CONTEST_SIDE, EAST, NORTH, SOUTH, WEST, read_cells
from mouserace.files.reading import Reading
from mouserace.problem import Problem, translatable

_SIDE = CONTEST_SIDE
_CELLS = _SIDE * _SIDE
_ONLY_WALL_BITS = re.compile(rb"[\1-\x0f][\0-\x0f]*+")
"""The first cell is a corner and so has walls, whereas a classic .dat begins with 0."""


def recognises(contents: Contents) -> bool:
    data = contents.data
    if _ONLY_WALL_BITS.fullmatch(data):
        return not data.isspace()
    # Some tools keep flags in the upper bits. Then only the walls tell a maze from 256 bytes of text.
    return len(data) == _CELLS and _is_enclosed(data) and _neighbours_agree(data)


def read(contents: Contents) -> Reading:
    if len(contents.data) != _CELLS:
        raise Problem(
            translatable("A micromouse .maz file is {expected} bytes long, but this one is {found}."),
            expected=_CELLS,
            found=len(contents.data),
        )
    return read_cells(_SIDE, _SIDE, contents.data)


def _is_enclosed(cells: bytes) -> bool:
    edges = {
        WEST: cells[:_SIDE],
        EAST: cells[-_SIDE:],
        SOUTH: cells[::_SIDE],
        NORTH: cells[_SIDE - 1 :: _SIDE],
    }
    return all(walls & side for side, edge in edges.items() for walls in edge)


def _neighbours_agree(cells: bytes) -> bool:
    pairs = zip(cells, cells[_SIDE:], strict=False)
    return all(bool(left & EAST) == bool(right & WEST) for left, right in pairs)
