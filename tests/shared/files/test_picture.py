import io
import math
import random
import struct
import zlib
from contextlib import suppress

import pytest
from PIL import Image, ImageDraw, ImageOps

from mouserace.files.formats import parse_maze
from mouserace.files.imaging.own_png import COLOURS, PALETTE, Ink
from mouserace.files.picture import write
from mouserace.files.questions import Answers, UnclearEnd, UnclearWall
from mouserace.mazes.depths import DepthMap
from mouserace.mazes.maze import FLOOR, Maze
from mouserace.problem import Problem
from tests.shared.files.samples import OPENINGS, SMALL, as_picture, grid, png_bytes
from tests.shared.files.styles import (
    AWKWARD,
    awkward_picture,
    cropped,
    drawn,
    on_a_page,
    random_picture,
    saved,
    slightly_enlarged,
    walled_maze,
)

ROUTE = [0, 1, 6, 11, 12, 13, 14]
MAZE = walled_maze(random.Random(5), "gaps")


def ours(maze=SMALL, route=ROUTE):
    return Image.open(io.BytesIO(write(maze, route)))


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


@pytest.mark.parametrize("factor", [1.1, 1.25, 1.5, 1.9, 2.2, 2.5, 7.3])
def test_a_picture_enlarged_by_a_fraction_keeps_its_squares(factor):
    assert parse_maze(png_bytes(enlarged(as_picture(MAZE), factor))) == MAZE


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
        assert parse_maze(write(maze, range(1, 5))) == maze


@pytest.mark.parametrize("cols", [5, 900])
def test_the_route_is_drawn_only_when_given(cols):
    maze = Maze.filled(1, cols, FLOOR, 0, (4,))
    assert colours(ours(maze, range(5))) - colours(ours(maze, ())) == {COLOURS[Ink.ROUTE]}


@pytest.mark.parametrize("cols", [5, 900])
def test_a_route_through_a_wall_does_not_open_it(cols):
    maze = grid("S.#.G".ljust(cols, "."))
    assert parse_maze(write(maze, range(5))) == maze


def test_a_picture_asks_to_be_printed_on_one_page():
    picture = ours(Maze.filled(10, 900, FLOOR, 0, (4,)), ())
    assert picture.width / picture.info["dpi"][0] == pytest.approx(7, abs=0.01)


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "GIF", "BMP", "WEBP"])
@pytest.mark.parametrize(("wall", "corridor"), [(1, 9), (2, 14), (8, 8), (12, 6)])
def test_thin_walls_blocks_and_thick_walls_give_the_same_maze(kind, wall, corridor):
    assert parse_maze(saved(ImageOps.expand(drawn(MAZE, wall, corridor), 9, "white"), kind)) == MAZE


def test_a_maze_is_found_in_a_screenshot_light_or_dark():
    page = on_a_page(drawn(MAZE), random.Random(1))
    assert parse_maze(saved(page)) == parse_maze(saved(ImageOps.invert(page))) == MAZE


def test_green_is_the_start_and_red_the_granary_whatever_the_gaps_say():
    maze = parse_maze(saved(drawn(OPENINGS, 14, 14, marks=("red", "green"))))
    assert (maze.start, maze.granaries) == (*OPENINGS.granaries, (OPENINGS.start,))


def test_a_mark_of_another_colour_is_asked_about():
    maze = walled_maze(random.Random(5), "mixed")
    with pytest.raises(UnclearEnd) as raised:
        parse_maze(saved(drawn(maze, marks=["blue"])))
    assert raised.value.reading.doubts == (maze.start, *maze.granaries)


def test_a_camera_s_turn_is_undone():
    turned, tags = drawn(MAZE).rotate(90, expand=True), Image.Exif()
    tags[0x0112] = 6
    assert parse_maze(saved(turned, "JPEG", exif=tags)) == MAZE


# Each of the later seeds was once read as another maze.
@pytest.mark.parametrize(
    "seeds",
    [
        range(20),
        pytest.param(range(20, 250), marks=pytest.mark.long),
        (100274, 456, 528, 968, 1321, 3904, 5680, 7175, 7963, 8925, 11286, 13724, 15896, 24399, 28145),
    ],
    ids=["any", "many", "hard"],
)
def test_a_random_picture_gives_its_own_maze_or_a_refusal(seeds):
    refused = 0
    for seed in seeds:
        maze, data = random_picture(random.Random(seed))
        try:
            assert parse_maze(data) == maze, seed
        except Problem:
            refused += 1
    assert refused <= 12


