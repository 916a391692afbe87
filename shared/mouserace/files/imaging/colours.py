"""Parts a picture of a maze into the ink of its walls and its coloured marks."""

from functools import reduce
from typing import Literal, NamedTuple

from PIL import Image, ImageChops, ImageFilter, ImageOps

from mouserace.files.imaging.masks import Box, above, below, count, percentile, runs, widened

Hue = Literal["green", "red", "other"]

BLOCK_INK, LINE_INK = 127, 85
"""More ink than this is wall. A line that falls between two pixels is only half as dark."""

_FAINT = 150
_PROBES = 199
_LEAST_TINT = 45
"""How much more of a hue than the walls and the floor have makes a mark."""
_LEAST_SHADE = 40
"""How much darker than a mark the walls must be, to be told from it by brightness."""


class Layers(NamedTuple):
    box: Box
    """The part of the picture that they cover."""
    ink: Image.Image
    """0 on the floor and on marks, 255 in the heart of a wall."""
    marks: dict[Hue, Image.Image]
    paint: Image.Image
    """Whatever has more colour than the floor."""
    hidden: Image.Image
    """The blurred rims of marks, where a thin wall could not be seen."""


class View(NamedTuple):
    """One way to see a picture."""

    picture: Image.Image
    grey: Image.Image
    """Walls are dark in it."""
    colours_are_walls: bool = False
    """Apart from one spot of green and one of red."""


def with_colours_as_walls(picture: Image.Image, *, is_negative: bool = False) -> View:
    channels = (ImageChops.invert(picture) if is_negative else picture).split()
    return View(
        picture,
        ImageChops.subtract(reduce(ImageChops.darker, channels), _chroma(picture).point(lambda c: c // 2)),
        True,
    )


def separate(view: View, around: Box, box: Box) -> Layers:
    """Of the part `around`. The colours of wall and floor are those that are usual in a box within that."""
    picture, grey = view.picture.crop(around), view.grey.crop(around)
    dark, light = Image.new("L", grey.size), Image.new("L", grey.size)
    dark.paste(dark_parts(grey.crop(box)), box)
    light.paste(ImageChops.invert(dark.crop(box)), box)
    chroma = _chroma(picture)
    marks = _marks(picture, chroma, dark, light) if above(chroma, _LEAST_TINT).getbbox() else {}
    if view.colours_are_walls:
        most = count(dark) / 30
        marks = {hue: mask for hue, mask in marks.items() if hue != "other" and count(mask) < most}
    for mask in marks.values():
        dark = ImageChops.subtract(dark, mask)
    paper, wall = percentile(grey, 0.8, light), percentile(grey, 0.2, dark)
    hidden = Image.new("L", grey.size)
    for mask in marks.values():
        # JPEG bleeds a mark's colour over the walls beside it, but leaves their brightness alone.
        level = percentile(grey, 0.5, mask)
        if wall + _LEAST_SHADE < level:
            mask = ImageChops.darker(mask, above(grey, (wall + level) / 2))
            hidden.paste(below(grey, level - _LEAST_SHADE / 4), mask=mask)
        else:
            rim = ImageChops.darker(mask, below(chroma, 0.8 * percentile(chroma, 0.7, mask)))
            hidden.paste(below(grey, paper - (paper - wall) * LINE_INK / 255), mask=rim)
        grey.paste(paper, mask=mask)
    contrast = max(1, paper - wall)
    ink = grey.point([max(0, min(255, 255 * (paper - level) // contrast)) for level in range(256)])
    if marks:
        # A rim that has lost its colour is as grey as a faint line, so it counts as neither wall nor floor.
        beside = widened(reduce(ImageChops.lighter, marks.values()), 1)
        faint = ImageChops.darker(beside, below(ink, _FAINT))
        hidden.paste(255, mask=ImageChops.darker(faint, above(ink, LINE_INK)))
        ink.paste(0, mask=faint)
    return Layers(around, ink, marks, above(chroma, _LEAST_TINT + percentile(chroma, 0.5, light)), hidden)


def without_grid(ink: Image.Image) -> Image.Image | None:
    """Only what is darker or thicker than the lines that run right across, as no wall inside a maze does."""
    soft, (width, height) = ImageOps.crop(ImageOps.expand(ink, 1).filter(ImageFilter.BoxBlur(1)), 1), ink.size
    middle = soft.resize((_PROBES, height), Image.Resampling.NEAREST, (width / 6, 0, width * 5 / 6, height))
    pixels = middle.tobytes()
    unbroken = [min(pixels[left : left + _PROBES]) for left in range(0, len(pixels), _PROBES)]
    lines = sorted(max(unbroken[top:bottom]) for top, bottom in runs(bytes(level > 12 for level in unbroken)))
    if len(lines) < 4:
        return None
    grid = lines[(len(lines) - 1) // 2] * 1.2
    wall = percentile(soft, 0.75, above(soft, 1.3 * grid))
    return (
        soft.point([int(255 * (level - grid) / (wall - grid)) for level in range(256)])
        if wall > grid
        else None
    )


def dark_parts(grey: Image.Image) -> Image.Image:
    paper, darkest = percentile(grey, 0.99), percentile(grey, 0.002)
    return below(grey, paper - max(24, (paper - darkest) / 4))


def _chroma(picture: Image.Image) -> Image.Image:
    channels = picture.split()
    return ImageChops.subtract(reduce(ImageChops.lighter, channels), reduce(ImageChops.darker, channels))


def _marks(
    picture: Image.Image, chroma: Image.Image, dark: Image.Image, light: Image.Image
) -> dict[Hue, Image.Image]:
    red, green, blue = picture.split()

    def stands_out(tint: Image.Image) -> Image.Image:
        # Coloured walls are at their strongest where they meet, well above their median.
        usual = max(2 * percentile(tint, 0.5, dark), percentile(tint, 0.5, light))
        return above(tint, _LEAST_TINT + usual)

    def mostly(channel: Image.Image, *others: Image.Image) -> Image.Image:
        lead = ImageChops.subtract(channel, ImageChops.lighter(*others))
        is_pure = above(ImageChops.subtract(lead, ImageChops.subtract(chroma, lead)), 0)  # unlike orange
        return ImageChops.darker(stands_out(lead), is_pure)

    greens, reds = mostly(green, red, blue), mostly(red, green, blue)
    others = ImageChops.subtract(stands_out(chroma), widened(ImageChops.lighter(greens, reds), 2))
    found: dict[Hue, Image.Image] = {"green": greens, "red": reds, "other": others}
    return {hue: mask for hue, mask in found.items() if mask.getbbox()}
