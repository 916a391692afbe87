"""Our own text format. A maze with pieces or notes begins with its version, and is read strictly."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import get_args

from msgspec.structs import replace

from mouserace.files import faults
from mouserace.files.contents import OPENING_CHARACTERS, Contents
from mouserace.files.notes import NO_NOTES, NOTE_LENGTH, Notes
from mouserace.files.reading import Legend, Reading
from mouserace.mazes.maze import MAX_GRANARIES, MAX_SIDE, Maze
from mouserace.mazes.pieces import (
    BASKET,
    BURROWS,
    CHEESE_SPOT,
    MAX_SIDE_WITH_PIECES,
    MOST_CHEESES,
    NO_PIECE,
    PIECES,
)
from mouserace.problem import Problem, translatable
from mouserace.rules.games import GAMES
from mouserace.rules.settings import Scenery
from mouserace.text import plain

VERSION = 2
HEADER = f"mouserace {VERSION}"

_LEGEND = Legend(wall=b"#", floor=b".", start=b"S", granary=b"G")
_PIECE_SIGNS = "".join(PIECES).replace(NO_PIECE, "")
_ONLY_PIECES = str.maketrans("#SG", NO_PIECE * 3)
_ANY_HEADER = re.compile(
    r"^[^\w\n]*+mouserace[^\w\n]*+(?:v|version )?([0-9]{1,3})(?:\.[0-9]+)?[^\w\n]*+$",
    re.MULTILINE | re.IGNORECASE,
)
_JOINED_TO_A_ROW = re.compile(rf"^{HEADER} ?[^\s#.SG]*+[#.SG]\S*+$", re.MULTILINE)
_REMNANT = re.compile(rf"^game:|race\W*{VERSION}\b", re.MULTILINE)
_NOTE = re.compile(r"\s*+([^\W\d]++)\s*+[:：]\s*+(.*)")
_PIECE = re.compile(f"[{re.escape(_PIECE_SIGNS)}]")
_STRAY = re.compile(f"[^#.SG{re.escape(_PIECE_SIGNS)}]")
_CHOICES = {"game": tuple(GAMES), "scenery": get_args(Scenery), "fog": ("yes",)}
_LIMITS = {
    "S": (1, translatable("Line {line}, column {column}: this is a second start.")),
    "G": (MAX_GRANARIES, translatable("Line {line}, column {column}: a maze has at most {most} granaries.")),
    CHEESE_SPOT: (
        MOST_CHEESES,
        translatable("Line {line}, column {column}: a maze has at most {most} cheeses."),
    ),
    **dict.fromkeys(
        BURROWS, (2, translatable("Line {line}, column {column}: this is a third burrow {sign}."))
    ),
}


def recognises(contents: Contents) -> bool:
    """Also with its first line spoilt, since a lenient reader would take pieces for wall or floor."""
    opening = Contents(contents.data[:OPENING_CHARACTERS])  # A large binary file is not worth decoding.
    has_header = _ANY_HEADER.search(opening.text) or _JOINED_TO_A_ROW.search(opening.text)
    return bool(has_header) or (not contents.walls and _shows_pieces(opening))


def read(contents: Contents) -> Reading:
    span = contents.filled_lines(0)
    _check_header(contents.lines[span.start], span.start)
    notes, below_notes = _read_notes(contents.lines, span[1:])
    span = contents.filled_lines(below_notes)
    if not span:
        raise faults.cut_short()
    rows = contents.lines[span.start : span.stop]
    _check_rows(rows, span.start)
    signs, cols = "".join(rows), len(rows[0])
    _check_counts(signs, cols, span.start)
    pieces = signs.translate(_ONLY_PIECES) if _PIECE.search(signs) else ""
    return replace(_LEGEND.read(len(rows), cols, signs.encode()), pieces=pieces, notes=notes)


def write(maze: Maze, route: Sequence[int] = (), notes: Notes = NO_NOTES) -> bytes:
    """The route is left out, so that other programs can read the file."""
    maze = maze.without_lone_burrows()
    texts = (plain(text)[:NOTE_LENGTH] for text in notes)
    lines = [f"{note}: {text}\n" for note, text in zip(Notes._fields, texts, strict=True) if text]
    heading = f"{HEADER}\n{''.join(lines)}" if lines or maze.pieces else ""
    return heading.encode() + show_route(maze, ())


def show_route(maze: Maze, route: Sequence[int], cheeses: Sequence[int] = ()) -> bytes:
    """For people rather than for reading back. The route is in stars, unless stars are cheese."""
    signs, cols, floor = _LEGEND.symbols(maze), maze.cols, ord(NO_PIECE)
    mark = ord("+" if cheeses or CHEESE_SPOT in maze.pieces else "*")
    for square in route:
        if signs[square] == floor:
            signs[square] = mark
    for square, sign in (maze.placed() | dict.fromkeys(cheeses, CHEESE_SPOT)).items():
        signs[square] = ord(sign)
    return b"".join(signs[left : left + cols] + b"\n" for left in range(0, len(signs), cols))


def _shows_pieces(contents: Contents) -> bool:
    """Whether the rows are in our signs, and the pieces among them are not some other program's walls."""
    lines = [line for line in map(str.strip, contents.lines) if not _STRAY.search(line)]
    width = next((len(line) for line in lines if "S" in line), 0)
    counts = Counter("".join(line for line in lines if len(line) == width))
    pieces = counts.keys() & set(_PIECE_SIGNS)
    if not (pieces and counts["S"] == 1 and counts["G"]) or width > MAX_SIDE_WITH_PIECES:
        return False
    is_usual_wall = pieces in ({CHEESE_SPOT}, {BASKET}) and not _REMNANT.search(contents.text)
    would_be_floor = counts["#"] and not counts["."]  # Beside both of these, the lenient reader asks.
    is_too_many = any(counts[sign] > _LIMITS[sign][0] for sign in pieces & _LIMITS.keys())
    return not (is_too_many or (is_usual_wall and not would_be_floor))


