"""The pieces as flat shapes, for pictures and paper. What belongs together shares a shape and a colour."""

from collections.abc import Sequence
from math import cos, sin, tau
from typing import NamedTuple

from mouserace.mazes.pieces import ARROWS, BASKET, BURROWS, CHEESE_SPOT, GATES, ICE, KEYS

Outline = Sequence[tuple[float, float]]
"""In parts of a square, from its top left."""


class Layer(NamedTuple):
    outline: Outline
    paint: str
    is_edged: bool = True


ARROW, DARK, WHITE, EARTH = "arrow", "dark", "white", "earth"
PAINTS = {
    **dict(zip(KEYS, ("#FFC928", "#F0503C", "#4A9DF0"), strict=True)),
    **dict(zip(GATES, ("#FFFBE6", "#FFEEEA", "#E6F2FF"), strict=True)),
    **dict(zip(BURROWS[:5], ("#C9A3FA", "#FFA3C5", "#6FE0CF", "#FFE066", "#FFAD69"), strict=True)),
    **dict(zip(BURROWS[5:], ("#9AD2FF", "#B9E46B", "#FF9488", "#F9F5EE"), strict=True)),
    ARROW: "#6B3FA0",
    ICE: "#C2E8F9",
    CHEESE_SPOT: "#FFD54A",
    BASKET: "#D4A968",
    DARK: "#21160E",
    WHITE: "#FDFDFD",
    EARTH: "#96683C",
}
"""Saved pictures depend on these, so they never change. Each has a brightness of its own."""


def paint_of(sign: str) -> str:
    """No other kind of piece has this paint in its middle."""
    return ARROW if sign in ARROWS else sign


def _around(reaches: Sequence[float], turn: float = 0) -> Outline:
    angles = (tau * (n / len(reaches) + turn) for n in range(len(reaches)))
    return [(0.5 + reach * sin(a), 0.5 - reach * cos(a)) for reach, a in zip(reaches, angles, strict=True)]


def _put(outline: Outline, x: float, y: float, size: float) -> Outline:
    return [(x + (across - 0.5) * size, y + (down - 0.5) * size) for across, down in outline]


def _mirrored(half: Outline) -> Outline:
    return [*half, *((1 - x, y) for x, y in reversed(half))]


def _box(left: float, top: float, right: float, bottom: float) -> Outline:
    return [(left, top), (right, top), (right, bottom), (left, bottom)]


_DISC = _around([0.5] * 32)
_KEY_SHAPES = (
    _put(_DISC, 0.5, 0.5, 0.94),
    [(0.5, -0.1), (1.08, 0.9), (-0.08, 0.9)],
    _box(0.08, 0.08, 0.92, 0.92),
)
_BURROW_SHAPES: tuple[Outline, ...] = (
    _around([0.56, 0.24] * 5),  # star
    _mirrored([(0.5, 0.28), (0.62, 0.1), (0.8, 0.07), (0.95, 0.2), (0.96, 0.44), (0.5, 0.98)]),  # heart
    _around([0.52, 0.38] * 2),  # diamond
    [
        *_put(_DISC, 0.68, 0.5, 1)[14:],
        *_put(_DISC, 0.68, 0.5, 1)[:3],
        (0.68, 0.24),
        (0.6, 0.5),
        (0.68, 0.76),
    ],  # moon
    [(0.72, -0.04), (0.12, 0.6), (0.42, 0.6), (0.28, 1.04), (0.88, 0.4), (0.58, 0.4)],  # bolt
    [(0.5, -0.04), *_put(_DISC, 0.5, 0.66, 0.68)[5:28]],  # drop
    _mirrored([(0.65, 0.02), (0.65, 0.35), (0.98, 0.35), (0.98, 0.65), (0.65, 0.65), (0.65, 0.98)]),  # plus
    _mirrored([(0.5, 0.42), (0.96, 0.14), (0.96, 0.86), (0.5, 0.58)]),  # bow
    _mirrored([(0.5, 0.14), (1.0, 0.64), (0.82, 0.88), (0.5, 0.58)]),  # roof
)


def _key(key: str, shape: Outline) -> list[Layer]:
    teeth = [(0.98, 0.8), (0.85, 0.8), (0.85, 0.6), (0.78, 0.6), (0.78, 0.76), (0.65, 0.76), (0.65, 0.6)]
    return [
        Layer([(0.3, 0.41), (0.98, 0.41), *teeth, (0.3, 0.6)], key),
        Layer(_put(shape, 0.31, 0.5, 0.58), key),
        Layer(_put(shape, 0.31, 0.53 if len(shape) == 3 else 0.5, 0.2), DARK, is_edged=False),
    ]


def _gate(key: str, shape: Outline) -> list[Layer]:
    return [
        *(Layer(_box(left / 4, 0, (left + 1) / 4, 1), key) for left in range(4)),
        Layer(_put(shape, 0.5, 0.5, 0.74), DARK),
        Layer(_put(shape, 0.5, 0.52 if len(shape) == 3 else 0.5, 0.58), key.upper(), is_edged=False),
    ]


def _arrow(turns: int) -> list[Layer]:
    outline = _mirrored([(0.5, 0.04), (0.9, 0.52), (0.64, 0.52), (0.64, 0.94)])
    for _ in range(turns):
        outline = [(1 - y, x) for x, y in outline]
    return [Layer(outline, ARROW, is_edged=False)]


def _burrow(sign: str, shape: Outline) -> list[Layer]:
    arch = [(0, 1), *_DISC[24:], *_DISC[:9], (1, 1)]
    return [
        Layer(arch, EARTH),
        Layer(_put(arch, 0.5, 0.57, 0.84), DARK),
        Layer(_put(shape, 0.5, 0.56, 0.62), sign, is_edged=False),
    ]


_ICE = [
    Layer(_box(0, 0, 1, 1), ICE),
    Layer([(0.14, 0.46), (0.46, 0.14), (0.62, 0.14), (0.14, 0.62)], WHITE, is_edged=False),
    Layer([(0.54, 0.86), (0.86, 0.54), (0.86, 0.7), (0.7, 0.86)], WHITE, is_edged=False),
]
_CHEESE = [
    Layer([(0.05, 0.84), (0.05, 0.54), (0.7, 0.14), (0.95, 0.4), (0.95, 0.84)], CHEESE_SPOT),
    *(
        Layer(_put(_DISC, *hole), EARTH, is_edged=False)
        for hole in ((0.26, 0.66, 0.15), (0.74, 0.64, 0.19), (0.68, 0.35, 0.11))
    ),
]
_BASKET = [
    Layer(_mirrored([(0.5, 0.24), (0.6, 0.26), (0.78, 0.06), (0.8, 0.44)]), EARTH),
    Layer(_mirrored([(0.95, 0.38), (0.8, 0.92)]), BASKET),
    *(Layer(_box(x - 0.02, 0.62, x + 0.02, 0.86), EARTH, is_edged=False) for x in (0.32, 0.5, 0.68)),
]

FIGURES: dict[str, list[Layer]] = {
    **{key: _key(key, shape) for key, shape in zip(KEYS, _KEY_SHAPES, strict=True)},
    **{key.upper(): _gate(key, shape) for key, shape in zip(KEYS, _KEY_SHAPES, strict=True)},
    **{arrow: _arrow(turns) for turns, arrow in enumerate(ARROWS)},
    **{sign: _burrow(sign, shape) for sign, shape in zip(BURROWS, _BURROW_SHAPES, strict=True)},
    ICE: _ICE,
    CHEESE_SPOT: _CHEESE,
    BASKET: _BASKET,
}
"""By sign, bottom layer first."""
