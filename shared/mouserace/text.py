"""Players' text: how long it may be, and how it is kept plain."""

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

_UNSEEN = {"Cc", "Cf", "Cs"}


def plain(text: str) -> str:
    """One line with no control, escape or direction-changing characters, and single spaces."""
    seen = "".join(c for c in text if c.isspace() or unicodedata.category(c) not in _UNSEEN)
    return " ".join(seen.split())


def checked_name(typed: str, most: int) -> str:
    name = plain(typed)
    if not 1 <= len(name) <= most:
        raise Problem(translatable("That name must have 1 to {most} characters."), most=most)
    return name


def folded(name: str) -> str:
    """Equal for names that people would take for the same."""
    return unicodedata.normalize("NFKC", name).casefold()
