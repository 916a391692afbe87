"""Mazes with thin walls, drawn in text. Lines of posts take turns with lines of cells:

o---o---o
| S | G |
o   o   o
|       |
o---o---o
"""

import re
from itertools import islice, takewhile

from mouserace.files import faults
from mouserace.files.contents import Contents
from mouserace.files.grid.marks import MARKS, with_marks
from mouserace.files.micromouse import size_in_squares, with_contest_ends
from mouserace.files.reading import Reading
from mouserace.mazes.maze import FLOOR, WALL
from mouserace.problem import Problem, translatable

_POSTS = "oO+"
_TOP = re.compile(
    rf"^(?P<indent>[ \t]*+)(?=.*-)[{_POSTS}](?P<wall>[^{_POSTS}\n]{{1,7}})[{_POSTS}].*", re.MULTILINE
)
_TO_SQUARES = bytes(WALL if symbol in b"+-|" else FLOOR for symbol in range(256))


def recognises(contents: Contents) -> bool:
    """Only if the posts are evenly spaced. Any other drawing is a grid with a character to a square."""
    top = contents.opening(_TOP)
    if not top:
        return False
    line, drawn, pitch = contents.line_at(top.start()), top[0].strip(), len(top["wall"]) + 1
    above, below, next_posts = (
        "".join(contents.lines[max(0, index) : index + 1]).lstrip()
        for index in (line - 1, line + 1, line + 2)
    )
    is_even = not drawn[::pitch].strip(_POSTS) and (len(drawn) % pitch == 1 or not below)
    return is_even and "|" not in above[:1] + next_posts[:1] and ("|" in below or not next_posts)


def read(contents: Contents) -> Reading:
    top = contents.opening(_TOP)
    assert top, "only a recognised file is read"
    indent, pitch, width = len(top["indent"]), len(top["wall"]) + 1, len(top[0].strip())
    span = _drawn_lines(contents, contents.line_at(top.start()))
    rows, cols = size_in_squares((width - 1) // pitch, len(span) // 2)
    patterns = _line_patterns(pitch)

    symbols = []
    for row, line in enumerate(span):
        # Only a line of cells can end in spaces, and so lose them.
        text = contents.lines[line][indent:].ljust(width if row % 2 else 0)
        if len(text) != width:
            raise faults.wrong_width(line, indent + len(text), indent + width)
        sound = patterns[row % 2].match(text)
        if (sound_end := sound.end() if sound else 0) < width:
            raise faults.stray_character(text[sound_end], line, indent + sound_end)
        symbols.append(_one_to_a_square(text, pitch, is_posts=row % 2 == 0))
    if len(span) != rows or rows == 1:
        raise faults.cut_short()
    grid = "".join(symbols)
    walls = Reading(rows, cols, grid.encode("ascii", "replace").translate(_TO_SQUARES))
    return with_contest_ends(with_marks(walls, grid, set(grid) - set("+-| ")))


def _drawn_lines(contents: Contents, first: int) -> range:
    """Down to the last line of posts, which leaves out any notes under the drawing."""
    lines, below = contents.lines, contents.filled_lines(first)
    drawn = takewhile(lines.__getitem__, below)
    posts = list(takewhile(lambda line: lines[line].lstrip()[0] in _POSTS, islice(drawn, 0, None, 2)))
    for line in range(posts[-1] + 1, below.stop):
        if lines[line].lstrip().startswith(("|", "+-", "o-", "+ ")):
            if line == below[-1] == posts[-1] + 1:
                raise faults.cut_short()
            raise Problem(
                translatable("The drawing breaks off at line {line}, and more of it or another follows."),
                line=posts[-1] + 2,
            )
    return range(first, posts[-1] + 1)


def _line_patterns(pitch: int) -> list[re.Pattern[str]]:
    """For a line of posts and for a line of cells. A match ends just before the first fault."""
    inside = pitch - 1
    wall_or_gap = f"(?:-{{{inside}}}|[ {MARKS}]{{{inside}}}|(?=-*[{MARKS}])[-{MARKS}]{{{inside}}})"
    return [
        re.compile(f"(?:{divider}{between})*+{divider}?")
        for divider, between in ((f"[{_POSTS}]", wall_or_gap), (f"[| {MARKS}]", f"[^-+|#]{{{inside}}}"))
    ]


def _one_to_a_square(text: str, pitch: int, *, is_posts: bool) -> str:
    """Whatever is written between two posts stands for that square, wherever in it it is."""
    symbols = ["+"] * (2 * (len(text) // pitch) + 1)
    between = (text[left : left + pitch - 1] for left in range(1, len(text), pitch))
    symbols[1::2] = [(each.strip("- ") or each)[0] for each in between]
    if not is_posts:
        symbols[::2] = text[::pitch]
    return "".join(symbols)
