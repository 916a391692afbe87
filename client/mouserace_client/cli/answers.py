"""The options that settle what a maze file leaves open, for every command that reads one."""

import re
from typing import Annotated

import typer

from mouserace.files.questions import Answers
from mouserace.problem import Problem, translatable

_SETTLES = "if the file does not show it. Both count from 0."

StartAt = Annotated[str | None, typer.Option("--start", metavar="ROW,COL", help=f"The start, {_SETTLES}")]
GranaryAt = Annotated[
    str | None, typer.Option("--granary", metavar="ROW,COL", help=f"The granary, {_SETTLES}")
]
Walls = Annotated[
    list[str] | None,
    typer.Option(
        "--wall", metavar="TOKEN", help="What stands for wall in a text grid. Give it once for each."
    ),
]


def answers_from(start: str | None, granary: str | None, walls: list[str] | None) -> Answers:
    return Answers(_position("--start", start), _position("--granary", granary), tuple(walls or ()))


def _position(option: str, typed: str | None) -> tuple[int, int] | None:
    if typed is None:
        return None
    found = re.fullmatch(r"[ (\[]*(\d{1,9}) *[,，:] *(\d{1,9})[ )\]]*", typed)
    if not found:
        raise Problem(
            translatable("{option} takes a row and a column, counting from 0, as in 1,3."), option=option
        )
    return int(found[1]), int(found[2])
