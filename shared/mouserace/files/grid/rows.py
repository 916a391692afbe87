"""Splitting lines of text into rows of squares, whatever stands between the squares and around them."""

import csv
import re
from collections.abc import Sequence
from functools import partial
from textwrap import dedent

from mouserace.files import faults
from mouserace.files.contents import Contents
from mouserace.files.grid.body import LONGEST_LINE, SEPARATORS, Body, find_body
from mouserace.files.grid.marks import MARKS
from mouserace.files.grid.tokens import Grid, Spellings, check_widths
from mouserace.mazes.maze import MAX_SIDE, check_size
from mouserace.problem import Problem, translatable

_WALLS_ON_SPACES = set("#X*%█ ")
_APART = re.compile(r"(?: *+(?:-?[0-9]{1,3}(?:\.[0-9e+]*+)?|[Tt]rue|[Ff]alse|\S)(?!\S))*+")
_SPACED_WALL = re.compile(r"(\S)(?: \1){3}")


def grid_of_text(contents: Contents) -> Grid:
    body, spellings = find_body(contents.lines), Spellings()
    if any(len(contents.lines[line]) > LONGEST_LINE for line in body.span):
        raise Problem(
            translatable("The lines are too long: a maze has at most {most} squares a side."), most=MAX_SIDE
        )
    lines = _row_lines(contents.lines, body)
    texts = [contents.lines[line].replace("\ufe0f", "") for line in lines]  # It only styles an emoji.
    if delimiter := _delimiter(texts):
        # Line by line, so that a stray quote cannot swallow the rows after it.
        read = partial(csv.reader, delimiter=delimiter, skipinitialspace=True)
        table = _without_numbering([next(read([text]), []) for text in texts])
        rows, lines = spellings.spell(table), lines[len(lines) - len(table) :]
    else:
        rows = _without_spacing(texts, lines, spellings) or _without_doubling(texts)
    rows = _without_margin([row.rstrip() for row in rows])
    cols = _width(rows, body.size)
    check_size(len(rows), cols)
    if lines[-1] == len(contents.lines) - 1 and contents.text[-1] not in " \n" and _ends_in_mid_row(rows):
        raise faults.cut_short()
    if not _may_be_ragged(rows):
        check_widths(rows, lines)
        cols = len(rows[0])
    return Grid([row.ljust(cols) for row in rows], spellings.names, lines)


def _row_lines(lines: list[str], body: Body) -> Sequence[int]:
    """An empty line is a row only where spaces are floor and the sides are open: an editor has trimmed it."""
    span, whole = body.span, range(body.below_title, len(lines))
    filled = [line for line in span if lines[line].strip(SEPARATORS)]
    rows, empty = [lines[line] for line in filled], sorted(set(span) - set(filled))
    symbols = set("".join(rows)) - set(MARKS + ",;\t")
    may_be_floor = symbols <= _WALLS_ON_SPACES and len({row[0] for row in rows}) > 1
    if may_be_floor and body.size and body.size[0] == len(whole) and not any(lines[span.stop :]):
        is_width_first = body.size == (max(map(len, rows)), len(span))
        return span if is_width_first else whole
    if not empty or (body.size and body.size[0] == len(span)):
        return span
    is_double_spaced = len(rows) > 2 and empty == list(span[1::2])
    if may_be_floor and not is_double_spaced:
        return span
    if not may_be_floor and (is_double_spaced or (symbols <= set("01 ") and not _has_parts(rows, filled))):
        return filled
    raise Problem(
        translatable("Line {line} is empty, inside the maze. Remove it, or keep one maze to a file."),
        line=empty[0] + 1,
    )


def _has_parts(rows: list[str], lines: list[int]) -> bool:
    """Whether the empty lines may stand between mazes: those would be of one height, or begin alike."""
    firsts = [row for row in range(1, len(rows)) if lines[row] > lines[row - 1] + 1]
    return any(
        first > 2
        and (len(rows) % first == 0 or sum(map(str.__ne__, rows[first], rows[0], strict=False)) <= 2)
        for first in firsts
    )


