"""From a picture file to its pixels, as somebody looking at it would see them."""

import io
import warnings

from PIL import Image, ImageOps

from mouserace.problem import Problem, translatable

MAX_PIXELS = 70_000_000
"""Enough for the largest maze at four pixels to a square's side."""
MAX_PIXELS_A_SIDE = 30_000

_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP")


def decode(data: bytes) -> Image.Image:
    """The right way up, and on white paper where it is transparent."""
    try:
        # Pillow warns of large pictures and odd camera tags, which would break a one-line answer.
        with warnings.catch_warnings(action="ignore"):
            return _on_paper(_load(data))
    except Image.DecompressionBombError as error:
        raise Problem(
            translatable("The picture is too large to open: over {most} million pixels, or {side} a side."),
            most=MAX_PIXELS // 1_000_000,
            side=MAX_PIXELS_A_SIDE,
        ) from error
    except Exception as error:  # Pillow meets damage with anything from SyntaxError to AssertionError.
        raise Problem(translatable("The picture file is damaged or cut short.")) from error


def _load(data: bytes) -> Image.Image:
    file = Image.open(io.BytesIO(data), formats=_FORMATS)
    if file.width * file.height > MAX_PIXELS or max(file.size) > MAX_PIXELS_A_SIDE:
        raise Image.DecompressionBombError
    file.verify()  # Loading alone skips a PNG's checksums, and would take a flipped bit for a wall.
    picture = Image.open(io.BytesIO(data), formats=_FORMATS)
    picture.load()
    ImageOps.exif_transpose(picture, in_place=True)
    return picture


def _on_paper(picture: Image.Image) -> Image.Image:
    if picture.mode == "I;16":
        picture = picture.point(lambda brightness: brightness / 257).convert("L")
    if not picture.has_transparency_data:
        return picture
    paper, picture = Image.new("RGB", picture.size, "white"), picture.convert("RGBA")
    paper.paste(picture, mask=picture)
    return paper
