"""The colours and labels that a script puts on squares, to show what it thinks."""

import warnings
from dataclasses import dataclass, field
from functools import lru_cache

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

    def paint(self, square: int, colour: object) -> None:
        self.colours[square] = "" if colour is None else _as_hex(str(colour))

    def label(self, square: int, text: object) -> None:
        self.labels[square] = "" if text is None else str(text)[:LABEL_LENGTH]

    def clear(self) -> None:
        self.colours, self.labels = dict.fromkeys(self.colours, ""), dict.fromkeys(self.labels, "")

    def changes_from(self, earlier: Marks) -> Marks:
        colours = dict(self.colours.items() - earlier.colours.items())
        return Marks(colours, dict(self.labels.items() - earlier.labels.items()))

    def apply(self, changes: Marks) -> None:
        self.colours |= changes.colours
        self.labels |= changes.labels


@lru_cache(maxsize=4096)
def _as_hex(colour: str) -> str:
    """A mark is only for show, so an unknown colour is grey and fails no run."""
    name = colour.lower().replace(" ", "")
    if name in COLOURS:
        return COLOURS[name]

    from PIL.ImageColor import getrgb

    try:
        return "#" + bytes(getrgb(f"rgb{name}" if name.startswith("(") else name)[:3]).hex()
    except ValueError:
        warnings.warn(f"{colour!r} is no colour. Use '#rrggbb' or a name such as 'red'.", stacklevel=4)
        return COLOURS["grey"]
