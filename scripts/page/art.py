"""The page's pictures, drawn by the window's own code."""

from collections.abc import Callable
from functools import partial
from typing import get_args

from PIL import Image

from mouserace.mazes.pieces import CHEESE_SPOT, GATES, KEYS, PIECES
from mouserace.rules.racers import MOUSE, Hat
from mouserace_client import wording
from mouserace_client.window.art import cards, farm, hats, hedges, icons, marks, mice, pieces, things, tools
from mouserace_client.window.art.looks import BODIES
from mouserace_client.window.art.painter import Painter
from mouserace_client.window.art.sceneries import PLACES
from mouserace_client.window.ui import theme

WIDTH = 1024
GAP = 2
TILE = 48
BLEED = 8
"""Each tile's edges are repeated this far to its sides, so that compressing and scaling leave no seams."""

type Sprites = dict[str, tuple[int, Callable[[int], Image.Image]]]
"""Each one's size, and what draws it."""

_FURS = {"black": (0, 0, 0, 255), "white": (255, 255, 255, 255)}


def _sprites() -> Sprites:
    furred = {}
    for role, body in BODIES.items():
        furred[f"{role} face"] = 128 if role == MOUSE else 80, body.face
        for number, stride in enumerate((1, 3)):
            furred[f"{role} {number}"] = 80, partial(body.running, stride=stride)
    small = icons.crown, icons.tick, icons.menu, icons.nose, things.scent
    return {
        **{
            f"game {game}": (128, partial(cards.game_picture, game=game))
            for game in ("party", *wording.games())
        },
        **{
            f"{name} {shade}": (size, partial(draw, fur=fur))
            for name, (size, draw) in furred.items()
            for shade, fur in _FURS.items()
        },
        "barn": (128, farm.barn),
        "spade": (56, tools.TOOLS["dig"]),
        "wheat": (48, farm.wheat),
        "folder": (56, icons.folder),
        "trophy": (80, icons.trophy),
        **{effect: (32, art.draw) for effect, art in things.EFFECTS.items()},
        "arrow": (48, partial(icons.arrow, colour=theme.WHEAT)),
        **{draw.__name__: (48, draw) for draw in small},
        **{trick: (64, draw) for trick, draw in things.TRICKS.items()},
        **{kind: (64, art.draw) for kind, art in things.THINGS.items()},
        **{
            f"piece {sign}": (64 if piece.gives else 48, partial(pieces.piece, sign=sign))
            for sign, piece in PIECES.items()
            if piece.kind
        },
        **{f"unlocked {sign}": (32, partial(pieces.unlocked, sign=sign)) for sign in KEYS + GATES},
        **{f"hat {kind}": (48, partial(hats.hat, kind=kind)) for kind in get_args(Hat) if kind},
        **{
            f"mark {n}": (24, partial(marks.mark, number=n, colour=theme.WHITE))
            for n in range(1, marks.MARKS + 1)
        },
    }


def _blank_sheet(side: int) -> Image.Image:
    painter = Painter(side)
    painter.block(0.16, 0.12, 0.84, 0.88, theme.WHITE, theme.INK)
    painter.line([(0.33, 0.5), (0.67, 0.5)], 0.11, theme.HEDGE)
    painter.line([(0.5, 0.33), (0.5, 0.67)], 0.11, theme.HEDGE)
    return painter.image()


def _tools() -> Sprites:
    """And the pieces again, larger, as the editor's squares are."""
    names = *tools.TOOLS, CHEESE_SPOT
    return {
        **{f"tool {name}": (72, partial(tools.tool_picture, tool=name)) for name in names},
        "tool new": (72, _blank_sheet),
        **{name: (96, draw) for name, (_, draw) in _sprites().items() if name.startswith("piece ")},
    }


SHEETS = {"sprites.webp": _sprites, "editor.webp": _tools}
"""All but the first are named for the part of the page that fetches them."""


def layout(sheet_name: str) -> dict[str, tuple[int, int, int]]:
    """Where each sprite lies on a sheet, and its size. They go in rows, the largest first."""
    places, x, y, height = {}, 0, 0, 0
    for name, (size, _) in sorted(SHEETS[sheet_name]().items(), key=lambda each: -each[1][0]):
        if x + size > WIDTH:
            x, y, height = 0, y + height + GAP, 0
        places[name] = x, y, size
        x, height = x + size + GAP, max(height, size)
    return places


def sheet(sheet_name: str) -> Image.Image:
    places = layout(sheet_name)
    picture = Image.new("RGBA", (WIDTH, max(y + size for _, y, size in places.values())))
    for name, (size, draw) in SHEETS[sheet_name]().items():
        picture.paste(draw(size), places[name][:2])
    return picture


def icon() -> Image.Image:
    return mice.mouse_face(64, theme.fur(1))


def tiles() -> dict[str, Image.Image]:
    strips = {}
    for scenery in PLACES:
        tight, strip = (
            hedges.hedge_tiles(TILE, scenery).convert("RGB"),
            Image.new("RGB", (16 * (TILE + 2 * BLEED), TILE)),
        )
        for number in range(16):
            tile, left = (
                tight.crop((number * TILE, 0, (number + 1) * TILE, TILE)),
                number * (TILE + 2 * BLEED),
            )
            for shift in (*range(BLEED), *range(2 * BLEED, BLEED - 1, -1)):
                strip.paste(tile, (left + shift, 0))
        strips[f"{scenery}.webp"] = strip
    return strips
