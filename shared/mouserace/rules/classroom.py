"""What the host of a classroom can choose."""

import re

import msgspec

MOUSE_NAMES = (
    "Acorn Almond Barley Basil Berry Biscuit Bramble Button Cashew Clover Cocoa Crumb Daisy Fennel Fig "
    "Ginger Hazel Honey Juniper Lentil Maple Millet Mint Nibs Nutmeg Oats Olive Peanut Pepper Pip Plum "
    "Poppy Rye Sesame Sorrel Sprout Thistle Toffee Walnut Willow"
)
"""The names that the game offers."""

_OFFERED = re.compile(rf"({'|'.join(MOUSE_NAMES.split())})( \([0-9]{{1,3}}\))?")


class ClassRules(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """None of them binds the host."""

    bots: bool = False
    """Guests' bots may join."""
    offered_names: bool = False
    one_seat: bool = False
    """Each machine may seat one person, and one bot."""


def is_offered(name: str) -> bool:
    """It may have the number that tells namesakes apart."""
    return _OFFERED.fullmatch(name) is not None
