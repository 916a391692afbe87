"""Micromouse mazes have cells with thin walls between them. Each cell, wall and post becomes a square."""

from collections.abc import Sequence

from mouserace.mazes.maze import FLOOR, WALL, Maze, check_size
from mouserace.problem import Problem, translatable

NORTH, EAST, SOUTH, WEST = 1, 2, 4, 8
CONTEST_SIDE = 16
"""In cells. Half-size contests have more."""

_OPEN = {
    side: bytes(WALL if walls & side else FLOOR for walls in range(256))
    for side in (NORTH, EAST, SOUTH, WEST)
}


def size_in_squares(width: int, height: int) -> tuple[int, int]:
    """The rows and columns for so many cells, if a maze may be that large."""
    rows, cols = 2 * height + 1, 2 * width + 1
    check_size(rows, cols)
    return rows, cols


def maze_of_cells(width: int, height: int, cells: bytes) -> Maze:
    """`cells[height * x + y]` has a bit for each wall of the cell x from the left and y from the bottom."""
    rows, cols = size_in_squares(width, height)
    posts = bytes([WALL, FLOOR]) * width + bytes([WALL])
    squares = bytearray((posts + bytes([FLOOR]) * cols) * height + posts)
    for y in range(height):
        walls = cells[y::height]
        west_edge = (rows - 2 - 2 * y) * cols
        for side, offset in ((NORTH, 1 - cols), (EAST, 2), (SOUTH, 1 + cols), (WEST, 0)):
            places = slice(west_edge + offset, west_edge + offset + 2 * width, 2)
            # Two cells share a wall, and it stands if either of them says so.
            both_open = int.from_bytes(squares[places]) & int.from_bytes(walls.translate(_OPEN[side]))
            squares[places] = both_open.to_bytes(width)
    return contest_maze(rows, cols, bytes(squares))


def contest_maze(
    rows: int, cols: int, squares: bytes, starts: Sequence[int] = (), granaries: Sequence[int] = ()
) -> Maze:
    """Unless the file says otherwise, a contest runs from the bottom-left cell to the centre."""
    # These files do not give their size, so a gap where the last wall should be is the only sign of a loss.
    looks_whole = rows == cols > 2 * CONTEST_SIDE
    if not looks_whole and FLOOR in squares[:cols] + squares[-cols:] + squares[cols - 1 :: cols]:
        raise Problem(translatable("The file seems to be cut short: the maze's outer wall is not closed."))
    start = starts[0] if starts else (rows - 2) * cols + 1
    centre = {row * cols + col for row in _middle_cells(rows) for col in _middle_cells(cols)}
    return Maze.from_squares(rows, cols, squares, start, granaries or centre - {start})


def _middle_cells(side: int) -> tuple[int, ...]:
    middle = side // 2
    return (middle,) if middle % 2 else (middle - 1, middle + 1)
