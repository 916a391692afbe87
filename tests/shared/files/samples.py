"""Small files of every format, and the means to write any maze as other programs would."""

import base64
import io
import re
import struct
import zlib

from hypothesis import strategies as st
from PIL import Image

from mouserace.files import own_text
from mouserace.files.formats import parse_maze
from mouserace.mazes.maze import FLOOR, Maze
from mouserace.mazes.pieces import PIECES


def grid(*rows):
    """A maze from rows of `#.SG`, made without the readers under test."""
    symbols = "".join(rows)
    granaries = [square for square, symbol in enumerate(symbols) if symbol == "G"]
    squares = bytes(symbol != "#" for symbol in symbols)
    return Maze.from_squares(len(rows), len(rows[0]), squares, symbols.index("S"), granaries)


def as_movingai(maze):
    terrain = own_text.write(maze).decode().translate(str.maketrans("#SG", "@.."))
    return f"type octile\nheight {maze.rows}\nwidth {maze.cols}\nmap\n{terrain}"


def as_drawing(maze):
    """Like `as_numbers` and `as_maz`, for a maze with posts at even rows and columns."""
    pieces = (
        ({"#": "o", ".": "o"}, {"#": "---", ".": "   "}),
        ({"#": "|", ".": " "}, {"S": " S ", "G": " G "}),
    )
    return "".join(
        "".join(pieces[row % 2][col % 2].get(symbol, "   ") for col, symbol in enumerate(line)) + "\n"
        for row, line in enumerate(own_text.write(maze).decode().splitlines())
    )


def _cells(maze):
    squares, cols = maze.squares(), maze.cols
    for x in range(cols // 2):
        for y in range(maze.rows // 2):
            cell = (maze.rows - 2 - 2 * y) * cols + 2 * x + 1
            yield x, y, [1 - squares[cell + side] for side in (-cols, 1, cols, -1)]


def as_numbers(maze):
    return "".join("{} {} {} {} {} {}\n".format(x, y, *walls) for x, y, walls in _cells(maze))


def as_maz(maze):
    return bytes(sum(wall << bit for bit, wall in enumerate(walls)) for _, _, walls in _cells(maze))


def as_picture(maze):
    picture = Image.frombytes("L", (maze.cols, maze.rows), maze.squares())
    return picture.point(lambda floor: 255 * bool(floor))


def png_bytes(picture, **options):
    file = io.BytesIO()
    picture.save(file, "PNG", compress_level=1, **options)
    return file.getvalue()


def dat_bytes(*numbers):
    return struct.pack(f">{len(numbers)}i", *numbers)


SMALL = grid("S.#..", "#.#.#", "#...G")
OPENINGS = grid("#S#####", "#.#...#", "#.#.#.#", "#...#.#", "#####G#")
CELLS = grid("#######", "#.....#", "#.###.#", "#.#G..#", "#.#####", "#S....#", "#######")

DRAWING = """\
o---o---o---o
|           |
o   o---o   o
|   | G     |
o   o---o---o
| S         |
o---o---o---o
"""

NUMBERS = """\
0 0 0 0 1 1
0 1 0 1 0 1
0 2 1 0 0 1
1 0 1 0 1 0
1 1 1 0 1 1
1 2 1 0 1 0
2 0 1 1 1 0
2 1 0 1 1 0
2 2 1 1 0 0
"""


def contest():
    """16 × 16 cells, with one inner wall to show which way round they are."""
    rows = ["#" * 33, *["#" + "." * 31 + "#", "#." * 16 + "#"] * 16]
    rows[-1] = "#" * 33
    rows[31] = "#S#" + rows[31][3:]
    rows[15] = rows[17] = "#" + "G.G".center(31, ".") + "#"
    return grid(*rows)


TEXTS = {
    "ours": ("S.#..\n#.#.#\n#...G\n", SMALL),
    "spaces": ("A #  \n# # #\n#   B\n", SMALL),
    "header": ("3  5\ns #  \n# # #\n#   g\n", SMALL),
    "movingai": ("type octile\nheight 3\nwidth 5\nmap\n..@..\nT.@.@\n@.GS.\n", SMALL),
    "drawing": (DRAWING, CELLS),
    "numbers": (as_numbers(contest()), contest()),
    "spaced": ("S . # . .\n# . # . #\n# . . . G\n", SMALL),
    "csv": ("1,0,1,1,1,1,1\n1,0,1,0,0,0,1\n1,0,1,0,1,0,1\n1,0,0,0,1,0,1\n1,1,1,1,1,0,1\n", OPENINGS),
    "python": ("maze = [\n    'S.#..',\n    '#.#.#',\n    '#...G',\n]\n", SMALL),
}


def pages_of(pdf):
    """The text on each page of a worksheet."""
    streams = (
        zlib.decompress(base64.a85decode(found)) for found in re.findall(rb"\nstream\n(.*?)~>", pdf, re.S)
    )
    return [[text.decode() for text in re.findall(rb"\((.*?)\) Tj", page)] for page in streams]


EVERY_PIECE = parse_maze(
    b"""mouserace 2
S.a.A.b.B.c.C
############.
1.>.v.^.~~~..
#############
1.2#2.3#3.4.<
###########.#
456789*@#*..#
.56789......G
"""
)


@st.composite
def mazes_with_pieces(draw):
    """Any that a Maze allows, which may have no piece or a lone burrow."""
    rows, cols = draw(st.integers(1, 6)), draw(st.integers(2, 6))
    area = rows * cols
    start, granary, *others = draw(st.permutations(range(area)))
    signs = draw(st.permutations("#" * 8 + "." * 8 + "".join(PIECES) * 2))
    held = dict(zip(others, signs, strict=False))
    return Maze.filled(rows, cols, FLOOR, start, (granary,)).painted(
        wall=[square for square, sign in held.items() if sign == "#"],
        pieces=[(square, sign) for square, sign in held.items() if sign not in "#."],
    )
