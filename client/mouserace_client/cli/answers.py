"""What a command must be told rather than guess: what a maze file leaves open, and whether to replace one."""

import io
import os
import re
import sys
from pathlib import Path
from typing import Annotated

import typer

from mouserace.files.faults import printable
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
        "--wall",
        metavar="TOKEN",
        help="What stands for wall: once for each token of a grid, or dark or colour in a picture.",
    ),
]
Force = Annotated[bool, typer.Option("--force", "-f", help="Replace a file that is already there.")]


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


def confirm_replacing(*paths: Path | None, force: bool) -> None:
    """A person is asked before a file is replaced. A script cannot answer, so it needs --force."""
    for name in [printable(str(path)) for path in paths if path and not force and os.path.isfile(path)]:
        if not _is_somebody_typing():
            raise Problem(translatable("{path} already exists. Add --force to replace it."), path=name)
        if not typer.confirm(f"Replace {name}?", err=True):
            raise typer.Exit(1)


def _is_somebody_typing() -> bool:
    if not sys.stdin or not sys.stdin.isatty():
        return False
    # Windows calls NUL a terminal too, but only a real one is opened as something other than a file.
    return sys.platform != "win32" or not isinstance(getattr(sys.stdin.buffer, "raw", None), io.FileIO)
