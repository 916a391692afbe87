"""Fonts, and fitting text to a width. Sizes here are in pixels."""

import re
from functools import cache, lru_cache
from importlib.resources import files
from typing import Literal

import pyglet
from pyglet.font.base import Font

_WESTERN = ("Segoe UI", "Avenir Next", "Noto Sans", "Ubuntu", "Open Sans", "DejaVu Sans")
_CHINESE = ("Microsoft YaHei", "PingFang SC", "Noto Sans CJK SC", "WenQuanYi Micro Hei", "WenQuanYi Zen Hei")
_WIDE = "\u2e80-\ud7ff\uf900-\uffef"
# A line may break after a space or a Chinese character, but not before closing punctuation.
_PIECE = re.compile(rf"(?:[{_WIDE}]|[^\s{_WIDE}]+)[，。：；！？、）”]*\s*|\s+")

_DISPLAY_LETTERS = re.compile("[ -~×·’…À-ÿ]*")

Face = Literal["plain", "bold", "display"]
"""The display face comes with the game. Text that it has no letters for is set in bold."""

DPI = 72
"""The density at which one point is one pixel."""


@lru_cache(maxsize=64)
def load_font(family: str | None, size: int, bold: bool, dpi: int) -> Font:
    """Cached because pyglet forgets a font, and its glyphs, as soon as no label uses it."""
    return pyglet.font.load(family, size, weight="bold" if bold else "normal", dpi=dpi)


@cache
def _first_installed(names: tuple[str, ...]) -> str | None:
    return next(filter(pyglet.font.have_font, names), None)


def has_chinese_font() -> bool:
    return _first_installed(_CHINESE) is not None


@cache
def _display_family() -> str:
    pyglet.font.add_file(str(files("font_fredoka_one") / "files" / "FredokaOne-Regular.ttf"))
    return "Fredoka One"


def font_for(text: str, face: Face) -> tuple[str | None, bool]:
    """The family, and whether it is bold. Chinese fonts have Western letters too, so one serves a label."""
    if face == "display" and _DISPLAY_LETTERS.fullmatch(text):
        return _display_family(), False
    family = (re.search(f"[{_WIDE}]", text) and _first_installed(_CHINESE)) or _first_installed(_WESTERN)
    return family, face != "plain"


@lru_cache(maxsize=4096)
def width_of(text: str, size: int, face: Face) -> int:
    """Advances are fractions on Windows, and pyglet rounds each as it lays them out."""
    family, is_bold = font_for(text, face)
    glyphs, positions = load_font(family, size, is_bold, DPI).get_glyphs(text)
    return sum(round(glyph.advance + at.x_advance) for glyph, at in zip(glyphs, positions, strict=True))


@lru_cache(maxsize=4096)
def fitted(text: str, size: int, face: Face, width: int) -> tuple[str, int]:
    """A little smaller if that is enough, and otherwise cut short."""
    if width_of(text, size, face) <= width:
        return text, size
    smaller = round(size * 0.86)
    if width_of(text, smaller, face) <= width:
        return text, smaller
    # The end of a name is kept, since that is where two long ones differ.
    head, tail = text[:-3], text[-3:]
    head = head[: len(head) * width // width_of(text, smaller, face) + 2]
    while head and width_of(f"{head}…{tail}", smaller, face) > width:
        head = head[:-1]
    return f"{head}…{tail}", smaller


@lru_cache(maxsize=512)
def wrapped(text: str, size: int, width: int) -> list[str]:
    lines = [""]
    for piece in _PIECE.findall(text):
        for part in [piece] if width_of(piece.rstrip(), size, "plain") <= width else piece:
            if lines[-1] and width_of((lines[-1] + part).rstrip(), size, "plain") > width:
                lines.append("")
            lines[-1] += part
    return [line.rstrip() for line in lines]
