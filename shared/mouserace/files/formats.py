"""Opening and saving mazes. What is in a file says how to read it; its extension says how to write it."""

import errno
import os
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple, Protocol

from mouserace.files import (
    classic,
    micromouse_binary,
    micromouse_drawing,
    micromouse_numbers,
    movingai,
    plain_text,
    png,
)
from mouserace.files.atomic import write_atomically
from mouserace.files.contents import Contents
from mouserace.files.faults import printable
from mouserace.mazes.depths import DepthMap
from mouserace.mazes.maze import Maze
from mouserace.problem import Problem, translatable

MAX_FILE_MEGABYTES = 64
_MAX_FILE_BYTES = MAX_FILE_MEGABYTES << 20


class Reader(Protocol):
    """What the module of each format provides."""

    def recognises(self, contents: Contents) -> bool: ...

    def read(self, contents: Contents) -> Maze: ...


class Format(NamedTuple):
    reader: Reader
    suffixes: tuple[str, ...]
    write: Callable[[Maze, Sequence[int]], bytes] | None = None


FORMATS = (
    Format(png, (".png",), png.write),
    Format(micromouse_binary, (".maz",)),
    Format(classic, (".dat",), classic.write),
    Format(movingai, (".map",)),
    Format(micromouse_drawing, (".txt", ".map")),
    Format(micromouse_numbers, (".num", ".maz")),
    Format(plain_text, (".maze", ".txt"), plain_text.write),
)
"""The first to recognise a file reads it, so the least particular comes last."""

# Reversed, to offer our own format first.
_WRITERS = {suffix: kind.write for kind in reversed(FORMATS) if kind.write for suffix in kind.suffixes}
WRITABLE_SUFFIXES = tuple(_WRITERS)
READABLE_SUFFIXES = tuple(dict.fromkeys(suffix for kind in reversed(FORMATS) for suffix in kind.suffixes))

_READING_FAILURES = {
    errno.ENOENT: translatable("There is no file {path}."),
    errno.EACCES: translatable("You do not have permission to read {path}."),
}
_WRITING_FAILURES = {
    errno.ENOENT: translatable("Cannot save {path}: its folder does not exist."),
    errno.EACCES: translatable("You do not have permission to write {path}."),
    errno.EROFS: translatable("Cannot save {path}: the disk is read-only."),
    errno.ENOSPC: translatable("Cannot save {path}: the disk is full."),
}
_SAME_CAUSE = {errno.ENOTDIR: errno.ENOENT, errno.EPERM: errno.EACCES}


def parse_maze(data: bytes) -> Maze:
    if len(data) > _MAX_FILE_BYTES:
        raise Problem(
            translatable("The file is too large to be a maze: over {most} MB."), most=MAX_FILE_MEGABYTES
        )
    if not data:
        raise Problem(translatable("The file is empty."))
    contents = Contents(data)
    for kind in FORMATS:
        if kind.reader.recognises(contents):
            return kind.reader.read(contents)
    raise Problem(
        translatable("This is not a maze file: it is not text, PNG, classic .dat or micromouse .maz.")
    )


def read_maze(path: Path) -> Maze:
    try:
        with path.open("rb") as file:
            data = file.read(_MAX_FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        raise _explain(error, path, _READING_FAILURES) from error
    return parse_maze(data)


def write_maze(maze: Maze, path: Path, *, route: Sequence[int] = ()) -> None:
    """Only a picture shows the route."""
    write = _WRITERS.get(path.suffix.lower())
    if not write:
        raise Problem(
            translatable("Cannot save {path}: the name must end in one of {suffixes}."),
            path=printable(str(path)),
            suffixes=" ".join(WRITABLE_SUFFIXES),
        )
    data = write(maze, route)
    try:
        write_atomically(path, data)
    except (OSError, ValueError) as error:
        raise _explain(error, path, _WRITING_FAILURES) from error


def write_solved_maze(maze: Maze, path: Path) -> None:
    """With its shortest route drawn in."""
    route = DepthMap(maze).route(maze.start)
    if not route:
        raise Problem(translatable("This maze has no route to draw. Save it without one."))
    write_maze(maze, path, route=route)


def _explain(error: OSError | ValueError, path: Path, failures: dict[int, str]) -> Problem:
    shown = printable(str(path))
    if not isinstance(error, OSError) or error.errno in (errno.ENAMETOOLONG, errno.EINVAL):
        return Problem(translatable("{path} is not a name that a file can have."), path=shown)
    # Windows calls opening a folder a lack of permission.
    if os.path.isdir(path):
        return Problem(translatable("{path} is a folder, not a file."), path=shown)
    cause = error.errno or 0
    if template := failures.get(_SAME_CAUSE.get(cause, cause)):
        return Problem(template, path=shown)
    return Problem(
        translatable("The system could not read or write {path} (error {code})."),
        path=shown,
        code=errno.errorcode.get(cause, cause),
    )
