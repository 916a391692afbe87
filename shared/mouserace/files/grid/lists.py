"""A maze as a list of rows, in JSON or as a program would spell it."""

import json
import re
from collections.abc import Iterator
from typing import Any

from mouserace.files.contents import Contents
from mouserace.files.grid.rows import grid_of_text
from mouserace.files.grid.tokens import Grid, Spellings, check_widths
from mouserace.mazes.maze import MAX_SIDE, check_size
from mouserace.problem import Problem, translatable

_COMMENT = r"(?:#|//)[^\n]*+"
_OBJECT = re.compile(r'\A[\s\[]*+\{\s*+"[^"\n]*+"\s*+:')
_ROW = r"""[\[({]\s*+(?:(?:[^][(){},]{1,30},){2}|[-0-9. ]{5})|["'][^"'\n]{3,}+["']\s*+,"""
"""The beginning of one. A pair, such as a place or a direction, is too short."""
_NESTED = re.compile(rf"[\[({{]\s*+(?:{_COMMENT}\s*+)*+(?:{_ROW})|\A\s*+\[\s*+[\[{{]")
_ONE_TO_A_LINE = re.compile(r"^[ \t]*+\[.{3,}\],?[ \t]*+\n\s*+\[", re.MULTILINE)
_STRING_OR_COMMENT = re.compile(rf"""("[^"\n]*+"|'[^'\n]*+')|{_COMMENT}""")
_RESPELLINGS = (
    (r",(?=\s*+\])", ""),
    (r"(?<=[0-9])\.(?![0-9])", ""),
    (r"(?<=[\]0-9])\s++(?=[-\[0-9])", ","),
)
"""A comma after the last item, and the bare points and missing commas of a printed array."""
_TO_JSON = str.maketrans("'(){}", '"[][]')
_MAZE_KEYS = ("maze", "grid", "map", "layout")


def is_list(contents: Contents) -> bool:
    return any(map(contents.opening, (_OBJECT, _NESTED, _ONE_TO_A_LINE)))


def grid_of_list(contents: Contents) -> Grid:
    if contents.text.count(",") > 2 * MAX_SIDE**2:
        raise Problem(
            translatable("The list is too long: a maze has at most {most} squares a side."), most=MAX_SIDE
        )
    try:
        tables = list(_tables(_parse(contents)))
    except json.JSONDecodeError as error:
        if error.pos >= len(error.doc.rstrip()):
            raise Problem(translatable("The list of rows has no closing bracket.")) from error
        raise Problem(
            translatable("The list of rows has a mistake in line {line}."), line=error.lineno
        ) from error
    except RecursionError, ValueError:
        tables = []
    table = _the_maze(tables)
    check_size(len(table), 1 if isinstance(table[0], str) else max(map(len, table)))
    if isinstance(table[0], str):
        return grid_of_text(Contents("\n".join([*table, ""]).encode(errors="replace")))._replace(lines=())
    spellings = Spellings()
    rows = spellings.spell(table)
    check_widths(rows)
    return Grid(rows, spellings.names)


def _parse(contents: Contents) -> Any:
    """Whatever follows the list, such as the rest of a program, is left unread."""
    text, decoder = contents.text, json.JSONDecoder()
    if contents.opening(_OBJECT):
        return decoder.raw_decode(text, len(text) - len(text.lstrip()))[0]
    nested = contents.opening(_NESTED)
    opening = nested or contents.opening(_ONE_TO_A_LINE)
    assert opening, "only a recognised file is read"
    source = text[opening.start() :] if nested else f"[{text[opening.start() : text.rindex(']') + 1]}]"
    if re.search(r"""(?<!["'])(?:#|//)""", source):
        source = _STRING_OR_COMMENT.sub(r"\1", source)
    source = source.translate(_TO_JSON).replace("True", "true").replace("False", "false")
    source = "\n" * contents.line_at(opening.start()) + source  # so that an error names the right line
    try:
        return decoder.raw_decode(source, source.index("["))[0]
    except json.JSONDecodeError:
        for pattern, replacement in _RESPELLINGS:
            source = re.sub(pattern, replacement, source)
        return decoder.raw_decode(source, source.index("["))[0]


def _tables(value: Any, key: str = "") -> Iterator[tuple[str, list[Any]]]:
    """Every list of strings or of flat lists, with the key that it is under."""
    if isinstance(value, dict):
        for name, inner in value.items():
            yield from _tables(inner, name.lower())
    elif isinstance(value, list) and value:
        kinds = set(map(type, value))
        is_flat = kinds == {list} and all({list, dict}.isdisjoint(map(type, row)) for row in value)
        if is_flat or kinds == {str}:
            yield key, value
        elif kinds & {list, dict}:
            for inner in value:
                yield from _tables(inner, key)


def _the_maze(tables: list[tuple[str, list[Any]]]) -> list[Any]:
    """Lists of pairs are routes or places."""
    tables = [(key, table) for key, table in tables if len(tables) == 1 or max(map(len, table)) > 2]
    found = [table for key, table in tables if key in _MAZE_KEYS] or [table for _, table in tables]
    if not found:
        raise Problem(translatable("The file holds no list of rows with one value to a square."))
    if len(found) > 1:
        raise Problem(
            translatable("The file holds {count} grids. Keep one maze to a file."), count=len(found)
        )
    return found[0]