@pytest.mark.parametrize("draw", AWKWARD)
def test_each_awkward_kind_gives_its_own_maze_or_at_worst_no_maze(draw):
    opened = 0
    for seed in range(10):
        maze, data = awkward_picture(draw, random.Random(seed))
        with suppress(Problem):
            assert parse_maze(data) == maze, seed
            opened += 1
    assert opened >= (3 if draw is slightly_enlarged else 9)  # Half of those are too blurred to read.


OPEN = cropped(MAZE, 1, 1, 1, 1, (0, 0), (-1, -1))


SHEET = cropped(walled_maze(random.Random(5), "marks", most_cells=9), 0, 0, 0, 0, (0, 1), (-1, -2))
GAPS = [(0, 1), (SHEET.rows - 1, SHEET.cols - 2)]


def signed(top, bottom, wall=2):
    """Each gap has words, or an arrow that points down (1) or up (-1)."""
    picture = ImageOps.expand(drawn(SHEET, wall, 24), 70, "white")
    pen = ImageDraw.Draw(picture)
    for sign, x, y in (top, 82 + wall, 56), (bottom, picture.width - 82 - wall, picture.height - 56):
        if isinstance(sign, str):
            pen.text((x, y), sign, "black", anchor="mm", font_size=16)
        else:
            pen.line([(x - 7, y + sign), (x, y + 10 * sign), (x + 7, y + sign)], "blue", 2)
            pen.line((x, y - 10, x, y + 10), "blue", 2)
    return picture


@pytest.mark.parametrize("wall", [2, 24])
@pytest.mark.parametrize("is_sideways", [False, True])
@pytest.mark.parametrize(("top", "bottom"), [(1, 1), (1, ""), (-1, -1), ("", -1), (-1, "")])
def test_arrows_say_which_gap_is_the_start(top, bottom, is_sideways, wall):
    picture, ends = signed(top, bottom, wall), GAPS[:: top or bottom]
    if is_sideways:
        picture, ends = picture.transpose(Image.Transpose.TRANSPOSE), [end[::-1] for end in ends]
    maze = parse_maze(saved(picture))
    assert [maze.position(end) for end in (maze.start, *maze.granaries)] == ends


@pytest.mark.parametrize(
    ("top", "bottom"), [("START", "END"), ("S", "G"), ("A maze that is for all of the family to solve", "")]
)
def test_an_s_or_a_title_at_the_top_leaves_the_start_there(top, bottom):
    assert parse_maze(saved(signed(top, bottom))) == SHEET


@pytest.mark.parametrize(
    ("top", "bottom"), [("FINISH", "START"), ("Stop", "Start"), ("", "S"), ("A", ""), ("OUT", "IN"), (1, -1)]
)
def test_other_signs_at_the_gaps_are_asked_about(top, bottom):
    with pytest.raises(UnclearEnd, match="--start") as raised:
        parse_maze(saved(signed(top, bottom)))
    assert raised.value.reading.doubts == (SHEET.start, *SHEET.granaries)


@pytest.mark.parametrize("margin", [0, 12])
@pytest.mark.parametrize("frame", [1, 2, 3])
def test_a_plot_s_frame_is_not_an_outer_wall(frame, margin):
    maze = cropped(walled_maze(random.Random(frame), "marks", most_cells=6), 1, 1, 1, 1, (0, 0), (-1, -1))
    picture = ImageOps.expand(drawn(maze, 12, 12, marks=("green", "red")), frame, "black")
    assert parse_maze(saved(ImageOps.expand(picture, margin, "white"))) == maze


def test_a_title_is_no_part_of_a_maze_with_no_outer_wall():
    picture = ImageOps.expand(drawn(OPEN, 13, 13, marks=("green", "red")), 39, "white")
    ImageDraw.Draw(picture).text((60, 10), "My maze", "black", font_size=18)
    assert parse_maze(saved(picture)) == OPEN


def repainted(picture, maze, squares, colour):
    for row, col in map(maze.position, squares):
        picture.paste(colour, (12 * col, 12 * row, 12 * col + 12, 12 * row + 12))
    return picture


