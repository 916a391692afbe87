"""What a file can leave open, and the answers. The window asks in its own way, without the wording."""

from typing import Literal, NamedTuple

from mouserace.files.reading import Reading
from mouserace.problem import Problem

End = Literal["start", "granary"]


class Answers(NamedTuple):
    """They overrule the file."""

    start: tuple[int, int] | None = None
    granary: tuple[int, int] | None = None
    """Each a row and a column, from 0."""
    walls: tuple[str, ...] = ()
    """The tokens of a text grid that are wall. All others are then floor."""


NO_ANSWERS = Answers()


class UnclearEnd(Problem):
    reading: Reading
    """With no start or no granary, or neither. Its doubts are the likely places."""


class UnclearWall(Problem):
    options: dict[tuple[str, ...], Reading]
    """What each likely answer would give."""
