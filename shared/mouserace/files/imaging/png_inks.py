"""The exact colours of our pictures. Saved files depend on them, so they never change."""

from enum import IntEnum

from mouserace.files.reading import Legend


class Ink(IntEnum):
    """A place in the palette."""

    WALL = 0
    FLOOR = 1
    START = 2
    GRANARY = 3
    ROUTE = 4
    FRAME = 5


COLOURS = {
    Ink.WALL: (47, 84, 52),
    Ink.FLOOR: (255, 255, 255),
    Ink.START: (31, 111, 196),
    Ink.GRANARY: (196, 66, 40),
    Ink.ROUTE: (242, 169, 34),
    Ink.FRAME: (35, 62, 39),
}
"""Each has its own brightness, which is how the reader tells them apart."""

PALETTE = bytes(channel for ink in Ink for channel in COLOURS[ink])

LEGEND = Legend(
    wall=bytes([Ink.WALL, Ink.FRAME]),
    floor=bytes([Ink.FLOOR]),
    start=bytes([Ink.START]),
    granary=bytes([Ink.GRANARY]),
)
