"""The places to race in: their colours, and what grows on their walls."""

from collections.abc import Callable
from typing import NamedTuple

from mouserace.mazes.maze import SIGHT
from mouserace.rules.settings import Scenery
from mouserace_client.window.art.painter import Painter, curve
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.theme import Colour, faded, from_hex

LANTERN = SIGHT + 0.75
"""How many squares a mouse's light reaches at night."""

_SPOTS = (0.2, 0.16), (0.62, 0.26), (0.36, 0.5), (0.84, 0.62), (0.14, 0.78), (0.56, 0.84)


class Place(NamedTuple):
    floor: Colour
    shadow: Colour
    side: Colour
    """Of a wall, under its top."""
    top: Colour
    crest: Colour
    backdrop: Colour
    """Around the maze."""
    texture: Callable[[Painter], None]
    """Paints one square of the walls' tops."""
    roundness: float = 0.15


def _leaves(painter: Painter) -> None:
    for number, (x, y) in enumerate(_SPOTS):
        lean = 0.04 if number % 3 else -0.04
        painter.line([(x - lean, y + 0.025), (x + lean, y - 0.025)], 0.075, faded(theme.LEAF, 0.85))


def _corn(painter: Painter) -> None:
    for x, y in ((0.24, 0.26), (0.72, 0.42), (0.36, 0.76)):
        for way in (-1, 1):
            leaf = curve((x, y + 0.16), (x + way * 0.06, y), (x + way * 0.15, y - 0.02))
            painter.line(leaf, 0.045, from_hex("6f8f2e"))
        painter.oval(x, y, 0.055, 0.13, from_hex("ffe066"))


def _snowflakes(painter: Painter) -> None:
    for number, (x, y) in enumerate(_SPOTS):
        painter.dot(x, y, 0.06 if number % 2 else 0.04, faded(theme.WHITE, 0.9))


def _bricks(painter: Painter) -> None:
    mortar = from_hex("4a2f2a")
    for course, joint in ((0.2, 0.25), (0.7, 0.75)):
        painter.block(0, course - 0.02, 1, course + 0.02, mortar)
        for lift in (0, -1):
            painter.block(joint - 0.02, course + lift, joint + 0.02, course + lift + 0.5, mortar)


def _place(colours: str, texture: Callable[[Painter], None], roundness: float = 0.15) -> Place:
    floor, shadow, side, top, crest, backdrop = map(from_hex, colours.split())
    return Place(floor, shadow, side, top, crest, backdrop, texture, roundness)


PLACES: dict[Scenery, Place] = {
    "hedge": _place("f8e6b8 7d6548 2c5626 477f35 558c3b fbebc5", _leaves),
    "cornfield": _place("fbf0d2 8a6a35 6b4a14 b9831c c9952a f9e3a4", _corn, 0.18),
    "snow": _place("f4f9ff 6f8fb8 173f48 27646c 3f8088 d9e8f6", _snowflakes, 0.19),
    "cellar": _place("e6dccb 5c4a40 3a2421 8a4b3a 965542 d8c6ab", _bricks, 0.07),
}
