"""One harvest palette, one type scale and one spacing unit."""

Colour = tuple[int, int, int, int]


def from_hex(digits: str) -> Colour:
    red, green, blue = bytes.fromhex(digits)
    return red, green, blue, 255


def faded(colour: Colour, opacity: float) -> Colour:
    return (*colour[:3], round(colour[3] * opacity))


def mixed(one: Colour, other: Colour, share: float) -> Colour:
    red, green, blue, alpha = (round(a + (b - a) * share) for a, b in zip(one, other, strict=True))
    return red, green, blue, alpha


INK = from_hex("43301f")
SOFT_INK = from_hex("7d6548")
WHITE = from_hex("fffdf7")
PAPER = from_hex("fff8e7")
CREAM = from_hex("fbebc5")
SAND = from_hex("f1dcab")
STRAW = from_hex("dfc184")
WHEAT = from_hex("f4b63f")
DARK_WHEAT = from_hex("c98a1e")
BARN = from_hex("c2412d")
DARK_BARN = from_hex("8c2b1e")
LEAF = from_hex("6aa043")
HEDGE = from_hex("477f35")
DARK_HEDGE = from_hex("2c5626")
FLOOR = from_hex("f8e6b8")
NIGHT = from_hex("161a33")
DUSK = from_hex("2b3155")
POND = from_hex("2f74b5")
PINK = from_hex("f5a3a8")
MEDALS = WHEAT, from_hex("cfcabf"), from_hex("d59559")
TEAMS = {1: BARN, 2: POND, 3: HEDGE, 4: from_hex("7d4aa8")}

_FURS = "f08a3c 5aa9e6 e86fa4 a98be0 3fc1b0 e8d23a e2574c b0b7bf a3cf4a b98556 7c8cf0 f7f2ea"
FURS = tuple(map(from_hex, _FURS.split()))


def fur(number: int) -> Colour:
    """Number 0 is a ghost."""
    return FURS[(number - 1) % len(FURS)] if number else from_hex("8fa0b5")


TINY, SMALL, BODY, LARGE, HEADING, TITLE, HUGE = 12, 14, 16, 20, 24, 32, 54

UNIT = 8
CONTROL = 36
"""The height of a button or a field."""
RADIUS = 10

LEAST_WIDTH, LEAST_HEIGHT = 1000, 640
"""Screens are laid out in at least this many units, and scaled to the window."""
