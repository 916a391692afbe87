"""Players' text: how long it may be, and how it is kept plain."""

import re
import unicodedata
from typing import Annotated

import msgspec

from mouserace.problem import Problem, translatable

NAME_LENGTH = 24
ROOM_NAME_LENGTH = 32
CHAT_LENGTH = 200
SECRET_LENGTH = 128

Name = Annotated[str, msgspec.Meta(max_length=NAME_LENGTH)]
RoomName = Annotated[str, msgspec.Meta(max_length=ROOM_NAME_LENGTH)]
ChatLine = Annotated[str, msgspec.Meta(max_length=CHAT_LENGTH)]
Secret = Annotated[str, msgspec.Meta(max_length=SECRET_LENGTH)]

_CONTROLS = {"Cc", "Cf", "Cs"}
_JOINERS = "\u200c\u200d"
_BLANKS = "\u115f\u1160\u2800\u3164\uffa0\ufffc\U0001d159"
"""Letters and symbols that are drawn as a space."""
_INVISIBLE = f"{_JOINERS}\u034f\u17b4\u17b5\u180b-\u180f\u2065\ufe00-\ufe0f\ufff0-\ufff8\U000e0000-\U000e0fff"
"""They show nothing, but may change the characters around them."""

_JOINER = f"(?<=[^\0-\x7f])[{_JOINERS}](?=[^\0-\x7f])"
_REGIONAL_FLAG = "\U0001f3f4[\U000e0020-\U000e007e]{3,6}\U000e007f"
_PIECE = re.compile(f"(?P<joined>{_JOINER}|{_REGIONAL_FLAG})|.", re.DOTALL)
_ANY_INVISIBLE = re.compile(f"[{_INVISIBLE}]")
_ATTACHED_TO_NOTHING = re.compile(f"(?<!\\S)[{_INVISIBLE}]+|[{_JOINERS}]+(?!\\S)")


def plain(text: str) -> str:
    """One line with no control, escape or direction-changing characters, and single spaces.

    Joiners stay where an emoji or Persian may need them. Text that shows nothing becomes empty.
    """
    shown = _PIECE.sub(lambda piece: piece["joined"] or _shown(piece[0]), text)
    return " ".join(_ATTACHED_TO_NOTHING.sub("", shown).split())


def _shown(character: str) -> str:
    if character.isspace() or character in _BLANKS:
        return " "
    return "" if unicodedata.category(character) in _CONTROLS else character


def visible(text: str) -> str:
    """Without joiners and variation selectors, which a font that knows no emoji would draw as boxes."""
    return _ANY_INVISIBLE.sub("", text)


def checked_name(typed: str, most: int) -> str:
    name = plain(typed)
    if not 1 <= len(name) <= most:
        raise Problem(translatable("That name must have 1 to {most} characters."), most=most)
    return name


def folded(name: str) -> str:
    """Equal whatever the case and the width of the letters."""
    return unicodedata.normalize("NFKC", name).casefold()


def name_key(name: str) -> str:
    """Equal for names that people would take for the same."""
    return folded(visible(plain(name)))
