"""Reading our own pictures back, by their exact colours."""

from typing import Any

from PIL import Image, ImageChops, ImageOps

from mouserace.files.imaging.png_inks import COLOURS, LEGEND, PALETTE, Ink
from mouserace.files.reading import Reading
from mouserace.mazes.maze import check_size
from mouserace.problem import Problem, translatable

_MOST_DRIFT = 6
"""How far saving as JPEG may move a channel of the frame's colour."""


def is_ours(picture: Image.Image) -> bool:
    corner = picture.crop((0, 0, 1, 1)).convert("RGB").tobytes()
    return all(abs(seen - ours) <= _MOST_DRIFT for seen, ours in zip(corner, COLOURS[Ink.FRAME], strict=True))


def read_ours(picture: Image.Image) -> Reading:
    colours = _colours(picture)
    if not colours or not colours <= set(COLOURS.values()):
        raise _retouched()
    brightnesses = Image.frombytes("RGB", (len(Ink), 1), PALETTE).convert("L").tobytes()
    inks = picture.convert("L").point(list(bytes.maketrans(brightnesses, bytes(Ink))))
    # The frame is one square thick.
    scale = next((i for i in range(min(inks.size)) if inks.getpixel((i, i)) != Ink.FRAME), 0)
    if not scale or inks.width % scale or inks.height % scale:
        raise _retouched()
    cols, rows = inks.width // scale - 2, inks.height // scale - 2
    check_size(rows, cols)
    squares = ImageOps.crop(inks.resize((cols + 2, rows + 2), Image.Resampling.NEAREST), 1)

    # A picture that was cropped or stretched no longer has its walls and frame where the squares are.
    solid = [ink if ink in (Ink.WALL, Ink.FRAME) else Ink.FLOOR for ink in range(256)]
    redrawn = ImageOps.expand(squares, 1, fill=Ink.FRAME.value).point(solid)
    if ImageChops.difference(
        redrawn.resize(inks.size, Image.Resampling.NEAREST), inks.point(solid)
    ).getbbox():
        raise _retouched()
    return LEGEND.read(rows, cols, squares.tobytes())


def _colours(picture: Image.Image) -> set[tuple[int, ...]]:
    """Each as red, green and blue, or none at all if there are more than a palette holds."""
    pixels: list[Any] = [pixel for _, pixel in picture.getcolors() or []]
    # Converting one pixel of each spares a copy of the whole picture at four bytes to a pixel.
    swatch = picture.crop((0, 0, len(pixels), 1))
    for x, pixel in enumerate(pixels):
        swatch.putpixel((x, 0), pixel)
    channels = swatch.convert("RGB").tobytes()
    return {tuple(channels[i : i + 3]) for i in range(0, len(channels), 3)}


def _retouched() -> Problem:
    return Problem(
        translatable("This Mouserace picture has been smoothed, cropped or drawn on. Open the original.")
    )
