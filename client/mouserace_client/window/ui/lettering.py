"""Fonts, and fitting text to a width. Sizes here are in pixels."""

import re
from functools import cache, lru_cache

import pyglet

from mouserace_client.window.workarounds.fonts import load_font

_WESTERN = ("Segoe UI", "Avenir Next", "Noto Sans", "Ubuntu", "Open Sans", "DejaVu Sans")
_CHINESE = ("Microsoft YaHei", "PingFang SC", "Noto Sans CJK SC", "WenQuanYi Micro Hei", "WenQuanYi Zen Hei")
_WIDE = "\u2e80-\ud7ff\uf900-\uffef"
# A line may break after a space or a Chinese character, but not before closing punctuation.
_PIECE = re.compile(rf"(?:[{_WIDE}]|[^\s{_WIDE}]+)[，。：；！？、）”]*\s*|\s+")

DPI = 72
"""The density at which one point is one pixel."""


@cache
def _first_installed(names: tuple[str, ...]) -> str | None:
    return next(filter(pyglet.font.have_font, names), None)


def has_chinese_font() -> bool:
    return _first_installed(_CHINESE) is not None


def family_for(text: str) -> str | None:
    """Chinese fonts have Western letters too, so one family serves a whole label."""
    return (re.search(f"[{_WIDE}]", text) and _first_installed(_CHINESE)) or _first_installed(_WESTERN)


@lru_cache(maxsize=4096)
def width_of(text: str, size: int, bold: bool) -> int:
    """Advances are fractions on Windows, and pyglet rounds each as it lays them out."""
    glyphs, positions = load_font(family_for(text), size, bold, DPI).get_glyphs(text)
    return sum(round(glyph.advance + at.x_advance) for glyph, at in zip(glyphs, positions, strict=True))


@lru_cache(maxsize=4096)
def fitted(text: str, size: int, bold: bool, width: int) -> tuple[str, int]:
    """A little smaller if that is enough, and otherwise cut short."""
    if width_of(text, size, bold) <= width:
        return text, size
    smaller = round(size * 0.86)
    if width_of(text, smaller, bold) <= width:
        return text, smaller
    # The end of a name is kept, since that is where two long ones differ.
    head, tail = text[:-3], text[-3:]
    head = head[: len(head) * width // width_of(text, smaller, bold) + 2]
    while head and width_of(f"{head}…{tail}", smaller, bold) > width:
        head = head[:-1]
    return f"{head}…{tail}", smaller


@lru_cache(maxsize=512)
def wrapped(text: str, size: int, width: int) -> list[str]:
    lines = [""]
    for piece in _PIECE.findall(text):
        for part in [piece] if width_of(piece.rstrip(), size, False) <= width else piece:
            if lines[-1] and width_of((lines[-1] + part).rstrip(), size, False) > width:
                lines.append("")
            lines[-1] += part
    return [line.rstrip() for line in lines]
