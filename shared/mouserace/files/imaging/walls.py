"""Reads each square of a lattice. A reading stands only if the picture bears out every square of it."""

import re
from collections.abc import Iterator
from functools import reduce
from itertools import islice, pairwise
from operator import sub
from typing import NamedTuple

from PIL import Image, ImageChops, ImageOps

from mouserace.files.imaging import lattice
from mouserace.files.imaging.colours import BLOCK_INK, LINE_INK
from mouserace.files.imaging.lattice import Axis
from mouserace.files.imaging.masks import above, below, count, flipped, widened
from mouserace.files.reading import Reading, sides
from mouserace.mazes.maze import FLOOR, WALL

# Shares of a square that are inked, out of 255.
_SURELY_FLOOR, _SURELY_WALL = 64, 200
_CLEAN, _FILLED = 8, 150
_LEAST_CONTRAST = 1.4
_MOST_DOODLES, _LEAST_DOODLE_PITCH = 6, 10
_MOST_STRAY_PIXELS = 12
_LEAST_SIDE = 5
_BLURRED_PITCH = 3.5
"""A smaller block has no middle that is clear of its neighbours, so it is judged by its mean ink."""
_CRAMPED_PITCH = 2.45
"""A smaller block's middle is one pixel, which any lattice fits. So it is measured whole, in whole pixels."""
_HAIRLINE = 2.8
"""A line with fewer pixels than this could be missed by looking only where it should be."""

_TO_SQUARES = bytes(WALL if share > 127 else FLOOR for share in range(256))
_INKED = bytes(0 if ink < BLOCK_INK - 30 else 255 if ink > BLOCK_INK + 30 else 128 for ink in range(256))
_UNSURE = re.compile(b"[%b]" % re.escape(bytes(range(_SURELY_FLOOR + 1, _SURELY_WALL))))
_IN_A_GAP = bytes(128 if _SURELY_FLOOR < share < 240 else share for share in range(256))
"""An arrow may all but fill one."""
_IN_A_CELL = bytes(128 * (share > _CLEAN) for share in range(256))


class Walls(NamedTuple):
    reading: Reading
    across: Axis
    down: Axis

    def measure(self, picture: Image.Image) -> bytes:
        """How much of each square is lit."""
        return _measure(picture, self.across, self.down)


def read_walls(ink: Image.Image) -> Iterator[Walls]:
    """`ink` is cropped to the maze."""
    for across, down, mask in _lattices(ink):
        if reading := _read_squares(ink, mask, across, down):
            yield Walls(reading, across, down)


def _lattices(ink: Image.Image) -> Iterator[tuple[Axis, Axis, Image.Image]]:
    """Blocks, then walls between corridors, then a pixel to a square. Each comes with its mask of walls."""
    block_mask, line_mask = above(ink, BLOCK_INK), above(ink, LINE_INK)
    alike = lattice.distinct(flipped(block_mask)), lattice.distinct(block_mask)
    is_enlarged = all(map(_is_slightly_enlarged, alike))
    if is_enlarged and all(map(_is_even, alike)) and not any(ink.histogram()[_SURELY_FLOOR:_SURELY_WALL]):
        yield *alike, block_mask
    across, down = lattice.blocks(flipped(block_mask)), lattice.blocks(block_mask)
    if across and down and _stretch(across, down) < 1.25:
        yield across, down, block_mask
    else:  # A small maze may have too few edges one way to show its rhythm.
        for pitch in sorted((axis.pitch for axis in (across, down) if axis), reverse=True):
            across, down = (lattice.even(side, max(1, round(side / pitch))) for side in ink.size)
            yield across, down, block_mask
    across, down = lattice.corridors(flipped(line_mask)), lattice.corridors(line_mask)
    if across and down:
        has_lines = across.has_lines or down.has_lines
        across, down = across._replace(has_lines=has_lines), down._replace(has_lines=has_lines)
        if _stretch(across, down) < 1.8:
            yield across, down, line_mask
    if not is_enlarged:
        yield lattice.even(ink.width, ink.width), lattice.even(ink.height, ink.height), block_mask


def _is_slightly_enlarged(alike: Axis) -> bool:
    """Some rows of pixels come twice, which a maze's rows hardly do. A thick outer wall does not count."""
    heights = [bottom - top for top, bottom in pairwise(alike.bounds)]
    return max(heights) <= 4 and max(heights[1:-1], default=0) > 1 and alike.pitch < _CRAMPED_PITCH


def _is_even(axis: Axis) -> bool:
    """So many rows together are always as high as each other, to within a pixel."""
    bounds = axis.bounds
    heights = (list(map(sub, bounds[rows:], bounds, strict=False)) for rows in range(1, min(64, len(bounds))))
    return all(max(each) - min(each) <= 1 for each in heights)


def _stretch(across: Axis, down: Axis) -> float:
    return max(across.pitch / down.pitch, down.pitch / across.pitch)


