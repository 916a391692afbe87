"""Pieces, each filling one square. What belongs together shares a shape as well as a colour."""

from PIL.Image import Image

from mouserace.mazes.pieces import ARROWS, BURROWS, KEYS, PIECES, Family
from mouserace_client.window.art import marks, things
from mouserace_client.window.art.painter import Painter, Point, curve
from mouserace_client.window.ui.theme import DARK_WHEAT, INK, STRAW, WHITE, Colour, faded, from_hex, mixed

KEY_COLOURS = dict(zip(KEYS, map(from_hex, ("ffc928", "f0503c", "4a9df0")), strict=True))
_KEY_SHAPES = {
    "a": marks.around([0.42] * 24),
    "b": [(0.5, 0.0), (1.0, 0.86), (0.0, 0.86)],
    "c": marks.around([0.52] * 4, 1 / 8),
}
_BURROW_COLOURS = "b583f0 ff8fb8 45d1bd ffe066 ff9440 7cc4ff a8dc4c ff6b5e f7f2ea"
BURROW_COLOURS = dict(zip(BURROWS, map(from_hex, _BURROW_COLOURS.split()), strict=True))
_BURROW_SHAPES = dict(zip(BURROWS, (0, 1, 4, 5, 6, 8, 9, 10, 15), strict=True))
"""Of the mice's marks, those least like a key's shape."""
_ICE, _DEEP_ICE = from_hex("a5dcf5"), from_hex("4f9fd0")
_EARTH, _DARK = from_hex("96683c"), from_hex("21160e")
_VIOLET = from_hex("6b3fa0")
_FAMILY_SIGNS: dict[Family, str] = {"keys": "a", "arrows": ">", "ice": "~", "burrows": "1"}


def piece(side: int, sign: str) -> Image:
    """As it looks to a mouse with no keys."""
    match PIECES[sign].kind:
        case "key":
            return _key(side, sign)
        case "gate":
            return _shut_gate(side, sign.lower())
        case "arrow":
            return _arrow(side).rotate(-90 * ARROWS.index(sign))
        case "ice":
            return _ice(side)
        case "burrow":
            return _burrow(side, sign)
        case "cheese":
            return _faint(things.cheese(side), 0.45)
        case _:
            return _basket(side)


def unlocked(side: int, sign: str) -> Image:
    """A key or a gate, as it looks to a mouse that has that key: taken, or open."""
    return _faint(_key(side, sign), 0.25) if sign in KEYS else _open_gate(side, sign.lower())


def family_icon(side: int, family: Family) -> Image:
    return piece(side, _FAMILY_SIGNS[family])


def _faint(picture: Image, opacity: float) -> Image:
    picture.putalpha(picture.getchannel("A").point(lambda alpha: alpha * opacity))
    return picture


def _put(shape: list[Point], x: float, y: float, size: float) -> list[Point]:
    return [(x + (across - 0.5) * size, y + (down - 0.5) * size) for across, down in shape]


def _slab(painter: Painter, margin: float, radius: float, colour: Colour) -> None:
    """A square with round corners."""
    low, high = margin + radius, 1 - margin - radius
    painter.shape([(low, low), (high, low), (high, high), (low, high)], colour, colour, radius)


def _key(side: int, key: str) -> Image:
    painter, colour = Painter(side), KEY_COLOURS[key]
    strokes = [(0.4, 0.4), (0.85, 0.85)], [(0.83, 0.83), (0.72, 0.9)], [(0.67, 0.67), (0.54, 0.79)]
    bow = _put(_KEY_SHAPES[key], 0.37, 0.37, 0.6)
    for paint, rim in ((INK, 0.055), (colour, 0)):
        for stroke in strokes:
            painter.line(stroke, 0.1 + 2 * rim, paint)
        painter.shape(bow, paint, paint if rim else None, rim)
    painter.shape(_put(_KEY_SHAPES[key], 0.37, 0.39 if key == "b" else 0.37, 0.22), WHITE, INK, 0.025)
    return painter.image()


def _shut_gate(side: int, key: str) -> Image:
    painter, colour = Painter(side), KEY_COLOURS[key]
    _slab(painter, 0, 0.08, INK)
    for left in (0.07, 0.295, 0.52, 0.745):
        painter.block(left, 0.07, left + 0.185, 0.93, colour)
    for top in (0.2, 0.72):
        painter.block(0.05, top, 0.95, top + 0.08, mixed(colour, INK, 0.6))
    painter.shape(_put(_KEY_SHAPES[key], 0.5, 0.5, 0.56), WHITE, INK, 0.065)
    return painter.image()


def _open_gate(side: int, key: str) -> Image:
    """Only its posts stand, so that it looks open from every side."""
    painter, colour = Painter(side), KEY_COLOURS[key]
    shape = _put(_KEY_SHAPES[key], 0.5, 0.5, 0.42)
    painter.line([*shape, shape[0]], 0.06, faded(mixed(colour, INK, 0.2), 0.7))
    for x in (0.11, 0.89):
        for y in (0.11, 0.89):
            painter.dot(x, y, 0.07, colour, INK, 0.035)
    return painter.image()


def _arrow(side: int) -> Image:
    painter = Painter(side)
    half = [(0.5, 0.1), (0.88, 0.53), (0.64, 0.53), (0.64, 0.88)]
    painter.shape(half + [(1 - x, y) for x, y in reversed(half)], _VIOLET, WHITE, 0.055)
    return painter.image()


def _ice(side: int) -> Image:
    painter = Painter(side)
    _slab(painter, 0.01, 0.12, _DEEP_ICE)
    _slab(painter, 0.05, 0.09, _ICE)
    for glint in ([(0.2, 0.52), (0.52, 0.2)], [(0.36, 0.68), (0.76, 0.28)], [(0.66, 0.78), (0.78, 0.66)]):
        painter.line(glint, 0.07, WHITE)
    return painter.image()


def _burrow(side: int, sign: str) -> Image:
    painter, colour = Painter(side), BURROW_COLOURS[sign]
    painter.shape(curve((0.04, 0.92), (-0.04, -0.24), (1.04, -0.24), (0.96, 0.92)), _EARTH, INK, 0.035)
    painter.shape(curve((0.2, 0.88), (0.12, 0.02), (0.88, 0.02), (0.8, 0.88)), _DARK, colour, 0.06)
    painter.block(0.21, 0.84, 0.79, 0.955, _DARK)
    painter.shape(_put(marks.SHAPES[_BURROW_SHAPES[sign]], 0.5, 0.63, 0.82), colour)
    return painter.image()


def _basket(side: int) -> Image:
    """A pair of ears looks over its rim."""
    painter = Painter(side)
    for way in (-1, 1):
        ear = [(0.5 + way * 0.27, 0.5), (0.5 + way * 0.25, 0.14), (0.5, 0.4)]
        painter.shape(ear, from_hex("8a8f99"), INK, 0.035)
    painter.oval(0.5, 0.5, 0.29, 0.2, from_hex("8a8f99"))
    painter.shape(curve((0.08, 0.5), (0.1, 1.0), (0.9, 1.0), (0.92, 0.5)), STRAW, INK, 0.04)
    for x in (0.3, 0.5, 0.7):
        painter.line([(x, 0.55), (0.5 + (x - 0.5) * 0.8, 0.8)], 0.04, DARK_WHEAT)
    painter.line([(0.18, 0.69), (0.82, 0.69)], 0.04, DARK_WHEAT)
    for paint, width in ((INK, 0.16), (DARK_WHEAT, 0.09)):
        painter.line([(0.1, 0.5), (0.9, 0.5)], width, paint)
    return painter.image()
