"""Whether a grid of squares has the shape of a maze. Any picture at all is a grid of something."""

from msgspec.structs import replace
from PIL import Image

from mouserace.files.imaging.masks import flipped, runs
from mouserace.files.reading import Reading, sides
from mouserace.mazes.maze import FLOOR, WALL

_MOST_GAPS, _MOST_GAP_SQUARES = 4, 8
_WALL, _FLOOR = bytes([WALL]), bytes([FLOOR])


def is_enclosed(reading: Reading) -> bool:
    """A piece of a maze is a grid too, but it is open where it was cut, and seldom has both ends."""
    border = [
        reading.squares[side.start : side.stop : side.step] for side in sides(reading.rows, reading.cols)
    ]
    gaps = [stop - first for side in border for first, stop in runs(side)]
    has_few_gaps = len(gaps) <= _MOST_GAPS and sum(gaps) <= _MOST_GAP_SQUARES
    is_walled = all(side.count(FLOOR) < len(side) / 2 for side in border)
    is_marked = bool(reading.starts and reading.granaries)
    return is_walled and (has_few_gaps or (is_marked and not is_a_negative(reading)))


def is_plausible(reading: Reading, *, has_lines: bool) -> bool:
    rows, cols, squares = reading.rows, reading.cols, reading.squares
    # A closed wall with a clear way all round inside it is a frame, or the margin of a maze in negative.
    ring = _as_picture(reading).crop((1, 1, cols - 1, rows - 1))
    ring.paste(FLOOR, (1, 1, cols - 3, rows - 3))
    is_a_frame = WALL not in ring.tobytes() and not reading.gaps()
    # Too fine a lattice has no walls on every other line.
    level = b"".join(squares[row * cols + 1 : (row + 1) * cols : 2] for row in range(2, rows, 4))
    upright = b"".join(squares[cols + col :: 2 * cols] for col in range(2, cols, 4))
    is_too_fine = has_lines and not (WALL in level and WALL in upright)
    # A mere grid opens no walls between its cells.
    has_room = squares.count(FLOOR) > (1.6 * (rows // 2) * (cols // 2) if has_lines else len(squares) / 8)
    return has_room and not (min(rows, cols) > 7 and (is_a_frame or is_too_fine))


def is_narrow(reading: Reading) -> bool:
    """In a maze's true grid, much is just one square wide."""
    both_ways = reading.squares + flipped(_as_picture(reading)).tobytes()
    narrow = min(both_ways.count(_WALL + _FLOOR + _WALL), both_ways.count(_FLOOR + _WALL + _FLOOR))
    return narrow > both_ways.count(_WALL + _FLOOR) / 8


def is_a_negative(reading: Reading) -> bool:
    """Its walls are better joined than its floor."""
    swapped = bytearray(reading.squares.translate(bytes.maketrans(_WALL + _FLOOR, _FLOOR + _WALL)))
    for start in reading.starts:
        swapped[start] = FLOOR
    joined = reading.joined_share()
    return joined < 1 and joined < replace(reading, squares=bytes(swapped)).joined_share()


def with_facing_gaps(reading: Reading) -> Reading:
    """The ends of a maze with an open side: one gap in the top and one in the bottom, else left and right."""
    top, left, right, bottom = (
        [square for square in side if reading.squares[square]] for side in sides(reading.rows, reading.cols)
    )
    is_unmarked = not (reading.starts or reading.granaries or reading.doubts)
    for first, last, others in (top, bottom, left + right), (left, right, top + bottom):
        if is_unmarked and len(first) == len(last) == 1 and {*first, *last}.isdisjoint(others):  # no corner
            return replace(reading, starts=tuple(first), granaries=tuple(last))
    return reading


def _as_picture(reading: Reading) -> Image.Image:
    return Image.frombytes("L", (reading.cols, reading.rows), reading.squares)
