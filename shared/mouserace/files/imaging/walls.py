"""Reads each square of a lattice, and accepts the result only if the whole picture bears it out."""

import re
from collections.abc import Iterator
from functools import reduce
from itertools import pairwise
from typing import NamedTuple

from PIL import Image, ImageChops

from mouserace.files.imaging import lattice
from mouserace.files.imaging.colours import BLOCK_INK, LINE_INK
from mouserace.files.imaging.lattice import Axis
from mouserace.files.imaging.masks import above, flipped, runs
from mouserace.files.reading import Reading, sides
from mouserace.mazes.maze import FLOOR, WALL, check_size

# Shares of a square that are inked, out of 255.
_SURELY_FLOOR, _SURELY_WALL = 64, 200
_CLEAN, _FILLED = 8, 150
_LEAST_CONTRAST = 1.4
_MOST_DOODLES = 4
_MOST_GAPS, _MOST_GAP_SQUARES = 4, 8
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
_SMUDGED = re.compile(b"[^%b]" % re.escape(bytes(range(_CLEAN + 1))))


class Walls(NamedTuple):
    reading: Reading
    across: Axis
    down: Axis


def read_walls(ink: Image.Image, hidden: Image.Image) -> Walls | None:
    """Both are cropped to the outer wall. `hidden` masks where a line could be lost under a mark's rim."""
    found = None
    for across, down, mask in _lattices(ink):
        reading = _read_squares(ink, mask, across, down)
        if not reading or not _is_enclosed(reading) or _is_a_frame(reading):
            continue
        if down.has_lines or _is_narrow(reading):
            found = Walls(reading, across, down)
            break
        if not found and _has_narrow_gaps(reading):
            found = Walls(reading, across, down)  # unless a coarser lattice turns out to fit
    if not found or _may_lack_a_line(found, hidden):
        return None
    check_size(found.reading.rows, found.reading.cols)
    return found


def _may_lack_a_line(walls: Walls, hidden: Image.Image) -> bool:
    reading, across, down = walls
    if not (down.has_lines and hidden.getbbox()):
        return False
    shares = _measure(hidden, across, down)
    # With an odd number of columns, the squares between two posts are those with odd numbers.
    between_posts = zip(shares[1::2], reading.squares[1::2], strict=True)
    return any(share > 127 and square == FLOOR for share, square in between_posts)


def _lattices(ink: Image.Image) -> Iterator[tuple[Axis, Axis, Image.Image]]:
    """Blocks, then walls between corridors, then a pixel to a square. Each comes with its mask of walls."""
    block_mask, line_mask = above(ink, BLOCK_INK), above(ink, LINE_INK)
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
        if _stretch(across, down) < 2:
            yield across, down, line_mask
    yield lattice.even(ink.width, ink.width), lattice.even(ink.height, ink.height), block_mask


def _stretch(across: Axis, down: Axis) -> float:
    return max(across.pitch / down.pitch, down.pitch / across.pitch)


def _read_squares(ink: Image.Image, mask: Image.Image, across: Axis, down: Axis) -> Reading | None:
    """None unless every square is plainly wall or plainly floor."""
    rows, cols = len(down.bounds) - 1, len(across.bounds) - 1
    if min(rows, cols) < _LEAST_SIDE or (down.pitch < _CRAMPED_PITCH and down.pitch % 1):
        return None
    shares, depths = (bytearray(_measure(picture, across, down)) for picture in (mask, ink))
    if down.pitch < _BLURRED_PITCH and not down.has_lines:
        shares = bytearray(depths.translate(_INKED))
    doodles: list[int] = []
    if down.has_lines:
        for row in range(rows):
            # Posts are always wall. Cells are always floor, though a few may hold a letter or an arrow.
            places = slice(row * cols + row % 2, (row + 1) * cols, 2)
            if row % 2:
                doodles += [places.start + 2 * found.start() for found in _SMUDGED.finditer(shares[places])]
                if len(doodles) > _MOST_DOODLES or max(shares[places]) > _FILLED:
                    return None
            shares[places] = depths[places] = bytes([0 if row % 2 else 255]) * len(shares[places])
    if _UNSURE.search(shares) or _contrast(depths, shares) < _LEAST_CONTRAST:
        return None
    return Reading(rows, cols, bytes(shares.translate(_TO_SQUARES)), doubts=tuple(doodles))


def _contrast(depths: bytearray, shares: bytearray) -> float:
    """Of the faintest wall to the darkest floor. If it is low, chance decided which is which."""
    inks, is_wall = (Image.frombytes("L", (len(each), 1), bytes(each)) for each in (depths, shares))
    is_wall = above(is_wall, 127)
    walls, floors = (
        [level for level, count in enumerate(inks.histogram(mask)) if count]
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


def _is_enclosed(reading: Reading) -> bool:
    """A piece of a maze is a grid too, but it is open where it was cut."""
    border = [
        reading.squares[side.start : side.stop : side.step] for side in sides(reading.rows, reading.cols)
    ]
    gaps = [stop - first for side in border for first, stop in runs(side)]
    is_walled = all(side.count(FLOOR) < len(side) / 2 for side in border)
    has_room = reading.squares.count(FLOOR) > len(reading.squares) / 8
    return is_walled and has_room and len(gaps) <= _MOST_GAPS and sum(gaps) <= _MOST_GAP_SQUARES


def _is_a_frame(reading: Reading) -> bool:
    """A closed wall with a clear way all round inside it is a frame, or the margin of a maze in negative."""
    rows, cols = reading.rows, reading.cols
    ring = Image.frombytes("L", (cols, rows), reading.squares).crop((1, 1, cols - 1, rows - 1))
    ring.paste(FLOOR, (1, 1, cols - 3, rows - 3))
    return min(rows, cols) > 7 and WALL not in ring.tobytes() and not reading.gaps()


def _has_narrow_gaps(reading: Reading) -> bool:
    """Halls and thick walls do not show how large a square is, but a gap does."""
    gaps = reading.gaps()
    return len(gaps) == 2 == sum(map(len, gaps))


def _is_narrow(reading: Reading) -> bool:
    """Any picture is a grid of its own pixels. In a maze's true grid, much is just one square wide."""
    wall, floor = bytes([WALL]), bytes([FLOOR])
    grid = Image.frombytes("L", (reading.cols, reading.rows), reading.squares)
    both_ways = reading.squares + flipped(grid).tobytes()
    narrow = min(both_ways.count(wall + floor + wall), both_ways.count(floor + wall + floor))
    return narrow > both_ways.count(wall + floor) / 8
