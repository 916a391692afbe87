"""Finding the maze in a picture: ours by their exact colours, other people's by their two openings."""

import io
import math
import re
from typing import Any

from PIL import Image, ImageChops, ImageOps
from PIL.PngImagePlugin import PngImageFile

from mouserace.files.png_inks import COLOURS, LEGEND, PALETTE, Ink
from mouserace.mazes.maze import FLOOR, WALL, Maze, check_size
from mouserace.problem import Problem, translatable

MAX_PIXELS = 70_000_000
"""Enough for the largest maze at four pixels to a square's side."""

_MAX_COLOURS = 1024
_MOST_TINT = 64
"""How far apart the red, green and blue of a colour may be for it to count as black, white or grey."""
_MOST_BLUR = 80
"""How far a pixel's brightness may be from what the maze that we read would give."""

_BLACK_OR_WHITE = [0] * 128 + [255] * 128
_TO_SQUARES = bytes([WALL] * 128 + [FLOOR] * 128)
_OPENING = re.compile(b"%c+" % FLOOR)


def read_picture(data: bytes) -> Maze:
    picture = _decode(data)
    colours = _colours(picture)
    if _colours(picture.crop((0, 0, 1, 1))) == {COLOURS[Ink.FRAME]}:
        if not colours or not colours <= set(COLOURS.values()):
            raise _retouched()
        return _by_colours(picture.convert("L"))
    if not colours or any(max(colour) - min(colour) > _MOST_TINT for colour in colours):
        raise Problem(
            translatable("This looks like a photograph or a coloured drawing, not a black and white maze.")
        )
    return _by_openings(picture.convert("L"))


def _decode(data: bytes) -> Image.Image:
    """The picture, on white paper where it is transparent."""
    try:
        file = PngImageFile(io.BytesIO(data))
        if file.width * file.height > MAX_PIXELS:
            raise Problem(
                translatable("The picture is too large to open: {width} × {height} pixels."),
                width=file.width,
                height=file.height,
            )
        file.verify()  # Loading alone skips the checksums, and would take a flipped bit for a wall.
        picture: Image.Image = PngImageFile(io.BytesIO(data))
        picture.load()
        if picture.mode == "I;16":
            picture = picture.point(lambda brightness: brightness / 257).convert("L")
        if not picture.has_transparency_data:
            return picture
        paper, picture = Image.new("RGB", picture.size, "white"), picture.convert("RGBA")
        paper.paste(picture, mask=picture)
    except Problem:
        raise
    except Exception as error:  # Pillow meets damage with anything from SyntaxError to AssertionError.
        raise Problem(translatable("The PNG file is damaged or cut short.")) from error
    return paper


def _colours(picture: Image.Image) -> set[tuple[int, ...]]:
    """Each as red, green and blue, or none at all if there are too many for a maze."""
    pixels: list[Any] = [pixel for _, pixel in picture.getcolors(_MAX_COLOURS) or []]
    # Converting one pixel of each spares a copy of the whole picture at four bytes to a pixel.
    swatch = picture.crop((0, 0, len(pixels), 1))
    for x, pixel in enumerate(pixels):
        swatch.putpixel((x, 0), pixel)
    channels = swatch.convert("RGB").tobytes()
    return {tuple(channels[i : i + 3]) for i in range(0, len(channels), 3)}


def _by_colours(grey: Image.Image) -> Maze:
    brightnesses = Image.frombytes("RGB", (len(Ink), 1), PALETTE).convert("L").tobytes()
    inks = grey.point(list(bytes.maketrans(brightnesses, bytes(Ink))))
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
    if _difference(redrawn, inks.point(solid), Image.Resampling.NEAREST):
        raise _retouched()
    return LEGEND.maze(rows, cols, squares.tobytes())


def _by_openings(grey: Image.Image) -> Maze:
    entrance, way_out = _opening(grey, 0), _opening(grey, grey.height - 1)
    scale = _scale(grey, len(entrance), len(way_out))
    cols, rows = grey.width // scale, grey.height // scale
    check_size(rows, cols)
    squares = grey.reduce(scale).point(_BLACK_OR_WHITE)
    # Paint programs enlarge either crisply or smoothly.
    enlargements = (Image.Resampling.NEAREST, Image.Resampling.BICUBIC, Image.Resampling.LANCZOS)
    if all(_difference(squares, grey, enlargement) > _MOST_BLUR for enlargement in enlargements):
        raise _not_a_grid()
    start = entrance[len(entrance) // 2] // scale
    granary = (rows - 1) * cols + way_out[len(way_out) // 2] // scale
    return Maze.from_squares(rows, cols, squares.tobytes().translate(_TO_SQUARES), start, [granary])


def _scale(grey: Image.Image, *gaps: int) -> int:
    """Pixels to a square. An opening is one square wide, give or take a fifth that smoothing blurs."""
    common = math.gcd(*grey.size)
    scales = (scale for scale in range(1, common + 1) if common % scale == 0)
    scale = min(scales, key=lambda scale: sum(abs(gap - scale) for gap in gaps))
    if any(abs(gap - scale) > scale // 5 for gap in gaps):
        raise _not_a_grid()
    return scale


def _opening(grey: Image.Image, y: int) -> range:
    """The pixels of the one gap in the top or bottom wall."""
    edge = grey.crop((0, y, grey.width, y + 1)).tobytes().translate(_TO_SQUARES)
    gap = _OPENING.search(edge)
    if not gap or WALL not in edge or FLOOR in edge[gap.end() :]:
        raise Problem(
            translatable(
                "A maze picture needs black walls, with exactly one opening "
                "in the top row and one in the bottom row."
            )
        )
    return range(*gap.span())


def _difference(squares: Image.Image, picture: Image.Image, enlargement: Image.Resampling) -> int:
    """The most that any pixel differs between the picture and the squares enlarged to its size."""
    counts = ImageChops.difference(squares.resize(picture.size, enlargement), picture).histogram()
    return max(difference for difference, count in enumerate(counts) if count)


def _retouched() -> Problem:
    return Problem(
        translatable("This Mouserace picture has been smoothed, cropped or drawn on. Open the original.")
    )


def _not_a_grid() -> Problem:
    return Problem(
        translatable("The picture is not a grid of black and white squares, each as wide as its openings.")
    )
