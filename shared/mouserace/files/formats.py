"""Opening and saving mazes. What is in a file says how to read it; its extension says how to write it."""

import errno
import os
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, Protocol

from mouserace.files import (
    classic,
    line_drawing,
    micromouse_binary,
    micromouse_drawing,
    micromouse_numbers,
    movingai,
    own_text,
    picture,
    plain_text,
)
from mouserace.files.atomic import write_atomically
from mouserace.files.contents import Contents
from mouserace.files.faults import printable, refuse_foreign
from mouserace.files.notes import NO_NOTES, MazeFile, Notes
from mouserace.files.questions import NO_ANSWERS, Answers, settle
from mouserace.files.reading import Reading
from mouserace.files.solving import route_to_draw
from mouserace.mazes.maze import Maze
from mouserace.problem import Problem, translatable

MAX_FILE_MEGABYTES = 64
_MAX_FILE_BYTES = MAX_FILE_MEGABYTES << 20


class Reader(Protocol):
    """What the module of each format provides."""

    def recognises(self, contents: Contents) -> bool: ...

    def read(self, contents: Contents) -> Reading: ...


class Format(NamedTuple):
    reader: Reader
    suffixes: tuple[str, ...]
    writers: Mapping[str, Callable[[Maze, Sequence[int], Notes], bytes]] = {}


FORMATS = (
    Format(picture, (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp"), {".png": picture.write}),
    Format(own_text, (".maze", ".txt")),
    Format(micromouse_binary, (".maz",)),
    Format(classic, (".dat",), {".dat": classic.write}),
    Format(movingai, (".map",)),
    Format(micromouse_drawing, (".txt", ".map")),
    Format(line_drawing, (".txt",)),
    Format(micromouse_numbers, (".num", ".maz")),
    Format(
        plain_text,
        (".maze", ".txt", ".csv", ".tsv", ".json", ".lay", ".py"),
        dict.fromkeys((".maze", ".txt"), own_text.write),
    ),
)
"""The first to recognise a file reads it, so the least particular comes last."""

# Reversed, to offer our own format first.
_WRITERS = {suffix: write for kind in reversed(FORMATS) for suffix, write in kind.writers.items()}
WRITABLE_SUFFIXES = tuple(_WRITERS)
WORKSHEET_SUFFIX = ".pdf"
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


def parse_maze(data: bytes, answers: Answers = NO_ANSWERS) -> Maze:
    return parse_maze_file(data, answers).maze


def read_maze(path: Path, answers: Answers = NO_ANSWERS) -> Maze:
    return read_maze_file(path, answers).maze


def parse_maze_file(data: bytes, answers: Answers = NO_ANSWERS) -> MazeFile:
    if len(data) > _MAX_FILE_BYTES:
        raise Problem(
            translatable("The file is too large to be a maze: over {most} MB."), most=MAX_FILE_MEGABYTES
        )
    if not data:
        raise Problem(translatable("The file is empty."))
    contents = Contents(data, answers.walls)
    refuse_foreign(data)
    for kind in FORMATS:
        if kind.reader.recognises(contents):
            reading = kind.reader.read(contents)
            return MazeFile(settle(reading, answers), reading.notes)
    raise Problem(
        translatable("This is not a maze file: it is not text, a picture, classic .dat or micromouse .maz.")
    )


def read_maze_file(path: Path, answers: Answers = NO_ANSWERS) -> MazeFile:
    """Raises UnclearEnd or UnclearWall where the file leaves open something that `answers` can settle."""
    try:
        with path.open("rb") as file:
            data = file.read(_MAX_FILE_BYTES + 1)
    except (OSError, ValueError) as error:
        raise _explain(error, path, _READING_FAILURES) from error
    return parse_maze_file(data, answers)


def write_maze(maze: Maze, path: Path, *, route: Sequence[int] = (), notes: Notes = NO_NOTES) -> None:
    """Only a picture shows the route, and only text keeps the notes."""
    write = _WRITERS.get(path.suffix.lower())
    if not write:
        raise Problem(
            translatable("Cannot save {path}: the name must end in one of {suffixes}."),
            path=printable(str(path)),
            suffixes=" ".join([*WRITABLE_SUFFIXES, WORKSHEET_SUFFIX]),
        )
    write_file(path, write(maze, route, notes))


def write_file(path: Path, data: bytes) -> None:
    try:
        write_atomically(path, data)
    except (OSError, ValueError) as error:
        raise _explain(error, path, _WRITING_FAILURES) from error


def write_solved_maze(maze: Maze, path: Path, *, notes: Notes = NO_NOTES) -> None:
    write_maze(maze, path, route=route_to_draw(maze, notes), notes=notes)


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