def _read_squares(ink: Image.Image, mask: Image.Image, across: Axis, down: Axis) -> Reading | None:
    """None unless every square is plainly wall or plainly floor, but for a few letters or arrows."""
    rows, cols = len(down.bounds) - 1, len(across.bounds) - 1
    if min(rows, cols) < _LEAST_SIDE or (down.pitch < _CRAMPED_PITCH and down.bounds[1] % 1):
        return None
    shares, depths = (bytearray(_measure(picture, across, down)) for picture in (mask, ink))
    if down.pitch < _BLURRED_PITCH and not down.has_lines:
        shares = bytearray(depths.translate(_INKED))
    for row in range(rows * down.has_lines):
        # Posts are always wall, and any ink in a cell is a doodle.
        places = slice(row * cols + row % 2, (row + 1) * cols, 2)
        if row % 2:
            if max(shares[places]) > _FILLED:
                return None
            shares[places], depths[places] = shares[places].translate(_IN_A_CELL), bytes(cols // 2)
        else:
            shares[places] = depths[places] = b"\xff" * (cols // 2 + 1)
    for side in sides(rows, cols) * (down.has_lines and down.pitch >= _LEAST_DOODLE_PITCH):
        places = slice(side.start, side.stop, side.step)
        shares[places] = shares[places].translate(_IN_A_GAP)
    doodles = [found.start() for found in islice(_UNSURE.finditer(shares), _MOST_DOODLES + 1)]
    if len(doodles) > _MOST_DOODLES * (down.pitch >= _LEAST_DOODLE_PITCH):
        return None
    for square in doodles:
        row, col = divmod(square, cols)
        is_inside = 0 < row < rows - 1 and 0 < col < cols - 1
        if is_inside and ((row + col) % 2 if down.has_lines else shares[square] > _FILLED):
            return None  # It may be a wall.
        shares[square] = depths[square] = 0
    if _contrast(depths, shares) < _LEAST_CONTRAST:
        return None
    return Reading(rows, cols, bytes(shares.translate(_TO_SQUARES)), doubts=tuple(doodles))


def _contrast(depths: bytearray, shares: bytearray) -> float:
    """Of the faintest wall to the darkest floor. If it is low, chance decided which is which."""
    inks, is_wall = (Image.frombytes("L", (len(each), 1), bytes(each)) for each in (depths, shares))
    is_wall = above(is_wall, 127)
    walls, floors = (
        [level for level, pixels in enumerate(inks.histogram(mask)) if pixels]
        for mask in (is_wall, ImageChops.invert(is_wall))
    )
    return walls[0] / max(1, floors[-1]) if walls and floors else 0


def _measure(picture: Image.Image, across: Axis, down: Axis) -> bytes:
    return flipped(_measure_rows(flipped(_measure_rows(picture, down)), across)).tobytes()


def _measure_rows(picture: Image.Image, axis: Axis) -> Image.Image:
    """A row of pixels for each row of squares: the darkest near a hairline, or the mean of its middle."""
    if len(axis.bounds) - 1 == picture.height:
        return picture
    width, corridor = picture.width, axis.bounds[2] - axis.bounds[1]
    slack = min(corridor / 4, max(1.5, corridor / 12))
    measured = Image.new("L", (width, len(axis.bounds) - 1))
    for row, (top, bottom) in enumerate(pairwise(axis.bounds)):
        is_line = axis.has_lines and row % 2 == 0 and bottom - top < _HAIRLINE
        is_corridor = axis.has_lines and row % 2 == 1
        inset = -slack if is_line else slack if is_corridor else (bottom - top) / 4
        if not axis.has_lines and axis.pitch < _CRAMPED_PITCH:
            inset = 0
        first = max(0, min(picture.height - 1, int(top + inset + 0.49)))
        stop = max(first + 1, min(picture.height, int(bottom - inset + 0.51)))
        if is_line:
            line = reduce(
                ImageChops.lighter, (picture.crop((0, y, width, y + 1)) for y in range(first, stop))
            )
        else:
            line = picture.reduce((1, stop - first), (0, first, width, stop))
        measured.paste(line, (0, row))
    return measured


def is_all_there_is(walls: Walls, ink: Image.Image) -> bool:
    """Draws the blocks again. The picture may have nothing more but its ends and a complete grid."""
    reading, across, down = walls
    squares, slack = bytearray(reading.squares), 2 + int(down.pitch / 16)
    for end in reading.starts + reading.granaries:
        squares[end] = WALL
    blocks = Image.frombytes("L", (reading.cols, reading.rows), bytes(squares))
    drawn = widened(below(blocks, FLOOR).resize(ink.size, Image.Resampling.NEAREST), slack)
    grid = Image.new("L", ink.size)
    for x in across.bounds[1:-1]:
        grid.paste(255, (int(x), 0, int(x) + 1, ink.height))
    for y in down.bounds[1:-1]:
        grid.paste(255, (0, int(y), ink.width, int(y) + 1))
    strays = ImageOps.crop(
        ImageChops.subtract(above(ink, LINE_INK), ImageChops.lighter(drawn, widened(grid, slack))), slack
    )
    # Lines between only some of the floor squares are the real walls, and the blocks are decoration.
    open_grid = ImageChops.subtract(grid, drawn)
    faint, strong = (
        count(ImageChops.darker(widened(above(ink, level), 1), open_grid)) / max(1, count(open_grid))
        for level in (LINE_INK / 2, LINE_INK)
    )
    return count(strays) < _MOST_STRAY_PIXELS and (strong < 0.05 or faint > 0.85)