def _check_header(text: str, line: int) -> None:
    if text == HEADER:
        return
    if (found := _ANY_HEADER.match(text)) and int(found[1]) > VERSION:
        wording = translatable("This maze file is of version {version}. Update Mouserace to open it.")
        raise Problem(wording, version=int(found[1]))
    column = next(at for at in range(len(HEADER) + 1) if text[at : at + 1] != HEADER[at : at + 1])
    wording = translatable(
        "Line {line}, column {column}: a maze with pieces or notes must begin with the line “{header}”."
    )
    raise _fault(wording, line, column, header=HEADER)


def _read_notes(lines: list[str], span: range) -> tuple[Notes, int]:
    """Also returns the index of the line after them."""
    notes: dict[str, str] = {}
    for line in filter(lines.__getitem__, span):
        if not (found := _NOTE.match(lines[line])):
            return Notes(**notes), line
        note, text = found.groups()
        if note not in Notes._fields:
            wording = translatable("Line {line}, column {column}: “{note}” is not a note. Use {choices}.")
            shown = faults.printable(note[:NOTE_LENGTH])
            raise _fault(wording, line, found.start(1), note=shown, choices=", ".join(Notes._fields))
        if note in notes:
            wording = translatable("Line {line}, column {column}: the note “{note}” is there twice.")
            raise _fault(wording, line, found.start(1), note=note)
        if len(text) > NOTE_LENGTH:
            wording = translatable("Line {line}, column {column}: a note has at most {most} characters.")
            raise _fault(wording, line, found.start(2) + NOTE_LENGTH, most=NOTE_LENGTH)
        if text not in _CHOICES.get(note, (text,)):
            wording = translatable("Line {line}, column {column}: the note “{note}” takes only {choices}.")
            raise _fault(wording, line, found.start(2), note=note, choices=", ".join(_CHOICES[note]))
        notes[note] = plain(text)
    return Notes(**notes), span.stop


def _check_rows(rows: list[str], first_line: int) -> None:
    cols = len(rows[0])
    if any(map(_PIECE.search, rows)):
        most = MAX_SIDE_WITH_PIECES
        too_large = translatable(
            "Line {line}, column {column}: a maze with pieces has at most {most} squares a side."
        )
    else:
        most = MAX_SIDE
        too_large = translatable("Line {line}, column {column}: a maze has at most {most} squares a side.")
    for line, row in enumerate(rows, first_line):
        if stray := _STRAY.search(row):
            raise faults.stray_character(stray[0], line, stray.start())
        if len(row) != cols:
            wording = translatable(
                "Line {line}, column {column}: this row has {found} squares, but the first has {expected}."
            )
            raise _fault(wording, line, min(len(row), cols), found=len(row), expected=cols)
        if cols > most or line - first_line == most:
            raise _fault(too_large, line, most if cols > most else 0, most=most)


def _check_counts(signs: str, cols: int, first_line: int) -> None:
    def fault_at(square: int, wording: str, **values: object) -> Problem:
        return _fault(wording, first_line + square // cols, square % cols, **values)

    for sign, (most, wording) in _LIMITS.items():
        *allowed, rest = signs.split(sign, most + 1)
        if len(allowed) > most:
            raise fault_at(len(signs) - len(rest) - 1, wording, most=most, sign=sign)
        if sign in BURROWS and len(allowed) == 1:
            wording = translatable("Line {line}, column {column}: burrow {sign} has no twin.")
            raise fault_at(len(allowed[0]), wording, sign=sign)
    if "S" not in signs:
        raise fault_at(
            0, translatable("Line {line}, column {column}: the maze has no start. Mark it with S.")
        )
    if "G" not in signs:
        raise fault_at(
            0, translatable("Line {line}, column {column}: the maze has no granary. Mark it with G.")
        )


def _fault(wording: str, line: int, column: int, **values: object) -> Problem:
    return Problem(wording, line=line + 1, column=column + 1, **values)
