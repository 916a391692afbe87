"""Refusals that several formats share. They take indexes from 0 and count from 1, as editors do."""

from mouserace.problem import Problem, translatable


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