def _delimiter(texts: list[str]) -> str | None:
    """It must be in most rows, and in the first: in a walled maze, it cannot stand for floor there."""
    for delimiter in ";\t,":
        has_it = [delimiter in text.strip() for text in texts]
        if has_it[0] and 2 * sum(has_it) > len(texts):
            return delimiter
    return None


def _without_numbering(table: list[list[str]]) -> list[list[str]]:
    """Spreadsheets and data frames may number the columns and the rows."""

    def counts_up(tokens: list[str]) -> bool:
        numbers = [token for token in tokens if token]
        firsts = (0, 1) if len(numbers) > 3 else ()
        return any(numbers == [str(first + n) for n in range(len(numbers))] for first in firsts)

    table = table[counts_up(table[0]) :]
    return [row[1:] for row in table] if counts_up([row[0] for row in table if row]) else table


def _without_spacing(texts: list[str], lines: Sequence[int], spellings: Spellings) -> list[str] | None:
    """None unless spaces separate the tokens. Floor may be a space too, and then only columns tell."""
    crowded = [line for line, text in zip(lines, texts, strict=True) if not _APART.fullmatch(text)]
    is_crowded = len(crowded) > len(texts) / 4 or (lines[0] in crowded and lines[-1] in crowded)
    if is_crowded or len(texts) < 2 or not any(" " in text.strip() for text in texts):
        return None
    rows = dedent("\n".join(texts)).split("\n")
    has_floor = len(set("".join(rows)) - set(MARKS + " ")) > 1
    for stride in 4, 3, 2:
        if not any(row[between::stride].strip() for between in range(1, stride) for row in rows):
            is_tiny = len(rows) * max(map(len, rows)) <= 15  # Its columns may be empty by chance.
            return [row[::stride] for row in rows] if has_floor or not is_tiny else None
    if has_floor:
        return spellings.spell(map(str.split, rows))
    if _SPACED_WALL.search(rows[0]) and _SPACED_WALL.search(rows[-1]):
        line = next(line for line, row in zip(lines, rows, strict=True) if row[1::2].strip())
        raise Problem(
            translatable("The squares have spaces between them, but line {line} is out of step."),
            line=line + 1,
        )
    return None


def _without_doubling(texts: list[str]) -> list[str]:
    """Programs print each square twice to make it look square in a terminal."""
    is_doubled = len(texts) > 2 and all(text[::2] == text[1::2] for text in texts)
    return [text[::2] for text in texts] if is_doubled else texts


def _without_margin(rows: list[str]) -> list[str]:
    """An indent is floor only if the maze has spaces for floor and no wall on its left and top."""
    moved = dedent("\n".join(rows)).split("\n")
    edges = "".join(row[:1] or " " for row in moved), moved[0].ljust(max(map(len, moved)))
    is_walled = len(rows) > 2 and all(edge.count(" ") <= min(4, len(edge) // 3) for edge in edges)
    has_floor = len(set("".join(moved)) - set(MARKS)) > 1 and not any(" " in row for row in moved)
    return moved if is_walled or has_floor else rows


def _width(rows: list[str], size: tuple[int, int] | None) -> int:
    """A header may give the height or the width first. Two numbers that are neither mean something else."""
    width = max(map(len, rows))
    if not size:
        return width
    height, cols = size if size[0] == len(rows) or size[1] == width else size[::-1]
    if height != len(rows) and cols == width:
        raise faults.wrong_height(len(rows), height)
    if max(size) > MAX_SIDE:
        check_size(*size)
    return max(cols, width) if height == len(rows) else width


def _ends_in_mid_row(rows: list[str]) -> bool:
    *above, last = map(len, rows)
    return len(above) > 1 and last < min(above) == max(above)


def _may_be_ragged(rows: list[str]) -> bool:
    """Editors trim spaces. But a lone row that is one short, in a walled maze, has lost a square."""
    symbols, width = set("".join(rows)) - set(MARKS), max(map(len, rows))
    is_walled = len(rows) > 3 and len({row[-1:] for row in rows} - set(MARKS)) == 1 and " " not in rows[0][:1]
    has_lost_one = is_walled and sum(map(len, rows)) == len(rows) * width - 1
    return (" " in symbols or symbols <= _WALLS_ON_SPACES) and not has_lost_one
