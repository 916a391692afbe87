"""A picture for each game, which says what it is about."""

from collections.abc import Callable
from functools import partial
from itertools import product

from PIL import Image

from mouserace_client.window.art import cats, farm, hats, icons, mice, things
from mouserace_client.window.art.painter import Painter
from mouserace_client.window.art.tools import tool_picture
from mouserace_client.window.ui.theme import INK, WHITE, fur, mixed

_Piece = tuple[Callable[[int], Image.Image], float, float, float]
"""A picture, its centre, and its size."""


def _face(number: int) -> Callable[[int], Image.Image]:
    return partial(mice.mouse_face, fur=fur(number))


def _runner(number: int) -> Callable[[int], Image.Image]:
    return lambda side: mice.running_mouse(side, fur(number), 1).rotate(-90)


def _quilt(side: int) -> Image.Image:
    """Four patches, stitched together."""
    painter = Painter(side)
    painter.block(0.04, 0.04, 0.96, 0.96, INK, INK)
    for number, (x, y) in zip((6, 2, 3, 5), product((0.055, 0.51), repeat=2), strict=True):
        painter.block(x, y, x + 0.435, y + 0.435, mixed(fur(number), WHITE, 0.35))
    for along in (0.14, 0.27, 0.4, 0.6, 0.73, 0.86):
        painter.line([(along, 0.46), (along, 0.54)], 0.028, WHITE)
        painter.line([(0.46, along), (0.54, along)], 0.028, WHITE)
    return painter.image()


_SCENES: dict[str, list[_Piece]] = {
    "party": [
        (icons.trophy, 0.5, 0.36, 0.68),
        (_face(2), 0.21, 0.77, 0.42),
        (partial(hats.hat, kind="party"), 0.21, 0.56, 0.26),
        (_face(3), 0.79, 0.77, 0.42),
        (partial(hats.hat, kind="bow"), 0.79, 0.58, 0.26),
    ],
    "race": [(farm.barn, 0.68, 0.34, 0.62), (_runner(2), 0.25, 0.56, 0.48), (_runner(1), 0.52, 0.78, 0.54)],
    "cheese": [
        (things.cheese, 0.68, 0.3, 0.54),
        (things.cheese, 0.2, 0.2, 0.3),
        (things.cheese, 0.84, 0.78, 0.3),
        (_face(1), 0.36, 0.68, 0.6),
    ],
    "harvest": [
        (farm.barn, 0.32, 0.32, 0.6),
        (things.grain, 0.8, 0.24, 0.36),
        (things.grain, 0.2, 0.8, 0.36),
        (_face(5), 0.68, 0.72, 0.54),
    ],
    "patchwork": [
        (_quilt, 0.5, 0.5, 0.96),
        (partial(tool_picture, tool="hedge"), 0.28, 0.28, 0.33),
        (partial(tool_picture, tool="a"), 0.72, 0.28, 0.33),
        (partial(tool_picture, tool="dig"), 0.28, 0.72, 0.33),
        (_face(1), 0.74, 0.74, 0.48),
    ],
    "cat": [
        (partial(cats.cat_face, fur=cats.ROOM_CAT), 0.37, 0.36, 0.72),
        (things.grain, 0.2, 0.84, 0.28),
        (_runner(1), 0.72, 0.8, 0.54),
    ],
}


def game_picture(side: int, game: str) -> Image.Image:
    """`game` may also be "party"."""
    picture = Image.new("RGBA", (side, side))
    for draw, x, y, size in _SCENES[game]:
        piece = draw(max(2, round(size * side)))
        picture.alpha_composite(piece, (round(x * side - piece.width / 2), round(y * side - piece.width / 2)))
    return picture
