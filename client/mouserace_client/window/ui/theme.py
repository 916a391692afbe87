"""One harvest palette, one type scale and one spacing unit."""

Colour = tuple[int, int, int, int]


def _hex(digits: str) -> Colour:
    red, green, blue = bytes.fromhex(digits)
    return red, green, blue, 255


def faded(colour: Colour, opacity: float) -> Colour:
    return (*colour[:3], round(colour[3] * opacity))


def mixed(one: Colour, other: Colour, share: float) -> Colour:
    red, green, blue, alpha = (round(a + (b - a) * share) for a, b in zip(one, other, strict=True))
    return red, green, blue, alpha


INK = _hex("43301f")
SOFT_INK = _hex("7d6548")
WHITE = _hex("fffdf7")
PAPER = _hex("fff8e7")
CREAM = _hex("fbebc5")
SAND = _hex("f1dcab")
STRAW = _hex("dfc184")
WHEAT = _hex("f4b63f")
DARK_WHEAT = _hex("c98a1e")
BARN = _hex("c2412d")
DARK_BARN = _hex("8c2b1e")
LEAF = _hex("6aa043")
HEDGE = _hex("477f35")
DARK_HEDGE = _hex("2c5626")
FLOOR = _hex("f8e6b8")
MIST = _hex("b9a48a")
POND = _hex("2f74b5")
PINK = _hex("f5a3a8")
MEDALS = WHEAT, _hex("cfcabf"), _hex("d59559")

FURS = tuple(
    map(
        _hex,
        (
            "f08a3c",
            "5aa9e6",
            "e86fa4",
            "a98be0",
            "3fc1b0",
            "e8d23a",
            "e2574c",
            "b0b7bf",
            "a3cf4a",
            "b98556",
            "7c8cf0",
            "f7f2ea",
        ),
    )
)


def fur(number: int) -> Colour:
    """Number 0 is a ghost."""
    return FURS[(number - 1) % len(FURS)] if number else _hex("8fa0b5")


TINY, SMALL, BODY, LARGE, HEADING, TITLE, HUGE = 12, 14, 16, 20, 24, 32, 54

UNIT = 8
CONTROL = 36
"""The height of a button or a field."""
RADIUS = 10

LEAST_WIDTH, LEAST_HEIGHT = 1000, 640
"""Screens are laid out in at least this many units, and scaled to the window."""
