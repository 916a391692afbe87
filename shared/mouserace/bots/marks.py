"""The colours and labels that a script puts on squares, to show what it thinks."""

import re
from dataclasses import dataclass, field

COLOURS = {
    "red": "#e2574c",
    "orange": "#f08a3c",
    "yellow": "#f5dc3c",
    "green": "#7fcf6a",
    "cyan": "#5fd6d0",
    "blue": "#5aa9e6",
    "purple": "#a98be0",
    "pink": "#f5a3c8",
    "brown": "#b98556",
    "grey": "#b0b7bf",
    "gray": "#b0b7bf",
    "black": "#2b2b2b",
    "white": "#ffffff",
}
LABEL_LENGTH = 6


@dataclass(slots=True)
class Marks:
    """By square. An empty string is no mark."""

    colours: dict[int, str] = field(default_factory=dict)
    labels: dict[int, str] = field(default_factory=dict)

    def paint(self, square: int, colour: str | None) -> None:
        self.colours[square] = "" if colour is None else COLOURS.get(colour) or _checked(colour)

    def label(self, square: int, text: object) -> None:
        self.labels[square] = "" if text is None else str(text)[:LABEL_LENGTH]

    def clear(self) -> None:
        self.colours, self.labels = dict.fromkeys(self.colours, ""), dict.fromkeys(self.labels, "")

    def changes_from(self, earlier: "Marks") -> "Marks":
        colours = dict(self.colours.items() - earlier.colours.items())
        return Marks(colours, dict(self.labels.items() - earlier.labels.items()))

    def apply(self, changes: "Marks") -> None:
        self.colours |= changes.colours
        self.labels |= changes.labels


def _checked(colour: object) -> str:
    if isinstance(colour, str) and re.fullmatch("#[0-9a-fA-F]{6}", colour):
        return colour
    raise ValueError(f"{colour!r} is no colour. Use '#rrggbb' or one of: {', '.join(COLOURS)}")
