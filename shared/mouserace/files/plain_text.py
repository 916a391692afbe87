"""A token to a square: our own format, and the many grids like it that other people write."""

import re
from collections.abc import Sequence

from mouserace.files.contents import Contents
from mouserace.files.grid.lists import grid_of_list, is_list
from mouserace.files.grid.marks import noted_ends
from mouserace.files.grid.rows import grid_of_text
from mouserace.files.grid.symbols import read_grid
from mouserace.files.reading import Legend, Reading
from mouserace.mazes.maze import Maze

_LEGEND = Legend(wall=b"#", floor=b".", start=b"S", granary=b"G")
_ROUTE = ord("*")
_BINARY = re.compile(r"[\0-\x08]")


def recognises(contents: Contents) -> bool:
    return not contents.opening(_BINARY)


def read(contents: Contents) -> Reading:
    grid = grid_of_list(contents) if is_list(contents) else grid_of_text(contents)
    return read_grid(grid, contents.walls, noted_ends(contents.text))


def write(maze: Maze, route: Sequence[int] = ()) -> bytes:
    """The route is left out, so that other programs can read the file."""
    return _as_lines(_LEGEND.symbols(maze), maze.cols)


def show_route(maze: Maze, route: Sequence[int]) -> bytes:
    """The maze with stars between the ends of the route, for people rather than for reading back."""
    symbols = _LEGEND.symbols(maze)
    for square in route[1:-1]:
        symbols[square] = _ROUTE
    return _as_lines(symbols, maze.cols)


def _as_lines(symbols: bytearray, cols: int) -> bytes:
    return b"".join(symbols[left : left + cols] + b"\n" for left in range(0, len(symbols), cols))
