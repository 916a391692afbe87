"""What to tell a beginner to write instead, for the slips that beginners make most."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from typing import NamedTuple

from mouserace.mazes.maze import Direction
from mouserace.problem import translatable


class Cure(NamedTuple):
    template: str
    wrong: str = ""
    right: str = ""


OUT_OF_SIGHT = Cure(
    translatable(
        "is_floor gives None for a square over three away, so it cannot search the whole maze. "
        "Remember the squares that you have seen, and explore."
    )
)
_WRITE_INSTEAD = translatable("Write {right} in place of {wrong}.")

_SPELLINGS = {
    Direction.UP: "up north u n top 0 上 北",
    Direction.RIGHT: "right east r e 1 右 东",
    Direction.DOWN: "down south d s bottom 2 下 南",
    Direction.LEFT: "left west l w 3 左 西",
}
_MEANT = {word: f"Direction.{way.name}" for way, words in _SPELLINGS.items() for word in words.split()}


def for_source(source: str) -> Cure | None:
    """The source is searched because `Direction.left` raises nothing: the script fails somewhere else."""
    for name in re.findall(r"\bDirection\.(\w+)", re.sub("#.*", "", source)):
        if name not in Direction.__members__ and (meant := _MEANT.get(name.lower())):
            return Cure(_WRITE_INSTEAD, f"Direction.{name}", meant)
    return None


def for_answer(answer: object) -> Cure | None:
    """For what `steer` returned in place of a Direction."""
    if isinstance(answer, str | int) and (meant := _MEANT.get(str(answer).lower())):
        return Cure(_WRITE_INSTEAD, repr(answer), meant)
    return None if answer is None else Cure(translatable("Return one of mouse.exits."))


def for_exception(error: BaseException) -> Cure | None:
    if isinstance(error, NameError) and error.name in ("Direction", "Mouse"):
        wording = translatable("Begin the file with: {right}")
        return Cure(wording, right=f"from mouserace import {error.name}")
    return None


def for_missing_steer(functions: Iterable[str]) -> Cure | None:
    by_lower_case = {name.lower(): name for name in functions}
    alike = get_close_matches("steer", by_lower_case, 1)
    return Cure(_WRITE_INSTEAD, f"def {by_lower_case[alike[0]]}", "def steer") if alike else None
