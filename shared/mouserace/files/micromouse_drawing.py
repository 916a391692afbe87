"""Micromouse mazes drawn in text. Lines of posts take turns with lines of cells:

o---o---o
| S | G |
o   o   o
|       |
o---o---o
"""

import re
from itertools import islice

from mouserace.files import faults
from mouserace.files.contents import Contents
from mouserace.files.legend import Legend
from mouserace.files.micromouse import contest_maze, size_in_squares
from mouserace.mazes.maze import Maze
from mouserace.problem import Problem, translatable

_TOP = re.compile(r"^(?P<indent> *+)(?=.*-)[oO+](?P<wall>-{1,7}| {1,7})[oO+]", re.MULTILINE)
_LEGEND = Legend(wall=b"oO+-|", floor=b" ", start=b"Ss", granary=b"Gg")
_START = re.compile("[Ss]")


def recognises(contents: Contents) -> bool:
    return bool(contents.opening(_TOP))


def read(contents: Contents) -> Maze:
    top = contents.opening(_TOP)
    assert top, "only a recognised file is read"
    span = contents.filled_lines(contents.line_at(top.start()))
    if span.start and contents.lines[span.start - 1].lstrip().startswith("|"):
        raise Problem(translatable("The top wall, above line {line}, is missing or broken."), line=span.start)
    indent, pitch = len(top["indent"]), len(top["wall"]) + 1
    width = len(contents.lines[span.start])
    rows, cols = size_in_squares((width - indent - 1) // pitch, len(span) // 2)
    patterns = _line_patterns(indent, pitch)

    symbols = bytearray()
    for row, line in enumerate(span):
        # Only a line of cells can end in spaces, and so lose them.
        text = contents.lines[line].ljust(width if row % 2 else 0)
        sound = patterns[row % 2].match(text)
        sound_end = sound.end() if sound else 0
        if sound_end < len(text):
            raise faults.stray_character(text[sound_end], line, sound_end)
        if len(text) != width or (width - indent - 1) % pitch:
            raise faults.wrong_width(line, len(text), indent + cols // 2 * pitch + 1)
        symbols += _one_to_a_square(text[indent:].encode(), pitch)
    if len(span) != rows or rows == 1:
        raise faults.cut_short()

    places = ((line, s.start()) for line in span for s in _START.finditer(contents.lines[line]))
    if len(starts := list(islice(places, 2))) > 1:
        raise faults.two_starts(*starts)
    grid = bytes(symbols)
    return contest_maze(rows, cols, _LEGEND.squares(grid), _LEGEND.starts(grid), _LEGEND.granaries(grid))


def _line_patterns(indent: int, pitch: int) -> list[re.Pattern[str]]:
    """For a line of posts and for a line of cells. A match ends just before the first fault."""
    inside = pitch - 1
    before_mark = inside // 2
    wall = f"-{{{inside}}}| {{{inside}}}", f"-{{1,{inside}}}| {{,{inside}}}"
    cell = (
        f" {{{before_mark}}}[ SsGg] {{{inside - before_mark - 1}}}",
        f" {{{before_mark}}}[ SsGg] {{,{inside - before_mark - 1}}}| {{,{before_mark}}}",
    )
    return [
        re.compile(f" {{{indent}}}(?:{divider}(?:{whole}))*+(?:{divider}(?:{part}))?")
        for divider, (whole, part) in (("[oO+]", wall), ("[| ]", cell))
    ]


def _one_to_a_square(text: bytes, pitch: int) -> bytearray:
    """Posts are `pitch` characters apart, most often 4. The middle character shows a wall, if any."""
    dividers, middles = text[::pitch], text[(pitch + 1) // 2 :: pitch]
    symbols = bytearray(len(dividers) + len(middles))
    symbols[::2], symbols[1::2] = dividers, middles
    return symbols
