"""The cat: from above for the maze, and face on for lists."""

from math import sin, tau

from PIL.Image import Image

from mouserace_client.window.art.mice import STRIDES
from mouserace_client.window.art.painter import Painter, curve
from mouserace_client.window.ui.theme import INK, PINK, WHITE, Colour, from_hex, mixed

ROOM_CAT = from_hex("5b5668")
_EYE = from_hex("d6f04a")


def running_cat(side: int, fur: Colour, stride: int) -> Image:
    """Facing up."""
    painter, swing, stripe = Painter(side), sin(tau * stride / STRIDES), mixed(fur, INK, 0.6)
    tail = curve((0.5, 0.74), (0.5 + 0.1 * swing, 0.95), (0.72, 0.98), (0.76 - 0.06 * swing, 0.82))
    painter.line(tail, 0.11, INK)
    painter.line(tail, 0.07, fur)
    for way in (-1, 1):
        painter.dot(0.5 + way * 0.19, 0.46 + way * swing * 0.06, 0.05, WHITE, INK, 0.016)
        painter.dot(0.5 + way * 0.19, 0.7 - way * swing * 0.06, 0.055, WHITE, INK, 0.016)
    painter.oval(0.5, 0.57, 0.19, 0.24, INK)
    painter.oval(0.5, 0.57, 0.17, 0.22, fur)
    for y in (0.54, 0.62, 0.7):
        painter.line([(0.41, y), (0.59, y)], 0.03, stripe)
    for way in (-1, 1):
        ear = [(0.5 + way * 0.2, 0.24), (0.5 + way * 0.29, 0.46), (0.5 + way * 0.06, 0.4)]
        painter.shape(ear, fur, INK)
        for droop in (-0.06, 0, 0.06):
            painter.line([(0.5, 0.14), (0.5 + way * 0.3, 0.11 + droop)], 0.012, INK)
    painter.oval(0.5, 0.26, 0.225, 0.19, INK)
    painter.oval(0.5, 0.26, 0.205, 0.17, fur)
    for way in (-1, 1):
        painter.dot(0.5 + way * 0.09, 0.22, 0.05, _EYE, INK, 0.012)
        painter.oval(0.5 + way * 0.09, 0.22, 0.014, 0.042, INK)
    painter.dot(0.5, 0.125, 0.026, PINK)
    return painter.image()


def cat_face(side: int, fur: Colour) -> Image:
    painter = Painter(side)
    for way in (-1, 1):
        ear = [(0.5 + way * 0.38, 0.5), (0.5 + way * 0.37, 0.1), (0.5 + way * 0.08, 0.3)]
        painter.shape(ear, fur, INK, 0.028)
        painter.shape([(0.5 + way * 0.33, 0.38), (0.5 + way * 0.33, 0.19), (0.5 + way * 0.18, 0.3)], PINK)
    painter.oval(0.5, 0.59, 0.428, 0.348, INK)
    painter.oval(0.5, 0.59, 0.4, 0.32, fur)
    painter.oval(0.5, 0.76, 0.17, 0.12, mixed(fur, WHITE, 0.7))
    for x in (0.42, 0.5, 0.58):
        painter.line([(x, 0.3), (x, 0.4)], 0.03, mixed(fur, INK, 0.6))
    for way in (-1, 1):
        painter.dot(0.5 + way * 0.17, 0.55, 0.08, _EYE, INK, 0.018)
        painter.oval(0.5 + way * 0.17, 0.55, 0.022, 0.068, INK)
        painter.line(curve((0.5, 0.72), (0.5 + way * 0.04, 0.84), (0.5 + way * 0.11, 0.77)), 0.018, INK)
        for droop in (-0.06, 0.03, 0.12):
            painter.line([(0.5 + way * 0.2, 0.73 + droop / 4), (0.5 + way * 0.48, 0.71 + droop)], 0.014, INK)
    painter.shape([(0.455, 0.67), (0.545, 0.67), (0.5, 0.73)], PINK, INK, 0.012)
    return painter.image()
