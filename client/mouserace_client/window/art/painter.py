"""Smooth shapes on a square whose sides run from 0 to 1."""

from collections.abc import Sequence
from itertools import pairwise

from PIL import Image, ImageDraw

from mouserace_client.window.ui.theme import Colour

Point = tuple[float, float]


def curve(*controls: Point) -> list[Point]:
    """Points along a Bézier curve."""

    def at(share: float) -> Point:
        points = list(controls)
        while len(points) > 1:
            points = [(a + (c - a) * share, b + (d - b) * share) for (a, b), (c, d) in pairwise(points)]
        return points[0]

    return [at(step / 12) for step in range(13)]


class Painter:
    def __init__(self, side: int) -> None:
        self._times = 4 if side < 160 else 2
        self._side = side * self._times
        self._image = Image.new("RGBA", (self._side, self._side))
        self._draw = ImageDraw.Draw(self._image)

    def oval(self, x: float, y: float, across: float, down: float, colour: Colour) -> None:
        self._draw.ellipse(
            [part * self._side for part in (x - across, y - down, x + across, y + down)], colour
        )

    def dot(
        self,
        x: float,
        y: float,
        radius: float,
        colour: Colour,
        rim: Colour | None = None,
        width: float = 0.02,
    ) -> None:
        if rim:
            self.oval(x, y, radius + width, radius + width, rim)
        self.oval(x, y, radius, radius, colour)

    def line(self, points: Sequence[Point], width: float, colour: Colour) -> None:
        self._draw.line(self._scaled(points), colour, max(1, round(width * self._side)))
        for point in points:
            self.dot(*point, width / 2, colour)

    def shape(
        self, points: Sequence[Point], colour: Colour, rim: Colour | None = None, width: float = 0.02
    ) -> None:
        if rim:
            self.line([*points, points[0]], 2 * width, rim)
        self._draw.polygon(self._scaled(points), colour)

    def block(
        self, left: float, top: float, right: float, bottom: float, colour: Colour, rim: Colour | None = None
    ) -> None:
        self.shape([(left, top), (right, top), (right, bottom), (left, bottom)], colour, rim)

    def image(self) -> Image.Image:
        return self._image.reduce(self._times)

    def _scaled(self, points: Sequence[Point]) -> list[Point]:
        return [(x * self._side, y * self._side) for x, y in points]
