import io
import random
import struct
import zlib

import pytest
from PIL import Image, ImageOps

from mouserace.files import png
from mouserace.files.formats import parse_maze
from mouserace.files.png_inks import COLOURS, PALETTE, Ink
from mouserace.mazes.maze import FLOOR, Maze
from mouserace.problem import Problem
from tests.shared.files.samples import OPENINGS, SMALL, as_picture, grid, png_bytes

ROUTE = [0, 1, 6, 11, 12, 13, 14]


def ours(maze=SMALL, route=ROUTE):
    return Image.open(io.BytesIO(png.write(maze, route)))


def enlarged(picture, factor, resampling=Image.Resampling.NEAREST):
    return picture.resize((int(picture.width * factor), int(picture.height * factor)), resampling)


def colours(picture):
    return {colour for _, colour in picture.convert("RGB").getcolors()}


@pytest.mark.parametrize("factor", [1, 2, 5])
@pytest.mark.parametrize("mode", ["1", "L", "P", "LA", "RGB", "RGBA"])
def test_a_black_and_white_picture_is_read_by_its_openings(mode, factor):
    assert parse_maze(png_bytes(enlarged(as_picture(OPENINGS), factor).convert(mode))) == OPENINGS


@pytest.mark.parametrize("resampling", ["BILINEAR", "BICUBIC", "LANCZOS"])
@pytest.mark.parametrize("factor", [2, 3, 10])
def test_a_smoothly_enlarged_picture_is_read_too(factor, resampling):
    picture = enlarged(as_picture(OPENINGS), factor, Image.Resampling[resampling])
    assert parse_maze(png_bytes(picture)) == OPENINGS


def test_transparent_is_floor():
    picture = Image.new("RGBA", (OPENINGS.cols, OPENINGS.rows))
    picture.putalpha(ImageOps.invert(as_picture(OPENINGS)))
    assert parse_maze(png_bytes(picture)) == OPENINGS


def test_sixteen_bit_grey_keeps_its_dark_walls():
    shades = b"".join(struct.pack("<H", 65000 if floor else 900) for floor in OPENINGS.squares())
    assert parse_maze(png_bytes(Image.frombytes("I;16", (7, 5), shades))) == OPENINGS


@pytest.mark.parametrize("factor", [1, 2, 3])
@pytest.mark.parametrize("mode", ["P", "RGB", "RGBA"])
def test_our_picture_survives_enlarging_and_saving_again(mode, factor):
    assert parse_maze(png_bytes(enlarged(ours(), factor).convert(mode))) == SMALL


def test_the_mouse_and_the_barn_are_found_at_every_scale():
    sides = [*range(31, 110), *range(110, 270, 7), 300, 400, 500, 2048]
    for cols in sides:
        maze = Maze.filled(1, cols, FLOOR, 1, (4, cols - 1))
        assert parse_maze(png.write(maze, range(1, 5))) == maze


@pytest.mark.parametrize("cols", [5, 900])
def test_the_route_is_drawn_only_when_given(cols):
    maze = Maze.filled(1, cols, FLOOR, 0, (4,))
    assert colours(ours(maze, range(5))) - colours(ours(maze, ())) == {COLOURS[Ink.ROUTE]}


@pytest.mark.parametrize("cols", [5, 900])
def test_a_route_through_a_wall_does_not_open_it(cols):
    maze = grid("S.#.G".ljust(cols, "."))
    assert parse_maze(png.write(maze, range(5))) == maze


def test_a_picture_asks_to_be_printed_on_one_page():
    picture = ours(Maze.filled(10, 900, FLOOR, 0, (4,)), ())
    assert picture.width / picture.info["dpi"][0] == pytest.approx(7, abs=0.01)


@pytest.mark.parametrize(
    ("picture", "cause"),
    [
        (Image.frombytes("RGB", (60, 60), random.Random(1).randbytes(10800)), "photograph"),
        (Image.frombytes("L", (60, 60), random.Random(1).randbytes(3600)), "exactly one opening"),
        (Image.new("RGB", (9, 9), "red"), "coloured drawing"),
        (Image.new("1", (9, 9), 0), "exactly one opening"),
        (Image.new("1", (9, 9), 1), "exactly one opening"),
        (as_picture(grid("#S#.#", "#...#", "###G#")), "exactly one opening"),
        (as_picture(grid("#S.##", "#...#", "###G#")), "not a grid"),
        (as_picture(grid("##S.##", "#....#", "#.##.#", "##G.##")), "not a grid"),
        (enlarged(as_picture(OPENINGS), 2.5), "not a grid"),
        (as_picture(grid("#S#", *["#.#"] * 2046, "#G#")).resize((3, 2049)), "1 to 2048 squares a side"),
        (enlarged(ours().convert("RGB"), 2, Image.Resampling.BICUBIC), "smoothed, cropped or drawn on"),
        (ours().crop((0, 0, 6 * 48, 5 * 48)), "smoothed, cropped or drawn on"),
        (ours().resize((14 * 48, 5 * 48)), "smoothed, cropped or drawn on"),
    ],
)
def test_a_doubtful_picture_is_refused_with_the_cause(picture, cause):
    with pytest.raises(Problem, match=cause):
        parse_maze(png_bytes(picture))


def test_a_file_cut_anywhere_before_its_closing_checksum_is_refused():
    data = png_bytes(as_picture(OPENINGS))
    for length in range(4, len(data) - 4):
        with pytest.raises(Problem, match="damaged or cut short"):
            parse_maze(data[:length])


def chunk(kind, body):
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))


def test_a_header_that_claims_a_vast_picture_is_refused_before_decoding():
    data = png_bytes(as_picture(OPENINGS))
    header = chunk(b"IHDR", struct.pack(">II", 10**9, 10**9) + data[24:29])
    with pytest.raises(Problem, match="too large to open: 1000000000 × 1000000000"):
        parse_maze(data[:8] + header + data[33:])


def test_a_comment_that_unpacks_to_megabytes_is_refused():
    data = png_bytes(as_picture(OPENINGS))
    comment = chunk(b"zTXt", b"Comment\0\0" + zlib.compress(bytes(5 << 20)))
    with pytest.raises(Problem, match="damaged"):
        parse_maze(data[:33] + comment + data[33:])


def test_a_palette_picture_with_no_palette_is_refused():
    data = png.write(SMALL)
    with pytest.raises(Problem, match="damaged"):
        parse_maze(data.replace(chunk(b"PLTE", PALETTE), b""))
