"""What can stand on a square, and the pose that a mouse has among such pieces.

A pose is one number: a square, the keys held and the way that the mouse is sliding. With no key and no
slide it equals the square, so a maze without pieces needs no second kind of number.
"""

from itertools import combinations
from typing import Literal, NamedTuple, get_args

MAX_SIDE_WITH_PIECES = 64
MOST_CHEESES = 7

Family = Literal["keys", "arrows", "ice", "burrows"]
"""What a player chooses for a generated maze."""
FAMILIES: tuple[Family, ...] = get_args(Family)


class Piece(NamedTuple):
    kind: Literal["", "key", "gate", "arrow", "ice", "burrow", "cheese", "basket"] = ""
    family: Family | None = None
    gives: int = 0
    """A key, as its bit."""
    needs: int = 0
    bars: int | None = None
    """The direction in which no step may go onto it or off it."""
    slides: bool = False
    has_twin: bool = False

    @property
    def is_one_way(self) -> bool:
        """A step back does not undo a step onto it."""
        return self.bars is not None or self.slides or self.has_twin


NO_PIECE, ICE, CHEESE_SPOT, BASKET = ".~*@"
KEYS, GATES, BURROWS = "abc", "ABC", "123456789"
ARROWS = "^>v<"
"""In the order of the directions."""

PIECES: dict[str, Piece] = {
    NO_PIECE: Piece(),
    **{key: Piece("key", "keys", gives=1 << number) for number, key in enumerate(KEYS)},
    **{gate: Piece("gate", "keys", needs=1 << number) for number, gate in enumerate(GATES)},
    **{arrow: Piece("arrow", "arrows", bars=(way + 2) % 4) for way, arrow in enumerate(ARROWS)},
    ICE: Piece("ice", "ice", slides=True),
    **dict.fromkeys(BURROWS, Piece("burrow", "burrows", has_twin=True)),
    CHEESE_SPOT: Piece("cheese"),
    BASKET: Piece("basket"),
}
"""By the sign that each has in a file."""

KEYS_AT, SLIDE_AT = 22, 25
"""Where in a pose the keys begin, and the slide: 0 for none, or else 1 + its direction."""
SQUARE_BITS = (1 << KEYS_AT) - 1
POSES = 5 << SLIDE_AT
KEY_BITS = (1 << SLIDE_AT) - 1 - SQUARE_BITS


def some_pieces(seed: int) -> tuple[Family, ...]:
    pairs = list(combinations(FAMILIES, 2))
    return pairs[seed % len(pairs)]


def pose_of(square: int, keys: int = 0, slide: int | None = None) -> int:
    return square | keys << KEYS_AT | (0 if slide is None else slide + 1 << SLIDE_AT)


def square_of(pose: int) -> int:
    return pose & SQUARE_BITS


def keys_of(pose: int) -> int:
    return (pose & KEY_BITS) >> KEYS_AT


def slide_of(pose: int) -> int | None:
    """The direction that the next step must take, if any."""
    return (pose >> SLIDE_AT) - 1 if pose >> SLIDE_AT else None


def at_rest(pose: int) -> int:
    return pose & (SQUARE_BITS | KEY_BITS)
