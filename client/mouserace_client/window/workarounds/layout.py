"""What pyglet does not say about the keyboard's layout: it reports keys only by what they type."""

from collections.abc import Mapping
from dataclasses import dataclass, field

SCAN_CODES = {
    character: first + number
    for first, row in ((2, "1234567890"), (16, "qwertyuiop"), (30, "asdfghjkl"), (44, "zxcvbnm"))
    for number, character in enumerate(row)
}
"""The PC scan code of each digit and letter of a US keyboard."""


@dataclass(frozen=True)
class Layout:
    positions: Mapping[str, int] = field(default_factory=dict)
    """pyglet's symbol for the key at each position of `SCAN_CODES`. Empty where positions are unknown."""
    substitutes: Mapping[int, int] = field(default_factory=dict)
    """Symbols to take for others, such as S for the Russian Ы, and 1 for the French &."""
