"""A token to a square: our mazes with no pieces or notes, and the many such grids that other people write."""

import re

from mouserace.files.contents import Contents
from mouserace.files.grid.lists import grid_of_list, is_list
from mouserace.files.grid.marks import noted_ends
from mouserace.files.grid.rows import grid_of_text
from mouserace.files.grid.symbols import read_grid
from mouserace.files.reading import Reading

_BINARY = re.compile(r"[\0-\x08]")


def recognises(contents: Contents) -> bool:
    return not contents.opening(_BINARY)


def read(contents: Contents) -> Reading:
    grid = grid_of_list(contents) if is_list(contents) else grid_of_text(contents)
    return read_grid(grid, contents.walls, noted_ends(contents.text))