def test_coloured_blocks_from_end_to_end_are_a_route():
    route = DepthMap(MAZE).route(MAZE.start)
    assert parse_maze(saved(repainted(drawn(MAZE, 12, 12), MAZE, route, "blue"))) == MAZE


def test_other_coloured_blocks_are_asked_about():
    inner = [square for square in range(2 * MAZE.cols + 1, 3 * MAZE.cols - 1) if not MAZE.is_floor(square)]
    data = saved(repainted(drawn(MAZE, 12, 12), MAZE, inner, "orange"))
    with pytest.raises(UnclearWall, match="--wall colour"):
        parse_maze(data)
    assert parse_maze(data, Answers(walls=("colour",))) == MAZE
    ends = map(MAZE.position, (MAZE.start, *MAZE.granaries))
    assert parse_maze(data, Answers(*ends, ("dark",))) == MAZE.painted(floor=inner)


def test_coloured_lines_on_black_are_walls():
    picture = drawn(MAZE, ink="red", paper="black")
    picture.paste(drawn(MAZE, ink="blue", paper="black").crop((0, 0, 82, 82)))
    assert parse_maze(saved(ImageOps.expand(picture, 20))) == MAZE


def with_filled_cells():
    """Its blocks and ends alone would make an open field."""
    maze = walled_maze(random.Random(5), "marks")
    return drawn(maze.painted(wall=[3 * maze.cols + col for col in (3, 5, 7)]), marks=("green", "red"))


def scribbled():
    picture = drawn(MAZE)
    ImageDraw.Draw(picture).line((20, 20, 90, 75), "black", 3)
    return picture


def side_by_side():
    picture = drawn(MAZE)
    both = Image.new("RGB", (2 * picture.width + 40, picture.height), "white")
    for left in 0, picture.width + 40:
        both.paste(picture, (left, 0))
    return both


def rings():
    picture = Image.new("L", (300, 300), 255)
    for ring in range(1, 9):
        ImageDraw.Draw(picture).arc(
            (16 * ring,) * 2 + (300 - 16 * ring,) * 2, 70 * ring, 70 * ring + 340, 0, 2
        )
    return picture


def honeycomb():
    picture = Image.new("L", (300, 300), 255)
    for row in range(9):
        for col in range(8):
            centre = 25 + (col + row % 2 / 2) * 18 * math.sqrt(3), 30 + 27 * row
            ImageDraw.Draw(picture).regular_polygon((centre, 18), 6, 30, None, 0, 2)
    return picture


@pytest.mark.parametrize(
    ("picture", "cause"),
    [
        (Image.frombytes("RGB", (60, 60), random.Random(1).randbytes(10800)), "photograph"),
        (rings(), "round, hexagonal"),
        (honeycomb(), "round, hexagonal"),
        (scribbled(), "No maze could be read"),
        (enlarged(as_picture(MAZE), 1.4, Image.Resampling.BICUBIC), "No maze could be read|photograph"),
        (drawn(MAZE).crop((0, 0, 120, 100)), "No maze could be read"),
        (with_filled_cells(), "No maze could be read"),
        (drawn(OPEN, 12, 12, ink="white", paper="black", marks=("green", "red")), "No maze could be read"),
        (side_by_side(), "more than one maze"),
        (Image.new("RGB", (9, 9), "red"), "No maze could be read"),
        (Image.new("1", (9, 9), 0), "No maze could be read"),
        (Image.new("1", (9, 9), 1), "No maze could be read"),
        (Image.new("1", (6, 40_000)), "too large to open"),
        (
            as_picture(grid("#S###", *["#...#"] * 2046, "###G#")).resize((5, 2049), 0),
            "1 to 2048 squares a side",
        ),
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
    with pytest.raises(Problem, match="too large to open"):
        parse_maze(data[:8] + header + data[33:])


def test_a_comment_that_unpacks_to_megabytes_is_refused():
    data = png_bytes(as_picture(OPENINGS))
    comment = chunk(b"zTXt", b"Comment\0\0" + zlib.compress(bytes(5 << 20)))
    with pytest.raises(Problem, match="damaged"):
        parse_maze(data[:33] + comment + data[33:])


def test_a_palette_picture_with_no_palette_is_refused():
    data = write(SMALL)
    with pytest.raises(Problem, match="damaged"):
        parse_maze(data.replace(chunk(b"PLTE", PALETTE), b""))
