"""What the colours on a picture's floor mean: its ends, a route, or walls that a reading has missed."""

from itertools import chain
from typing import NamedTuple

from msgspec.structs import replace
from PIL import Image

from mouserace.files.imaging.colours import Hue, Layers
from mouserace.files.imaging.masks import Box, blobs
from mouserace.files.imaging.walls import Walls
from mouserace.files.reading import Reading
from mouserace.mazes.maze import OFFSETS

_MOST_MARKS = 4
"""More than this of one colour are a dotted route."""


class Marked(NamedTuple):
    reading: Reading
    walls: Walls
    """Placed in the whole picture."""
    has_marked_end: bool
    has_coloured_blocks: bool = False
    """More than two ends account for."""


def with_marks(walls: Walls, layers: Layers, box: Box) -> Marked | None:
    """None if colour hides where a thin wall may be."""
    reading = _with_ends(
        walls.reading, {hue: _marked_squares(mask, box, walls) for hue, mask in layers.marks.items()}
    )
    across, down = walls.across.moved(layers.box.left + box.left), walls.down.moved(layers.box.top + box.top)
    marked = Marked(reading, Walls(reading, across, down), bool(reading.starts or reading.granaries))
    if not layers.paint.getbbox():
        return marked
    paint = walls.measure(layers.paint.crop(box))
    painted = [square for square, share in enumerate(paint) if share > 127 and reading.squares[square]]
    if not walls.down.has_lines:
        return marked._replace(has_coloured_blocks=sum(paint[square] > 200 for square in painted) > 2)
    # With an odd number of columns, the squares between two posts are those with odd numbers.
    hidden = zip(walls.measure(layers.hidden.crop(box))[1::2], reading.squares[1::2], strict=True)
    if any(share > 127 and is_floor for share, is_floor in hidden) or _is_cut_at_a_mark(reading):
        return None
    ends = {*chain(*reading.gaps())} if len(reading.gaps()) <= 2 else {*reading.starts, *reading.granaries}
    for square in painted:
        hop = 1 if square // reading.cols % 2 else reading.cols
        row, col = divmod(square, reading.cols)
        is_outer = row in (0, reading.rows - 1) or col in (0, reading.cols - 1)
        if (
            square % 2
            and not (is_outer and square in ends)
            and (is_outer or max(paint[square - hop], paint[square + hop]) < 32)
        ):
            return None  # A route would run on into the cells. This is a coloured wall.
    return marked


def _is_cut_at_a_mark(reading: Reading) -> bool:
    """A mark's rim can lose its colour and pass for a thin wall. That leaves the next cell out of reach."""
    for mark in reading.starts + reading.granaries:
        row, col = divmod(mark, reading.cols)
        cells = [(row + 2 * down, col + 2 * across) for down, across in OFFSETS]
        beside = [r * reading.cols + c for r, c in cells if r % 2 and c % 2 and reading.is_floor(r, c)]
        if beside and reading.reach(mark, *beside) > reading.reach(mark):
            return True
    return False


def _marked_squares(mask: Image.Image, box: Box, walls: Walls) -> list[int]:
    """Patches much larger than a cell are routes or decoration."""
    reading, across, down = walls
    pitch, squares = max(across.pitch, down.pitch), set()
    for patch in blobs(mask, bridge=max(1, int(pitch / 8))):
        x, y = (patch.left + patch.right) / 2 - box.left, (patch.top + patch.bottom) / 2 - box.top
        is_near = -1.5 * pitch < x < box.width + 1.5 * pitch and -1.5 * pitch < y < box.height + 1.5 * pitch
        row, col = down.square_at(y), across.square_at(x)
        if (
            is_near
            and pitch / 6 <= max(patch.width, patch.height) <= 2.5 * pitch
            and reading.is_floor(row, col)
        ):
            squares.add(row * reading.cols + col)
    return sorted(squares) if len(squares) <= _MOST_MARKS else []


def _with_ends(reading: Reading, marks: dict[Hue, list[int]]) -> Reading:
    greens, reds = marks.get("green", []), marks.get("red", [])
    starts, granaries = (tuple(squares) if len(squares) == 1 else () for squares in (greens, reds))
    others = {*reading.doubts, *greens, *reds, *marks.get("other", [])}
    # A mark's outline is part of it, and what stands at a gap is read later, as a sign.
    hops = [down * reading.cols + across for down in (-1, 0, 1) for across in (-1, 0, 1)]
    known = {square + hop for square in chain(starts, granaries, *reading.gaps()) for hop in hops}
    doubts = sorted(others - known)
    return replace(reading, starts=starts, granaries=granaries, doubts=tuple(doubts))
