"""Small signs."""

from math import cos, pi, sin

from PIL.Image import Image

from mouserace_client.window.art.painter import Painter, curve
from mouserace_client.window.ui.theme import (
    DARK_WHEAT,
    HEDGE,
    INK,
    PINK,
    POND,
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


def trophy(side: int) -> Image:
    painter = Painter(side)
    for way in (-1, 1):
        handle = curve(
            (0.5 + way * 0.25, 0.2), (0.5 + way * 0.52, 0.14), (0.5 + way * 0.44, 0.5), (0.5, 0.54)
        )
        painter.line(handle, 0.1, INK)
        painter.line(handle, 0.05, WHEAT)
    painter.shape(
        [(0.45, 0.55), (0.55, 0.55), (0.57, 0.8), (0.7, 0.9), (0.3, 0.9), (0.43, 0.8)], DARK_WHEAT, INK
    )
    painter.shape(curve((0.23, 0.1), (0.2, 0.8), (0.8, 0.8), (0.77, 0.1)), WHEAT, INK, 0.028)
    painter.line(curve((0.33, 0.2), (0.33, 0.36), (0.39, 0.46)), 0.045, WHITE)
    return painter.image()


def nose(side: int) -> Image:
    """A snout from the side, after a scent."""
    painter = Painter(side)
    painter.dot(0.2, 0.36, 0.13, PINK, INK, 0.05)
    painter.shape(curve((0.08, 0.86), (0.02, 0.3), (0.4, 0.42), (0.6, 0.72)), SAND, INK, 0.05)
    painter.dot(0.32, 0.6, 0.045, INK)
    painter.dot(0.62, 0.72, 0.075, INK)
    for x, y, radius in ((0.76, 0.56, 0.055), (0.87, 0.38, 0.07), (0.76, 0.17, 0.085)):
        painter.dot(x, y, radius, POND)
    return painter.image()


def pause(side: int) -> Image:
    painter = Painter(side)
    for x in (0.35, 0.65):
        painter.line([(x, 0.26), (x, 0.74)], 0.17, INK)
    return painter.image()


def play(side: int) -> Image:
    painter = Painter(side)
    painter.shape([(0.34, 0.24), (0.76, 0.5), (0.34, 0.76)], INK, INK, 0.05)
    return painter.image()


def menu(side: int) -> Image:
    painter = Painter(side)
    for y in (0.28, 0.5, 0.72):
        painter.line([(0.22, y), (0.78, y)], 0.12, INK)
    return painter.image()
