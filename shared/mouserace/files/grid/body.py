"""Which lines of a text are the maze's rows, as against titles, headers and notes."""

import re
from collections import Counter
from itertools import dropwhile
from typing import NamedTuple

from mouserace.files.grid.marks import MARKS
from mouserace.mazes.maze import MAX_SIDE
from mouserace.problem import Problem, translatable

SEPARATORS = " \t,;"
LONGEST_LINE = 32 * MAX_SIDE
"""Room for numbers in full, as in 1.000000000000000000e+00."""

_MOST_LINES = MAX_SIDE + 200
_SAMPLE = 400
"""So many characters of a line are enough to tell what it is."""
_NEUTRAL = frozenset(SEPARATORS + MARKS + '"')
_USUAL = frozenset("#.Xx*%█01")
_WORD = re.compile(r"[A-Za-z]{3}|(?:[^\W\0-\x7f]|\ufffd){2}")
_TOKEN = re.compile(f"[^{SEPARATORS}]+")
_HEADER = re.compile(r"[ \t]*[0-9]{1,4}(?:[ \t,;x×]+[0-9]{1,4}){,5}")
_BY = re.compile(r"[1-9][0-9]{,3}[x×][1-9]")
_SIZE = re.compile(r"[ \t]*([0-9]{1,30})[ \t,;]+([0-9]{1,30})[,;]*")


class Body(NamedTuple):
    span: range
    size: tuple[int, int] | None
    """The first line of two numbers above the rows."""
    below_title: int
    """The index of the first line after any title or header."""


def find_body(lines: list[str]) -> Body:
    filled = [index for index, line in enumerate(lines) if line.strip(SEPARATORS + "\"'")]
    if len(filled) > _MOST_LINES:
        raise Problem(
            translatable("The file has {lines} lines, and a maze has at most {most} rows."),
            lines=len(filled),
            most=MAX_SIDE,
        )
    model = _typical_row([lines[index] for index in filled if not _SIZE.fullmatch(lines[index])])
    alphabet = (_symbols(model) | set("#.+-_" if "|" in model else "#.")) - _NEUTRAL

    def is_title(index: int) -> bool:
        return _is_header(lines[index], model) or _is_prose(lines[index], model, alphabet)

    def is_note(index: int) -> bool:
        """A few digits at the very end may be all that is left of the last row."""
        return is_title(index) and (index < len(lines) - 1 or not _symbols(lines[index]) <= alphabet)

    rows = list(dropwhile(is_title, filled))
    above = filled[: len(filled) - len(rows)]
    while rows and is_note(rows[-1]):
        rows.pop()
    if len(rows) > 2 and _gives_size(lines[rows[0]], len(rows) - 1, model):
        above.append(rows.pop(0))
    if not rows:
        raise Problem(translatable("The file holds no maze: it has no rows of wall and floor."))
    sizes = (_SIZE.fullmatch(lines[index]) for index in above)
    size = next(((int(found[1]), int(found[2])) for found in sizes if found), None)
    return Body(range(rows[0], rows[-1] + 1), size, above[-1] + 1 if above else 0)


def _symbols(line: str) -> frozenset[str]:
    return frozenset(line[:_SAMPLE]) - _NEUTRAL


def _typical_row(lines: list[str]) -> str:
    """Rows are made of the same few symbols as each other, which lines of prose never are."""
    kinds: dict[frozenset[str], list[str]] = {}
    for line in lines:
        kinds.setdefault(_symbols(line), []).append(line)
    likely = [alike for symbols, alike in kinds.items() if symbols and (len(alike) > 1 or symbols <= _USUAL)]
    return max(likely, key=lambda alike: len(alike) * sum(map(len, alike)), default=[""])[-1]


def _is_header(line: str, model: str) -> bool:
    """A size such as 7x5, or a few numbers that are too short for a row of digits."""
    line = line.rstrip(SEPARATORS)
    is_short = len(line) <= 0.7 * len(model.rstrip(SEPARATORS))
    return bool((is_short and _HEADER.fullmatch(line)) or (_BY.match(line) and "x" not in model))


def _gives_size(line: str, height: int, model: str) -> bool:
    """A header may be as wide as a row. Then it shows by beginning with the size of what follows it."""
    numbers = sorted(map(int, re.findall("[0-9]{1,4}", line[:_SAMPLE])[:2]))
    widths = len(model), len(model.strip()), len(_TOKEN.findall(model, 0, LONGEST_LINE))
    is_row_like = _symbols(line) <= _symbols(model)
    return not is_row_like and any(numbers == sorted((height, width)) for width in widths if width > 1)


def _is_prose(line: str, model: str, alphabet: frozenset[str]) -> bool:
    """A row with a slip in it must not pass for a title, or the maze would lose a row unnoticed."""
    counts = Counter(line[:_SAMPLE])
    squares = sum(counts[symbol] for symbol in alphabet)
    strays = sum(counts[symbol] for symbol in counts.keys() - alphabet - _NEUTRAL)
    if not strays or not squares:
        return strays > 0
    tokens, wanted = (len(_TOKEN.findall(each, 0, LONGEST_LINE)) for each in (line, model))
    if abs(tokens - wanted) <= 1 and wanted > 3 and squares >= min(tokens, _SAMPLE / 4) / 2:
        return False
    has_word = any(set(word) - alphabet - _NEUTRAL for word in _WORD.findall(line, 0, _SAMPLE))
    return (strays > squares) + (len(line) != len(model)) + has_word >= 2
