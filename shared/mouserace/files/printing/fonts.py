"""A font for any text on a worksheet. Letters that a PDF reader may lack are embedded in the file."""

from functools import cache

from PIL import ImageFont
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.cidfonts import UnicodeCIDFont
from reportlab.pdfbase.ttfonts import TTFError, TTFont

_SYSTEM_FONTS = (
    *("msyh.ttc", "simsun.ttc", "simhei.ttf", "malgun.ttf", "arial.ttf"),  # Windows
    *("STHeiti Light.ttc", "Arial Unicode.ttf"),  # macOS
    *("wqy-microhei.ttc", "wqy-zenhei.ttc", "uming.ttc", "DroidSansFallbackFull.ttf", "DejaVuSans.ttf"),
)
"""Only TrueType outlines can be embedded, which rules out PingFang and Noto Sans CJK."""
_READERS_CHINESE = "STSong-Light"


def font_for(text: str, western: str) -> str:
    """The name of a font that has every letter. Failing that, the PDF reader must supply one."""
    if text.encode("cp1252", "replace").decode("cp1252") == text:
        return western
    letters = set(map(ord, filter(str.isalpha, text)))  # An emoji is no cause to give up the rest.
    having = (name for name in _SYSTEM_FONTS if letters < _letters_of(name))
    return next(having, None) or _readers_chinese()


@cache
def _letters_of(name: str) -> frozenset[int]:
    """Registers the font, if this machine has it."""
    try:
        font = TTFont(name, str(ImageFont.truetype(name).path))  # Pillow knows each system's font folders.
    except OSError, TTFError:
        return frozenset()
    pdfmetrics.registerFont(font)
    return frozenset(font.face.charToGlyph)


@cache
def _readers_chinese() -> str:
    pdfmetrics.registerFont(UnicodeCIDFont(_READERS_CHINESE))
    return _READERS_CHINESE
