"""The Moving AI benchmark maps: a header with the size, then a character of terrain to a square."""

import re

from mouserace.files import faults
from mouserace.files.contents import Contents
from mouserace.files.reading import Reading
from mouserace.mazes.depths import NO_ROUTE, DepthMap
from mouserace.mazes.maze import FLOOR, WALL, Maze, check_size
from mouserace.problem import Problem, translatable

_HEIGHT, _WIDTH, _MAP = (
    re.compile(rf"^[ \t]*{line}[ \t]*$", re.MULTILINE | re.IGNORECASE)
    for line in (r"height[ \t]+(-?[0-9]{1,30})", r"width[ \t]+(-?[0-9]{1,30})", "map")
)
_TO_SQUARES = bytes(FLOOR if terrain in b".GS" else WALL for terrain in range(256))


def recognises(contents: Contents) -> bool:
    return bool(contents.opening(_HEIGHT) and contents.opening(_WIDTH))


def read(contents: Contents) -> Reading:
    height, width = contents.opening(_HEIGHT), contents.opening(_WIDTH)
    header_end = height and width and _MAP.search(contents.text, max(height.end(), width.end()))
    if not (height and width and header_end):
        raise Problem(translatable("The header gives a height and a width, but no line “map” follows it."))
    rows, cols = int(height[1]), int(width[1])
    check_size(rows, cols)
    span = contents.filled_lines(contents.line_at(header_end.start()) + 1)
    if len(span) != rows:
        raise faults.wrong_height(len(span), rows)
    for line in span:
        if len(contents.lines[line]) != cols:
            raise faults.wrong_width(line, len(contents.lines[line]), cols)
    terrain = "".join(contents.lines[span.start : span.stop]).encode("ascii", "replace")
    return _from_first_to_last(rows, cols, terrain.translate(_TO_SQUARES))


def _from_first_to_last(rows: int, cols: int, squares: bytes) -> Reading:
    """A map marks neither end, so race from its first floor square to the last that can be reached."""
    first, last = squares.find(FLOOR), squares.rfind(FLOOR)
    if first != last:
        # Depths count from the granary, so standing one on the start shows what the start can reach.
        depths = DepthMap(Maze.from_squares(rows, cols, squares, last, [first]))
        while depths.steps_from(last) == NO_ROUTE:
            last = squares.rfind(FLOOR, 0, last)
    if first == last:
        raise Problem(
            translatable("The map has no room for a race: no floor adjoins its first floor square.")
        )
    return Reading(rows, cols, squares, (first,), (last,))
