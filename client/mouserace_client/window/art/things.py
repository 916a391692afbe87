"""What lies on squares, and the tricks."""

from collections.abc import Callable
from typing import NamedTuple

from PIL.Image import Image

from mouserace.rules.racers import Trick
from mouserace_client.window.art import icons
from mouserace_client.window.art.painter import Painter, curve
from mouserace_client.window.ui.theme import BARN, DARK_WHEAT, INK, LEAF, PINK, POND, WHEAT, WHITE, from_hex

_MUD, _WET_MUD = from_hex("6b4423"), from_hex("96683c")
_CHEESE = from_hex("ffd54a")


def cheese(side: int) -> Image:
    painter = Painter(side)
    painter.shape([(0.1, 0.48), (0.66, 0.16), (0.9, 0.48), (0.9, 0.8), (0.1, 0.8)], _CHEESE, INK, 0.05)
    painter.line([(0.12, 0.48), (0.88, 0.48)], 0.04, DARK_WHEAT)
    for x, y, radius in ((0.34, 0.65, 0.07), (0.68, 0.64, 0.09), (0.6, 0.35, 0.045)):
        painter.dot(x, y, radius, DARK_WHEAT)
    return painter.image()


def grain(side: int) -> Image:
    """An ear of wheat."""
    painter = Painter(side)
    painter.line([(0.18, 0.88), (0.5, 0.52)], 0.09, INK)
    seeds = [(0.76, 0.2), (0.52, 0.24), (0.74, 0.45), (0.36, 0.41), (0.58, 0.62), (0.56, 0.42), (0.4, 0.6)]
    for x, y in seeds:
        painter.dot(x, y, 0.17, INK)
    for x, y in seeds:
        painter.dot(x, y, 0.105, WHEAT, DARK_WHEAT, 0.02)
        painter.dot(x - 0.03, y - 0.035, 0.03, WHITE)
    return painter.image()


def mud(side: int) -> Image:
    painter = Painter(side)
    for x, y, radius in ((0.5, 0.52, 0.3), (0.28, 0.6, 0.19), (0.7, 0.38, 0.19), (0.68, 0.7, 0.15)):
        painter.dot(x, y, radius, _MUD)
    for x, y, radius in ((0.2, 0.26, 0.07), (0.9, 0.64, 0.05), (0.36, 0.9, 0.05)):
        painter.dot(x, y, radius, _MUD)
    painter.oval(0.44, 0.46, 0.12, 0.06, _WET_MUD)
    painter.dot(0.66, 0.62, 0.045, _WET_MUD)
    return painter.image()


def scraps(side: int) -> Image:
    """What gnawing leaves behind."""
    painter = Painter(side)
    for x, y, lean in ((0.2, 0.25, 1), (0.75, 0.2, -1), (0.5, 0.5, 1), (0.25, 0.78, -1), (0.8, 0.74, 1)):
        painter.line([(x - 0.06 * lean, y + 0.04), (x + 0.06 * lean, y - 0.04)], 0.09, LEAF)
    return painter.image()


def scent(side: int) -> Image:
    painter = Painter(side)
    painter.dot(0.5, 0.5, 0.26, POND, WHITE, 0.12)
    return painter.image()


def dash(side: int) -> Image:
    painter = Painter(side)
    bolt = [(0.64, 0.08), (0.2, 0.56), (0.46, 0.56), (0.36, 0.92), (0.8, 0.42), (0.54, 0.42)]
    painter.shape(bolt, WHEAT, INK, 0.04)
    return painter.image()


def gnaw(side: int) -> Image:
    """Two front teeth."""
    painter = Painter(side)
    for left in (0.27, 0.52):
        painter.shape(
            [(left, 0.36), (left + 0.21, 0.36), (left + 0.21, 0.84), (left, 0.84)], WHITE, INK, 0.04
        )
    for way in (-1, 1):
        lip = curve((0.5, 0.3), (0.5 + way * 0.1, 0.52), (0.5 + way * 0.4, 0.52), (0.5 + way * 0.4, 0.26))
        painter.shape([*lip, (0.5, 0.16)], from_hex("e9d5bb"), INK, 0.04)
    painter.dot(0.5, 0.2, 0.1, PINK, INK, 0.04)
    return painter.image()


def gold_star(side: int) -> Image:
    return icons.star(side, True)


def puzzled(side: int) -> Image:
    """A question mark."""
    painter = Painter(side)
    hook = [*curve((0.28, 0.32), (0.3, 0.04), (0.98, 0.14), (0.52, 0.5)), (0.5, 0.58)]
    for colour, width in ((WHITE, 0.28), (BARN, 0.16)):
        painter.line(hook, width, colour)
        painter.dot(0.5, 0.84, width * 0.55, colour)
    return painter.image()


class ThingArt(NamedTuple):
    draw: Callable[[int], Image]
    size: float
    """In squares."""
    is_remembered: bool = False
    """It stays on the map in fog."""
    glows: bool = False
    shows_when_carried: bool = False


THINGS = {
    "cheese": ThingArt(cheese, 1.3, is_remembered=True, glows=True),
    "grain": ThingArt(grain, 1.05, shows_when_carried=True),
    "mud": ThingArt(mud, 1.25),
    "hole": ThingArt(scraps, 1, is_remembered=True),
}
TRICKS: dict[Trick, Callable[[int], Image]] = {"dash": dash, "gnaw": gnaw, "mud": mud}


class EffectArt(NamedTuple):
    draw: Callable[[int], Image]
    circles: bool = False
    """Three go round its head. Otherwise one is shown beside it."""


EFFECTS = {
    "dash": EffectArt(dash),
    "mud": EffectArt(mud),
    "dizzy": EffectArt(gold_star, circles=True),
    "trapped": EffectArt(puzzled, circles=True),
}
