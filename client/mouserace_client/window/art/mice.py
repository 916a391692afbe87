"""The mouse: from above for the maze, and face on for lists."""

from math import sin, tau

from PIL.Image import Image

from mouserace_client.window.art.painter import Painter, curve
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.theme import INK, PINK, WHITE, Colour

STRIDES = 4


def running_mouse(side: int, fur: Colour, stride: int) -> Image:
    """Facing up."""
    painter, swing = Painter(side), sin(tau * stride / STRIDES)
    tail = curve(
        (0.5, 0.72), (0.5 + 0.14 * swing, 0.86), (0.38 - 0.06 * swing, 0.9), (0.54 - 0.14 * swing, 0.96)
    )
    painter.line(tail, 0.055, INK)
    painter.line(tail, 0.027, PINK)
    for way in (-1, 1):
        painter.dot(0.5 + way * 0.2, 0.46 + way * swing * 0.06, 0.036, PINK, INK, 0.015)
        painter.dot(0.5 + way * 0.2, 0.68 - way * swing * 0.06, 0.042, PINK, INK, 0.015)
        for droop in (-0.05, 0.01, 0.07):
            painter.line([(0.5, 0.15), (0.5 + way * 0.2, 0.11 + droop)], 0.011, INK)
    flank = curve((0.5, 0.08), (0.6, 0.1), (0.68, 0.34), (0.7, 0.52)) + curve(
        (0.7, 0.52), (0.72, 0.7), (0.6, 0.77), (0.5, 0.77)
    )
    painter.shape(flank + [(1 - x, y) for x, y in reversed(flank)], fur, INK)
    painter.oval(0.5, 0.56, 0.12, 0.15, theme.mixed(fur, WHITE, 0.25))
    for way in (-1, 1):
        painter.dot(0.5 + way * 0.17, 0.32, 0.098, fur, INK)
        painter.dot(0.5 + way * 0.175, 0.315, 0.06, PINK)
        painter.dot(0.5 + way * 0.052, 0.195, 0.022, INK)
    painter.dot(0.5, 0.08, 0.03, PINK, INK, 0.014)
    return painter.image()


def mouse_face(side: int, fur: Colour) -> Image:
    painter = Painter(side)
    for way in (-1, 1):
        painter.dot(0.5 + way * 0.265, 0.29, 0.195, fur, INK, 0.028)
        painter.dot(0.5 + way * 0.265, 0.29, 0.125, PINK)
    cheek = curve((0.5, 0.3), (0.86, 0.3), (0.92, 0.74), (0.5, 0.92))
    painter.shape(cheek + [(1 - x, y) for x, y in reversed(cheek)], fur, INK, 0.028)
    painter.oval(0.5, 0.78, 0.14, 0.1, theme.mixed(fur, WHITE, 0.55))
    for way in (-1, 1):
        painter.oval(0.5 + way * 0.125, 0.57, 0.042, 0.055, INK)
        painter.dot(0.488 + way * 0.125, 0.548, 0.015, WHITE)
        for droop in (-0.07, 0.02, 0.11):
            painter.line([(0.5 + way * 0.17, 0.75 + droop / 4), (0.5 + way * 0.44, 0.74 + droop)], 0.014, INK)
    painter.dot(0.5, 0.755, 0.045, PINK, INK, 0.016)
    return painter.image()
