"""Refusals that several formats share. They take indexes from 0 and count from 1, as editors do."""

import re

from mouserace.problem import Problem, translatable

_ADVICE = {
    rb"%PDF-": translatable(
        "A PDF cannot be opened. Open a screenshot of the maze, or type the code from a worksheet."
    ),
    rb"PK\x03\x04|\xd0\xcf\x11\xe0": translatable(
        "This is a spreadsheet, a document or an archive. Save the maze in it as CSV, text or a picture."
    ),
    rb"II\*\0|MM\0\*|....ftyp": translatable(
        "This kind of picture cannot be opened. Save it as PNG, JPEG, GIF, BMP or WebP."
    ),
    rb"(?:\xef\xbb\xbf)?\s*+<(?:\?xml|!--|!doctype|svg|html)": translatable(
        "This is an SVG drawing, a web page or other XML. Open a PNG or a screenshot of the maze."
    ),
    rb"\{\\rtf": translatable("This is rich text. Save it as plain text."),
}


def refuse_foreign(data: bytes) -> None:
    """A file may well hold a maze in a form that we cannot read. Each is told what would work."""
    for opening, advice in _ADVICE.items():
        if re.match(opening, data, re.IGNORECASE | re.DOTALL):
            raise Problem(advice)


def printable(text: str) -> str:
    """Spell out whatever would be invisible in a message, or would steer a terminal."""
    return "".join(c if c.isprintable() else f"U+{ord(c):04X}" for c in text)


def cut_short() -> Problem:
    return Problem(translatable("The file is cut short: it ends before the maze does."))


def stray_character(character: str, line: int, column: int) -> Problem:
    return Problem(
        translatable("Line {line}, column {column}: “{character}” does not belong there in a maze."),
        character=printable(character),
        line=line + 1,
        column=column + 1,
    )


def wrong_width(line: int, found: int, expected: int) -> Problem:
    return Problem(
        translatable("Line {line} is {found} characters long, but the maze is {expected} wide."),
        line=line + 1,
        found=found,
        expected=expected,
    )


def wrong_height(found: int, expected: int) -> Problem:
    if found < expected:
        template = translatable("The file is cut short: it has {found} of the {expected} rows in its header.")
    else:
        template = translatable("The file has {found} rows, but its header says {expected}.")
    return Problem(template, found=found, expected=expected)
