"""What to say of a picture in which no maze was found."""

from PIL import Image, ImageChops

from mouserace.files.imaging.colours import dark_parts
from mouserace.files.imaging.masks import blobs, count, flipped
from mouserace.problem import translatable


def why_unreadable(grey: Image.Image) -> str:
    levels = grey.histogram()
    flattest = max(sum(levels[level : level + 5]) for level in range(256))
    if flattest < grey.width * grey.height / 4:
        return translatable(
            "This looks like a photograph. Open the maze's own picture, or a screenshot of it."
        )
    dark = dark_parts(grey)
    if any(_is_slanted(dark.crop(largest)) for largest in blobs(dark, bridge=5)[:1]):
        return translatable(
            "This looks like a round, hexagonal or tilted maze. Only mazes on an upright square grid open."
        )
    return translatable(
        "No maze could be read from this picture for sure. It needs dark walls on an even grid, "
        "with a wall all round and nothing drawn over them."
    )


def _is_slanted(mask: Image.Image) -> bool:
    """Whether few of the edges run straight across or straight down for some pixels."""
    straight = total = 0
    for each in mask, flipped(mask):
        edges = ImageChops.difference(each, ImageChops.offset(each, 0, 1))
        straight += count(ImageChops.darker(edges, ImageChops.offset(edges, 4, 0)))
        total += count(edges)
    return straight < total / 2
