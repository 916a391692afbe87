"""Finding and opening the system's fonts on Linux."""

import os
from ctypes import byref
from itertools import count

from pyglet.font.fontconfig import FC_FAMILY, FcResultMatch, FcValue, FontConfig, FontConfigSearchResult
from pyglet.font.freetype import FreeTypeFace
from pyglet.font.freetype_lib import FT_Face, FT_New_Face, ft_get_library


def install() -> None:
    FontConfig.have_font = _have_font  # type: ignore[method-assign]
    FreeTypeFace.from_fontconfig = staticmethod(_open_face)  # type: ignore[method-assign]


def _have_font(self: FontConfig, name: str) -> bool:
    """pyglet compares only a family's first name, which is in the desktop's language: 文泉驿微米黑."""
    match, family = self.find_font(name), FcValue()
    for number in count():
        if match._fontconfig.FcPatternGet(match._pattern, FC_FAMILY, number, byref(family)) != FcResultMatch:
            break
        if family.u.s.lower() == name.encode().lower():
            return True
    return False


def _open_face(match: FontConfigSearchResult) -> FreeTypeFace:
    """pyglet opens only the first face of a collection, and in Noto Sans CJK that is the Japanese one."""
    face = FT_Face()
    FT_New_Face(ft_get_library(), os.fsencode(match.file), match._get_integer(b"index") or 0, byref(face))
    return FreeTypeFace(face)
