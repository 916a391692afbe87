"""Small signs that tell mice apart where colour cannot. They are no numbers, which would read as places."""

from math import cos, sin, tau

from PIL.Image import Image

from mouserace_client.window.art.painter import Painter, Point, curve
from mouserace_client.window.ui.theme import INK, WHITE, Colour, mixed


def around(reaches: list[float], turn: float = 0) -> list[Point]:
    angles = (tau * (n / len(reaches) + turn) for n in range(len(reaches)))
    return [(0.5 + reach * sin(a), 0.5 - reach * cos(a)) for reach, a in zip(reaches, angles, strict=True)]


def _mirrored(half: list[Point]) -> list[Point]:
    return half + [(1 - x, y) for x, y in reversed(half)]


_PLUS = [0.32, 0.32, 0.13] * 4
SHAPES = (
    around([0.33, 0.14] * 5),
    _mirrored(curve((0.5, 0.38), (0.62, 0.12), (1.0, 0.36), (0.5, 0.78))),
    around([0.31] * 3),
    around([0.2] * 16),
    around([0.31] * 4),
    curve((0.62, 0.22), (0.08, 0.2), (0.08, 0.8), (0.62, 0.78))
    + curve((0.62, 0.78), (0.3, 0.5), (0.62, 0.22)),
    [(0.6, 0.18), (0.28, 0.56), (0.47, 0.56), (0.4, 0.82), (0.72, 0.44), (0.53, 0.44)],
    around([0.29] * 4, 1 / 8),
    _mirrored(curve((0.5, 0.18), (0.86, 0.62), (0.7, 0.78), (0.5, 0.78))),
    around(_PLUS, 1 / 12),
    [(0.22, 0.3), (0.78, 0.7), (0.78, 0.3), (0.22, 0.7)],
    around([0.31] * 3, 1 / 2),
    around([0.34, 0.11] * 4, 1 / 8),
    [(0.22, 0.4), (0.78, 0.4), (0.78, 0.6), (0.22, 0.6)],
    [(0.3, 0.24), (0.7, 0.24), (0.3, 0.76), (0.7, 0.76)],
    _mirrored([(0.5, 0.24), (0.78, 0.54), (0.68, 0.68), (0.5, 0.5)]),
)
MARKS = 4 * len(SHAPES)
"""Each shape dark on light or light on dark, on a disc or a square."""


def mark(side: int, number: int, colour: Colour) -> Image:
    painter = Painter(side)
    style, shape = divmod((number - 1) % MARKS, len(SHAPES))
    light = mixed(colour, WHITE, 0.6)
    ground, figure = (INK, light) if style % 2 else (light, INK)
    if style < 2:
        painter.dot(0.5, 0.5, 0.43, ground, figure, 0.06)
    else:
        painter.shape(around([0.52] * 4, 1 / 8), ground, figure, 0.06)
    painter.shape(SHAPES[shape], figure)
    return painter.image()
