"""Keeping fonts loaded."""

from functools import lru_cache

import pyglet
from pyglet.font.base import Font


@lru_cache(maxsize=64)
def load_font(family: str | None, size: int, bold: bool, dpi: int) -> Font:
    """Cached because pyglet forgets a font, and its glyphs, as soon as no label uses it."""
    return pyglet.font.load(family, size, weight="bold" if bold else "normal", dpi=dpi)
