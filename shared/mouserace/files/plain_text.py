"""A character to a square: our own format, and the many like it that other people write."""

import re
from collections.abc import Sequence

from mouserace.files import faults
from mouserace.files.contents import Contents
from mouserace.files.legend import Legend
from mouserace.mazes.maze import Maze, check_size
from mouserace.problem import Problem, translatable

_LEGEND = Legend(wall=b"#", floor=b". ", start=b"SsAa", granary=b"GgEeBb")
_ROUTE = ord("*")

_SYMBOLS = "#. SsAaGgEeBb"
_STRAY = re.compile(f"[^{_SYMBOLS}]")
_WORD = re.compile(r"[A-Za-z]{3}|(?:[^\W\0-\x7f]|\ufffd){2}")
_SIZE = re.compile(r"\s*([0-9]{1,30})\s+([0-9]{1,30})")
_BINARY = re.compile(r"[\0-\x08]")
_MAX_TITLE_LINES = 100


def recognises(contents: Contents) -> bool:
    return not contents.opening(_BINARY)


def read(contents: Contents) -> Maze:
    below_title, size = _skip_title(contents)
    span = contents.filled_lines(below_title)
    if size:
        check_size(*size)
        if len(span) < size[0] == len(contents.lines) - below_title:
            span = range(below_title, len(contents.lines))  # The blank lines are rows of floor.
        if len(span) != size[0]:
            raise faults.wrong_height(len(span), size[0])
    if not span:
        raise Problem(translatable("The file holds no maze: it has no rows of # for wall and . for floor."))

    rows = contents.lines[span.start : span.stop]
    cols = size[1] if size else max(map(len, rows))
    for line, row in enumerate(rows, span.start):
        if stray := _STRAY.search(row):
            raise faults.stray_character(stray[0], line, stray.start())
        if len(row) > cols:
            raise faults.wrong_width(line, len(row), cols)
    check_size(len(rows), cols)
    if not size and "" in rows and not _blank_lines_are_floor(rows):
        raise Problem(
            translatable("Line {line} is empty, inside the maze. Remove it, or fill it with . for floor."),
            line=span.start + rows.index("") + 1,
        )
    if _stops_in_mid_row(contents.text, rows, cols):
        raise faults.cut_short()
    return _maze(rows, cols, span.start)


def write(maze: Maze, route: Sequence[int] = ()) -> bytes:
    """The route is left out, so that other programs can read the file."""
    return _as_lines(_LEGEND.symbols(maze), maze.cols)


def show_route(maze: Maze, route: Sequence[int]) -> bytes:
    """The maze with stars between the ends of the route, for people rather than for reading back."""
    symbols = _LEGEND.symbols(maze)
    for square in route[1:-1]:
        symbols[square] = _ROUTE
    return _as_lines(symbols, maze.cols)


def _as_lines(symbols: bytearray, cols: int) -> bytes:
    return b"".join(symbols[left : left + cols] + b"\n" for left in range(0, len(symbols), cols))


def _skip_title(contents: Contents) -> tuple[int, tuple[int, int] | None]:
    """The index of the first line under any title and header, and the size that the header gives."""
    span = contents.filled_lines(0)
    below_title, size = 0, None
    for index in span[:_MAX_TITLE_LINES]:
        line = contents.lines[index]
        if not line:
            continue
        if header := _SIZE.fullmatch(line):
            size = int(header[1]), int(header[2])
        elif not _is_title(line, len(contents.lines[span[-1]])):
            break
        below_title = index + 1
    return below_title, size


def _is_title(line: str, maze_width: int) -> bool:
    """A first row with a slip in it must not pass for a title, or the maze would lose a row unnoticed."""
    strays = len(line) - sum(map(line.count, _SYMBOLS))
    squares = line.count("#") + line.count(".")
    if not strays or not squares:
        return strays > 0
    signs_of_a_title = (strays > squares, len(line) != maze_width, bool(_WORD.search(line)))
    return sum(signs_of_a_title) >= 2


def _blank_lines_are_floor(rows: list[str]) -> bool:
    """Only if spaces mean floor and the sides are open: an editor may then have trimmed a row to nothing."""
    dotted = any("." in row for row in rows)
    walled = all(row.startswith("#") for row in rows if row)
    double_spaced = len(rows) > 3 and not any(rows[1::2])
    return not (dotted or walled or double_spaced)


def _stops_in_mid_row(text: str, rows: list[str], cols: int) -> bool:
    """Short rows are padded, unless the only one is where the file breaks off."""
    *above, last = rows
    return len(last) < cols and len(above) > 1 and text.endswith(last) and all(len(r) == cols for r in above)


def _maze(rows: list[str], cols: int, first_line: int) -> Maze:
    symbols = "".join(row.ljust(cols) for row in rows).encode()
    starts = _LEGEND.starts(symbols)
    if len(starts) > 1:
        raise faults.two_starts(*(divmod(first_line * cols + start, cols) for start in starts))
    if not starts:
        raise Problem(translatable("The maze has no start. Mark one square with S."))
    granaries = _LEGEND.granaries(symbols)
    if not granaries:
        raise Problem(translatable("The maze has no granary. Mark one square with G."))
    return Maze.from_squares(len(rows), cols, _LEGEND.squares(symbols), starts[0], granaries)
