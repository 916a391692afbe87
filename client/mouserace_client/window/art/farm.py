"""The granary, and the wheat around it."""

from PIL.Image import Image

from mouserace_client.window.art.painter import Painter, curve
from mouserace_client.window.ui.theme import BARN, DARK_BARN, DARK_WHEAT, INK, WHEAT, WHITE


def _stalk(painter: Painter, x: float, ground: float, height: float, lean: float) -> None:
    stem = curve((x, ground), (x, ground - height * 0.6), (x + lean * height, ground - height))
    painter.line(stem, height * 0.035, DARK_WHEAT)
    grain = height * 0.05
    painter.oval(*stem[-1], grain, grain * 1.5, DARK_WHEAT)
    for across, down in stem[-2:4:-2]:
        for way in (-1, 1):
            painter.oval(across + way * grain * 1.1, down, grain * 1.15, grain * 1.7, DARK_WHEAT)
            painter.oval(across + way * grain * 1.1, down, grain * 0.8, grain * 1.35, WHEAT)


def barn(side: int) -> Image:
    painter = Painter(side)
    roof = [(0.13, 0.46), (0.25, 0.2), (0.5, 0.07), (0.75, 0.2), (0.87, 0.46)]
    painter.shape([(0.18, 0.93), (0.18, 0.44), *roof[1:-1], (0.82, 0.44), (0.82, 0.93)], BARN, INK)
    for x in (0.27, 0.73):
        painter.line([(x, 0.3), (x, 0.92)], 0.01, DARK_BARN)
    painter.line(roof, 0.105, INK)
    painter.line(roof, 0.06, WHITE)
    painter.dot(0.5, 0.34, 0.06, WHEAT, WHITE, 0.028)
    painter.block(0.33, 0.53, 0.67, 0.93, WHITE)
    painter.block(0.37, 0.57, 0.63, 0.93, INK)
    painter.shape(curve((0.37, 0.93), (0.4, 0.62), (0.6, 0.62), (0.63, 0.93)), WHEAT)
    for x, height, lean in ((0.13, 0.42, -0.12), (0.22, 0.32, 0.06), (0.87, 0.42, 0.12), (0.78, 0.32, -0.06)):
        _stalk(painter, x, 0.96, height, lean)
    return painter.image()


def wheat(side: int) -> Image:
    painter = Painter(side)
    for x, height, lean in ((0.4, 0.72, -0.3), (0.6, 0.76, 0.28), (0.5, 0.9, 0.03)):
        _stalk(painter, x, 0.99, height, lean)
    return painter.image()
