"""Small signs."""

from math import cos, pi, sin

from PIL.Image import Image

from mouserace_client.window.art.painter import Painter, curve
from mouserace_client.window.ui.theme import (
    DARK_WHEAT,
    HEDGE,
    INK,
    SAND,
    SOFT_INK,
    STRAW,
    WHEAT,
    WHITE,
    Colour,
)


def star(side: int, is_earned: bool) -> Image:
    painter = Painter(side)
    reaches = [0.44, 0.22] * 5
    points = [
        (0.5 + reach * sin(n * pi / 5), 0.54 - reach * cos(n * pi / 5)) for n, reach in enumerate(reaches)
    ]
    painter.shape(points, *((WHEAT, DARK_WHEAT) if is_earned else (SAND, STRAW)), 0.04)
    return painter.image()


def crown(side: int) -> Image:
    painter = Painter(side)
    points = [(0.17, 0.78), (0.08, 0.3), (0.33, 0.5), (0.5, 0.2), (0.67, 0.5), (0.92, 0.3), (0.83, 0.78)]
    painter.shape(points, WHEAT, DARK_WHEAT, 0.05)
    return painter.image()


def tick(side: int) -> Image:
    painter = Painter(side)
    painter.dot(0.5, 0.5, 0.48, HEDGE)
    painter.line([(0.27, 0.52), (0.44, 0.69), (0.74, 0.34)], 0.13, WHITE)
    return painter.image()


def padlock(side: int) -> Image:
    painter = Painter(side)
    painter.line(curve((0.32, 0.5), (0.26, 0.02), (0.74, 0.02), (0.68, 0.5)), 0.11, SOFT_INK)
    painter.shape([(0.24, 0.5), (0.76, 0.5), (0.76, 0.86), (0.24, 0.86)], SOFT_INK, SOFT_INK, 0.06)
    painter.dot(0.5, 0.67, 0.08, WHITE)
    return painter.image()


def arrow(side: int, colour: Colour) -> Image:
    """Pointing up."""
    painter = Painter(side)
    painter.shape([(0.5, 0.1), (0.86, 0.84), (0.5, 0.66), (0.14, 0.84)], colour, INK, 0.05)
    return painter.image()


def folder(side: int) -> Image:
    painter = Painter(side)
    points = [(0.1, 0.22), (0.4, 0.22), (0.5, 0.34), (0.9, 0.34), (0.9, 0.8), (0.1, 0.8)]
    painter.shape(points, WHEAT, DARK_WHEAT, 0.05)
    return painter.image()


def crumb(side: int) -> Image:
    """A wedge of cheese."""
    painter = Painter(side)
    painter.shape([(0.1, 0.48), (0.66, 0.16), (0.9, 0.48), (0.9, 0.8), (0.1, 0.8)], WHEAT, INK, 0.05)
    painter.line([(0.12, 0.48), (0.88, 0.48)], 0.04, DARK_WHEAT)
    painter.dot(0.34, 0.65, 0.07, DARK_WHEAT)
    painter.dot(0.68, 0.64, 0.09, DARK_WHEAT)
    return painter.image()
