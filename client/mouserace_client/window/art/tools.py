"""The editor's tools. A stamp's picture is its piece's."""

from collections.abc import Callable

from PIL import ImageOps
from PIL.Image import Image

from mouserace.mazes.pieces import CHEESE_SPOT
from mouserace_client.window.art import farm, icons, mice, pieces, things
from mouserace_client.window.art.painter import Painter, curve
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.theme import BARN, DARK_HEDGE, HEDGE, INK, LEAF, PINK, POND, WHITE, from_hex

_EARTH, _STEEL = from_hex("96683c"), from_hex("c3ccd6")


def _spade(side: int) -> Image:
    painter = Painter(side)
    for paint, rim in ((INK, 0.07), (theme.DARK_WHEAT, 0)):
        painter.line([(0.5, 0.5), (0.79, 0.17)], 0.09 + rim, paint)
        painter.line([(0.7, 0.09), (0.89, 0.25)], 0.09 + rim, paint)
    painter.shape(curve((0.38, 0.36), (-0.08, 0.84), (0.24, 1.08), (0.66, 0.6)), _STEEL, INK, 0.035)
    painter.line([(0.5, 0.5), (0.35, 0.67)], 0.05, INK)
    painter.shape(curve((0.42, 0.93), (0.58, 0.64), (0.8, 0.64), (0.94, 0.93)), _EARTH, INK, 0.03)
    return painter.image()


def _hedge(side: int) -> Image:
    painter = Painter(side)
    tufts = (0.26, 0.44), (0.5, 0.33), (0.74, 0.44), (0.25, 0.68), (0.5, 0.68), (0.75, 0.68)
    for paint, radius in ((DARK_HEDGE, 0.235), (HEDGE, 0.195)):
        for x, y in tufts:
            painter.dot(x, y, radius, paint)
    for x, y in (0.24, 0.42), (0.47, 0.28), (0.72, 0.42), (0.38, 0.62), (0.64, 0.66):
        painter.line(curve((x - 0.07, y + 0.03), (x, y - 0.07), (x + 0.07, y + 0.03)), 0.05, LEAF)
    return painter.image()


def _eraser(side: int) -> Image:
    painter = Painter(side)
    painter.shape([(0.1, 0.62), (0.58, 0.12), (0.9, 0.42), (0.5, 0.85), (0.34, 0.85)], PINK, INK, 0.04)
    painter.shape([(0.33, 0.38), (0.58, 0.12), (0.9, 0.42), (0.65, 0.69)], POND, INK, 0.025)
    painter.line([(0.66, 0.87), (0.9, 0.87)], 0.05, INK)
    return painter.image()


def _start(side: int) -> Image:
    return mice.mouse_face(side, theme.fur(1))


def _move(side: int) -> Image:
    painter = Painter(side)
    for x, y in (0, 1), (1, 0), (0, -1), (-1, 0):
        painter.line([(0.5, 0.5), (0.5 + 0.3 * x, 0.5 + 0.3 * y)], 0.1, INK)
        barbs = [(0.5 + 0.27 * x + way * y, 0.5 + 0.27 * y + way * x) for way in (-0.13, 0.13)]
        painter.shape([*barbs, (0.5 + 0.44 * x, 0.5 + 0.44 * y)], INK, INK)
    return painter.image()


def _undo(side: int) -> Image:
    painter = Painter(side)
    painter.line(curve((0.3, 0.36), (1.0, 0.24), (1.0, 0.88), (0.36, 0.82)), 0.13, INK)
    painter.shape([(0.1, 0.38), (0.38, 0.14), (0.4, 0.58)], INK, INK)
    return painter.image()


def _flag(side: int) -> Image:
    painter = Painter(side)
    painter.block(0.2, 0.14, 0.88, 0.62, WHITE, INK)
    for row in range(3):
        for col in range(row % 2, 4, 2):
            painter.block(0.2 + 0.17 * col, 0.14 + 0.16 * row, 0.37 + 0.17 * col, 0.3 + 0.16 * row, INK)
    painter.line([(0.17, 0.1), (0.17, 0.92)], 0.09, BARN)
    return painter.image()


TOOLS: dict[str, Callable[[int], Image]] = {
    "dig": _spade,
    "hedge": _hedge,
    "eraser": _eraser,
    "start": _start,
    "granary": farm.barn,
    "move": _move,
    "undo": _undo,
    "redo": lambda side: ImageOps.mirror(_undo(side)),
    "try": _flag,
    "done": icons.tick,
    "more": icons.menu,
}


def tool_picture(side: int, tool: str) -> Image:
    """`tool` is one of TOOLS, or a piece's sign."""
    if tool in TOOLS:
        return TOOLS[tool](side)
    return things.cheese(side) if tool == CHEESE_SPOT else pieces.piece(side, tool)
