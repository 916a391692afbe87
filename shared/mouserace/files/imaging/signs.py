"""Arrows, letters and words at a maze's two gaps, which may overrule the custom of starting at the top."""

from itertools import product
from operator import sub
from typing import Literal

from msgspec.structs import replace
from PIL import Image, ImageChops, ImageOps

from mouserace.files.imaging.masks import Box, blobs, count, flipped, runs
from mouserace.files.imaging.walls import Walls
from mouserace.files.questions import with_gaps_as_ends
from mouserace.files.reading import Reading

Sign = Literal["in", "out", "S", "unread"]

_LEAST_PIXELS = 5
"""Anything thinner is noise."""
_NEAR_PIXELS = 24


def with_signs(reading: Reading, walls: Walls, dark: Image.Image) -> Reading:
    """Arrows decide. An S only confirms the usual start, as it may be for Stop. Anything else is asked."""
    usual = with_gaps_as_ends(reading)
    ends = usual.starts + usual.granaries
    if len(ends) != 2 or walls.down.pitch < _LEAST_PIXELS:
        return reading
    match [_sign_at(end, walls, dark) for end in ends]:
        case ["in" | None, "out" | None] | ["S", "out" | "unread" | None]:
            return reading
        case ["out" | None, "in" | None]:
            return replace(reading, starts=usual.granaries, granaries=usual.starts)
    return replace(reading, starts=(), granaries=(), doubts=ends)


def _sign_at(gap: int, walls: Walls, dark: Image.Image) -> Sign | None:
    reading, across, down = walls
    row, col = divmod(gap, reading.cols)
    x, y = int(sum(across.bounds[col : col + 2]) / 2), int(sum(down.bounds[row : row + 2]) / 2)
    near = max(_NEAR_PIXELS, int(1.5 * down.pitch))
    reach = 3 * near
    mask, glyphs = _glyphs(dark, walls, Box(x - reach, y - reach, x + reach, y + reach))
    is_level = row in (0, reading.rows - 1)
    wide, high = (near // 3, near) if is_level else (near, near // 3)
    doorway = Box(reach - wide, reach - high, reach + wide, reach + high)
    # A route or a frame runs on out of sight.
    at_the_gap = [box for box in glyphs if box.overlap(doorway) and min(box) > 0 and max(box) < 2 * reach]
    if not at_the_gap:
        return None
    nearest = min(at_the_gap, key=lambda box: sum(abs(box[i] + box[i + 2] - 2 * reach) for i in (0, 1)))
    if way := _pointing(mask.crop(nearest) if is_level else flipped(mask.crop(nearest))):
        return "in" if (way > 0) == ((row if is_level else col) == 0) else "out"
    line = sorted(box for box in glyphs if box.top < (nearest.top + nearest.bottom) / 2 < box.bottom)
    if is_level and line[-1].right - line[0].left > 10 * max(box.height for box in line):
        return None  # It is a title or a caption.
    return "S" if _is_an_s(mask.crop(line[0])) else "unread"


def _glyphs(dark: Image.Image, walls: Walls, box: Box) -> tuple[Image.Image, list[Box]]:
    """That part of the picture without its walls, and the patches in it that are more than grid lines."""
    (reading, across, down), mask = walls, dark.crop(box)
    xs, ys = [round(x) - box.left for x in across.bounds], [round(y) - box.top for y in down.bounds]
    rows = range(down.square_at(box.top), down.square_at(box.bottom) + 1)
    for row, col in product(rows, range(across.square_at(box.left), across.square_at(box.right) + 1)):
        if not reading.is_floor(row, col):
            mask.paste(0, (xs[col] - 2, ys[row] - 2, xs[col + 1] + 2, ys[row + 1] + 2))
    off_grid = mask.copy()
    for x in xs:
        off_grid.paste(0, (x - 2, ys[0] - 2, x + 2, ys[-1] + 2))
    for y in ys:
        off_grid.paste(0, (xs[0] - 2, y - 2, xs[-1] + 2, y + 2))
    patches = (patch for patch in blobs(mask) if min(patch.width, patch.height) >= _LEAST_PIXELS)
    return mask, [patch for patch in patches if off_grid.crop(patch).getbbox()]


def _pointing(glyph: Image.Image) -> int:
    """1 for an arrow down, -1 for one up, else 0. Its head widens at once and narrows by degrees."""
    top, bottom = max(_strokes_down_the_middle(glyph), key=lambda run: run[1] - run[0], default=(0, 0))
    lopsided = ImageChops.difference(glyph, ImageOps.mirror(glyph))
    if count(lopsided) > count(glyph) * 0.7 or bottom - top < max(_LEAST_PIXELS, glyph.height * 0.7):
        return 0
    if bottom - top < glyph.height - 2:  # A word touches it.
        glyph = glyph.crop((0, top + 2, glyph.width, bottom - 2))
    widths = [right - left for left, right in _extents(glyph)]
    widths = [min(widths)] * 2 + widths + [min(widths)] * 2
    changes = list(map(sub, widths[2:], widths, strict=False))
    widens, narrows = max(changes), -min(changes)
    return int(widens >= 1.5 * narrows) - int(narrows >= 1.5 * widens)


def _is_an_s(glyph: Image.Image) -> bool:
    """Three strokes, joined on the left above and on the right below."""
    extents, half = _extents(glyph), glyph.height // 2
    return (
        len(_strokes_down_the_middle(glyph)) == 3
        and any(right <= 0.6 * glyph.width for _, right in extents[:half])
        and any(left >= 0.4 * glyph.width for left, _ in extents[half:])
    )


def _strokes_down_the_middle(glyph: Image.Image) -> list[tuple[int, int]]:
    return runs(glyph.tobytes()[glyph.width // 2 :: glyph.width])


def _extents(glyph: Image.Image) -> list[tuple[int, int]]:
    """Where the ink of each row of pixels begins and ends."""
    boxes = (glyph.crop((0, y, glyph.width, y + 1)).getbbox() for y in range(glyph.height))
    return [(box[0], box[2]) for box in boxes if box]
