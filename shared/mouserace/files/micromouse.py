"""Micromouse mazes have cells with thin walls between them. Each cell, wall and post becomes a square."""

from msgspec.structs import replace

from mouserace.files.questions import with_gaps_as_ends
from mouserace.files.reading import Reading
from mouserace.mazes.maze import FLOOR, WALL, check_size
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


def read_cells(width: int, height: int, cells: bytes) -> Reading:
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
    return with_contest_ends(Reading(rows, cols, bytes(squares)))


def with_contest_ends(reading: Reading) -> Reading:
    """At a contest's size, a maze that shows no ends runs from the bottom-left cell to the centre."""
    rows, cols = reading.rows, reading.cols
    if not rows == cols > 2 * CONTEST_SIDE:
        check_last_walls(reading)
        return reading
    if reading.doubts or len(reading.gaps()) == 2:
        return reading
    reading = with_gaps_as_ends(reading)
    starts = reading.starts or ((rows - 2) * cols + 1,)
    centre = {row * cols + col for row in _middle_cells(rows) for col in _middle_cells(cols)}
    return replace(reading, starts=starts, granaries=reading.granaries or tuple(centre - set(starts)))


def check_last_walls(reading: Reading) -> None:
    """These files do not give their size, so an open side is the only sign of a loss."""
    squares, cols = reading.squares, reading.cols
    top, right, bottom = (
        side.count(FLOOR) for side in (squares[:cols], squares[cols - 1 :: cols], squares[-cols:])
    )
    if max(right, bottom) > 2 >= top:
        raise Problem(translatable("The file seems to be cut short: the maze's outer wall is not closed."))


def _middle_cells(side: int) -> tuple[int, ...]:
    middle = side // 2
    return (middle,) if middle % 2 else (middle - 1, middle + 1)
