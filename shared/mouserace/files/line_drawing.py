"""Mazes with thin walls, drawn in text with underscores and bars, or with box lines."""

import re
import unicodedata
from collections.abc import Collection
from itertools import groupby, pairwise
from math import gcd

from mouserace.files.contents import OPENING_CHARACTERS, Contents
from mouserace.files.grid.marks import with_marks
from mouserace.files.micromouse import check_last_walls, size_in_squares
from mouserace.files.reading import Reading
from mouserace.mazes.maze import FLOOR, MAX_SIDE, WALL, check_size
from mouserace.problem import Problem, translatable

_BOXES = {chr(code): set(unicodedata.name(chr(code)).split()) for code in range(ord("─"), ord("╿") + 1)}
_UP, _DOWN, _LEFT, _RIGHT = (
    {plain, "+"} | {box for box, words in _BOXES.items() if words & {way, axis}}
    for plain, axis, ways in (("|", "VERTICAL", ("UP", "DOWN")), ("-", "HORIZONTAL", ("LEFT", "RIGHT")))
    for way in ways
)
"""The characters that have an arm that way."""
_UPRIGHT, _LEVEL = _UP | _DOWN, _LEFT | _RIGHT | {"_"}
_DRAWN = re.compile(r"(?!.*(?:[^\W_]{3}|[#█=]))[^─-╿_|]*+[─-╿_|]")
"""A line with a stroke in it, and with no word or other kind of wall."""
_WIDEST_CELL = 8
_TO_SQUARES = bytes(WALL if symbol == ord("#") else FLOOR for symbol in range(256))


def recognises(contents: Contents) -> bool:
    """Not if the strokes only frame a title or stand for floor."""
    lines = contents.text[:OPENING_CHARACTERS].split("\n")
    drawn = list(filter(_DRAWN.match, lines))
    symbols = set("".join(drawn))
    has_walls = {"_", "|"} <= symbols or not symbols.isdisjoint(_BOXES)
    return has_walls and len(drawn) > 1 and 3 * len(drawn) > len(list(filter(str.strip, lines)))


def read(contents: Contents) -> Reading:
    runs = groupby(enumerate(contents.lines), lambda line: bool(_DRAWN.match(line[1])))
    drawings = [run for run in (list(run) for is_drawn, run in runs if is_drawn) if len(run) > 1]
    if len(drawings) != 1:
        raise _uneven(drawings[0][-1][0] + 1 if drawings else 0)
    first, lines = drawings[0][0][0], [line for _, line in drawings[0]]
    width = max(map(len, lines))
    if max(len(lines), width) > _WIDEST_CELL * MAX_SIDE // 2:
        check_size(len(lines), width)
    lines = [line.ljust(width) for line in lines]
    has_boxes = not _BOXES.keys().isdisjoint("".join(lines))
    upright, level = _UPRIGHT | (_LEFT ^ _RIGHT), _LEVEL | (_UP ^ _DOWN)
    xs = _posts([x for x, column in enumerate(zip(*lines, strict=True)) if not upright.isdisjoint(column)])
    ys = _posts([y for y, line in enumerate(lines) if not level.isdisjoint(line)])
    rows, cols = size_in_squares(len(xs) - 1, len(ys) - 1)
    # Posts that are side by side leave no room for a space. So with spaces, this is a freehand sketch.
    is_freehand = xs.step == 1 and "".join(map(str.strip, lines)).count(" ") > len(xs) * len(ys) / 10
    if min(rows, cols) < 3 or is_freehand or (ys[0], ys[-1]) != (0, len(lines) - 1):
        raise _uneven(first)
    squares = []
    for above, y in pairwise([0, *ys]):
        if y:
            squares.append(_cells(lines[above : y + 1], xs, has_boxes=has_boxes))
        squares.append(_level_walls(lines[y], xs, has_boxes=has_boxes))
        if "?" in "".join(squares[-2:]) or (not has_boxes and "|" in lines[0]):
            raise _uneven(first + y)
    grid = "".join(squares)
    walls = Reading(rows, cols, grid.encode("ascii", "replace").translate(_TO_SQUARES))
    check_last_walls(walls)
    return with_marks(walls, grid, set(grid) - set("# "))


def _posts(places: list[int]) -> range:
    """The widest even spacing that has all of these."""
    step = gcd(*(place - places[0] for place in places))
    return range(places[0], places[-1] + 1, step) if step else range(1)


def _level_walls(line: str, xs: range, *, has_boxes: bool) -> str:
    """Underscores share their line with the cells above them, and so give way to those cells' marks."""
    between = [line[x + 1 : x + xs.step] for x in xs[:-1]]
    if not has_boxes:
        between = [re.sub("[^ ]", "_", each) if "_" in each else " " for each in between]
    elif xs.step == 1:
        between = [" _"[line[x] in _RIGHT and line[x + 1] in _LEFT] for x in xs[:-1]]
    return "#".join(["", *(_square(each, _LEVEL) for each in between), ""])


def _cells(lines: list[str], xs: range, *, has_boxes: bool) -> str:
    """The row of squares between the first line and the last."""
    inside = lines[1:-1] if has_boxes else [line.replace("_", " ") for line in lines[1:]]
    squares = [""] * (2 * len(xs) - 1)
    squares[1::2] = (_square("".join(line[x + 1 : x + xs.step] for line in inside), "#") for x in xs[:-1])
    if inside:
        squares[::2] = (_square("".join(line[x] for line in inside).strip("."), _UPRIGHT) for x in xs)
    else:
        squares[::2] = (" #"[lines[0][x] in _DOWN and lines[1][x] in _UP] for x in xs)
    return "".join(squares)


def _square(text: str, walls: Collection[str]) -> str:
    """A mark, or a wall, or floor. Or a question mark, for half a wall."""
    if marks := [symbol for symbol in text if symbol not in walls and not symbol.isspace()]:
        return marks[0]
    return " " if not text.strip() else "?" if " " in text else "#"


def _uneven(line: int) -> Problem:
    return Problem(
        translatable("From line {line} on, the walls are not those of one whole maze on an even grid."),
        line=line + 1,
    )
