"""The pieces in our own pictures. A middle pixel tells each kind, and its shape which way an arrow points."""

from functools import cache
from itertools import count

from PIL import Image, ImageChops, ImageDraw

from mouserace.files.piece_figures import ARROW, DARK, FIGURES, PAINTS, paint_of
from mouserace.mazes.pieces import ARROWS, NO_PIECE

FIRST_INK = 6
"""The place in the palette after those that every picture has."""
INKS = dict(zip(PAINTS, count(FIRST_INK), strict=False))
PALETTE = bytes.fromhex("".join(colour[1:] for colour in PAINTS.values()))
LEAST_SCALE = 24
"""No maze with pieces is drawn smaller."""

_SIGNS = {INKS[paint_of(sign)]: sign for sign in FIGURES}
_MIDDLE = 0.45, 0.45, 0.55, 0.55


def draw_piece(picture: Image.Image, sign: str, corner: tuple[int, int], scale: int) -> None:
    tile = _tile(sign, scale)
    picture.paste(tile, corner, tile.point([0] + [255] * 255))


def draw_middle(picture: Image.Image, sign: str, corner: tuple[int, int], scale: int) -> None:
    """Over any route."""
    box = [corner[at % 2] + round(part * (scale - 1)) for at, part in enumerate(_MIDDLE)]
    ImageDraw.Draw(picture).rectangle(box, INKS[paint_of(sign)])


def read_pieces(inks: Image.Image, middles: bytes, scale: int) -> str | None:
    """`inks` has no frame. None if a piece is drawn without its middle, as after shrinking or painting."""
    cols, signs = inks.width // scale, []
    for square, middle in enumerate(middles):
        top, left = square // cols * scale, square % cols * scale
        tile, sign = inks.crop((left, top, left + scale, top + scale)), _SIGNS.get(middle, NO_PIECE)
        if sign == NO_PIECE and any(tile.histogram()[FIRST_INK:]):
            return None
        signs.append(_arrow_in(tile) if sign in ARROWS else sign)
    return "".join(signs)


def _arrow_in(tile: Image.Image) -> str:
    """By its shape, since the picture may have been turned or mirrored."""
    only_arrow = [ink * (ink == INKS[ARROW]) for ink in range(256)]
    seen = tile.resize((LEAST_SCALE, LEAST_SCALE), Image.Resampling.NEAREST).point(only_arrow)
    return max(
        ARROWS, key=lambda arrow: ImageChops.difference(seen, _tile(arrow, LEAST_SCALE)).histogram()[0]
    )


@cache
def _tile(sign: str, scale: int) -> Image.Image:
    """0 where the floor shows."""
    tile = Image.new("L", (scale, scale))
    for outline, paint, is_edged in FIGURES[sign]:
        points = [(round(x * (scale - 1)), round(y * (scale - 1))) for x, y in outline]
        ImageDraw.Draw(tile).polygon(points, INKS[paint], INKS[DARK if is_edged else paint])
    return tile
