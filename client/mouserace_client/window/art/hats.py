"""Hats, seen from the front. Each rests on the lower middle of its picture."""

from math import cos, sin, tau

from PIL.Image import Image

from mouserace.rules.racers import Hat
from mouserace_client.window.art.painter import Painter, curve
from mouserace_client.window.ui.theme import BARN, INK, PINK, POND, SAND, WHEAT, WHITE, from_hex

_RIM = 0.035


def hat(side: int, kind: Hat) -> Image:
    painter = Painter(side)
    match kind:
        case "party":
            painter.shape([(0.5, 0.16), (0.76, 0.86), (0.24, 0.86)], POND, INK, _RIM)
            for x, y in ((0.48, 0.46), (0.58, 0.64), (0.39, 0.74)):
                painter.dot(x, y, 0.05, WHITE)
            painter.dot(0.5, 0.14, 0.08, WHEAT, INK, _RIM)
        case "straw":
            painter.oval(0.5, 0.78, 0.48, 0.14, INK)
            painter.oval(0.5, 0.78, 0.445, 0.105, SAND)
            painter.shape(curve((0.28, 0.76), (0.26, 0.3), (0.74, 0.3), (0.72, 0.76)), SAND, INK, _RIM)
            painter.block(0.285, 0.65, 0.715, 0.76, BARN)
        case "top":
            painter.shape(
                [(0.3, 0.24), (0.7, 0.24), (0.67, 0.82), (0.33, 0.82)], from_hex("3b3542"), INK, _RIM
            )
            painter.block(0.32, 0.64, 0.68, 0.77, BARN)
            painter.line([(0.17, 0.84), (0.83, 0.84)], 0.11, INK)
        case "bow":
            for way in (-1, 1):
                wing = curve((0.5, 0.72), (0.5 + way * 0.5, 0.25), (0.5 + way * 0.5, 1.15), (0.5, 0.72))
                painter.shape(wing, BARN, INK, _RIM)
            painter.dot(0.5, 0.72, 0.08, PINK, INK, _RIM)
        case "flower":
            for petal in range(6):
                x, y = 0.5 + 0.18 * cos(tau * petal / 6), 0.64 + 0.18 * sin(tau * petal / 6)
                painter.dot(x, y, 0.11, WHITE, INK, 0.025)
            painter.dot(0.5, 0.64, 0.11, WHEAT, INK, 0.025)
        case "cap":
            painter.shape(curve((0.2, 0.84), (0.18, 0.32), (0.76, 0.32), (0.74, 0.84)), BARN, INK, _RIM)
            painter.line([(0.45, 0.84), (0.9, 0.84)], 0.14, INK)
            painter.line([(0.45, 0.84), (0.9, 0.84)], 0.07, WHITE)
        case "chef":
            for colour, grow in ((INK, _RIM), (WHITE, 0)):
                for x, y in ((0.3, 0.46), (0.5, 0.36), (0.7, 0.46)):
                    painter.dot(x, y, 0.16 + grow, colour)
                painter.block(0.31 - grow, 0.5, 0.69 + grow, 0.86 + grow, colour)
            painter.line([(0.33, 0.72), (0.67, 0.72)], 0.025, INK)
        case "wizard":
            cone = [(0.1, 0.86), (0.3, 0.74), (0.46, 0.2), (0.72, 0.08), (0.6, 0.3), (0.7, 0.74), (0.9, 0.86)]
            painter.shape(cone, from_hex("6c4bb8"), INK, _RIM)
            for x, y in ((0.52, 0.42), (0.43, 0.64), (0.6, 0.7)):
                painter.dot(x, y, 0.04, WHEAT)
    return painter.image()
