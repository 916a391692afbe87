"""Pieces in pictures and on paper, and the routes that are drawn among them."""

import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image, ImageOps

from mouserace.files import picture
from mouserace.files.formats import parse_maze
from mouserace.files.imaging.own_png import COLOURS, WHOLE_PALETTE, Ink
from mouserace.files.notes import Notes
from mouserace.files.printing import pages
from mouserace.files.printing.legend import legend_of
from mouserace.files.printing.sheets import Sheet
from mouserace.files.solving import route_to_draw, solve
from mouserace.mazes.maze import FLOOR, Maze
from mouserace.problem import Problem
from mouserace_client.home.worksheets import worksheet_words
from tests.shared.files.samples import EVERY_PIECE, mazes_with_pieces, pages_of, png_bytes

HUNT = Notes(game="cheese")


def maze_of(*rows):
    return parse_maze("\n".join(["mouserace 2", *rows]).encode())


def drawn(maze, route=()):
    return Image.open(io.BytesIO(picture.write(maze, route))).convert("RGB")


def test_every_ink_has_a_brightness_of_its_own():
    greys = Image.frombytes("RGB", (len(WHOLE_PALETTE) // 3, 1), WHOLE_PALETTE).convert("L").tobytes()
    assert len(set(greys)) == len(greys)


@settings(max_examples=30)
@given(mazes_with_pieces(), st.booleans())
def test_a_picture_reopens_with_its_pieces(maze, has_route):
    route = solve(maze).route if has_route else ()
    assert parse_maze(picture.write(maze, route)) == maze.without_lone_burrows()


@pytest.mark.parametrize("cols", [33, 40, 47, 55, 64])
def test_every_piece_reopens_at_any_scale_and_after_enlarging(cols):
    signs = "abcABC^>v<~*@112233445566778899"
    maze = Maze.filled(1, cols, FLOOR, 0, (cols - 1,)).painted(pieces=enumerate(signs, 1))
    image = drawn(maze, range(cols))
    for factor in 1, 3:
        assert parse_maze(png_bytes(ImageOps.scale(image, factor, Image.Resampling.NEAREST))) == maze


def test_a_picture_that_was_turned_or_mirrored_opens_as_it_looks():
    image = drawn(maze_of("S>v", "G.."))
    assert parse_maze(png_bytes(ImageOps.mirror(image))) == maze_of("v<S", "..G")
    assert parse_maze(png_bytes(image.rotate(90, expand=True))) == maze_of(">.", "^.", "SG")


def painted_over(image):
    image.paste("white", (3 * 48 + 20, 48 + 20, 3 * 48 + 28, 48 + 28))
    return image


SPOILT = {
    "no frame": lambda image: ImageOps.crop(image, 48),
    "screenshot": lambda image: ImageOps.expand(image, 30, "white"),
    "smoothed screenshot": lambda image: ImageOps.scale(ImageOps.expand(image, 30, "white"), 0.7),
    "shrunk": lambda image: ImageOps.scale(image, 1 / 8, Image.Resampling.NEAREST),
    "painted over": painted_over,
}


@pytest.mark.parametrize("spoil", SPOILT)
def test_a_spoilt_picture_is_refused_rather_than_losing_its_pieces(spoil):
    with pytest.raises(Problem, match="Open the original"):
        parse_maze(png_bytes(SPOILT[spoil](drawn(EVERY_PIECE))))


def test_a_drawn_route_goes_down_a_burrow_and_not_across_the_floor_between():
    maze = maze_of("S.1..1.G")
    image = drawn(maze, route_to_draw(maze))
    middles = [image.getpixel((48 * col + 72, 72)) for col in range(maze.cols)]
    assert [col for col, colour in enumerate(middles) if colour == COLOURS[Ink.ROUTE]] == [1, 6]


def test_an_answer_sheet_lifts_its_pen_between_twins(monkeypatch):
    maze, legs = maze_of("S.1..1.G"), []
    monkeypatch.setattr(pages, "draw_line", lambda _, points: legs.append([x - 1 for x, _ in points]))
    pages.make_pdf([Sheet(maze, None, route_to_draw(maze))], worksheet_words(), "a4")
    assert legs == [[0, 1, 2], [5, 6, 7]]


def test_a_drawn_route_fetches_only_a_hunts_cheese_and_only_if_it_shows():
    assert route_to_draw(maze_of("*S.G"), HUNT) == [1, 0, 1, 2, 3]
    assert route_to_draw(maze_of("*S.G")) == route_to_draw(maze_of(".S.G"), HUNT) == [1, 2, 3]


def test_the_legend_has_the_kinds_that_are_in_the_maze():
    words = worksheet_words()
    sheet = Sheet(maze_of("SBb4*4G"), None, (), is_hunt=True)
    rules = [words.legend[topic] for topic in ("keys", "burrows", "hunt")]
    assert legend_of(sheet, words) == list(zip(["bB", "44", "*"], rules, strict=True))
    [page] = pages_of(pages.make_pdf([Sheet(EVERY_PIECE, None, ())], words, "a4"))
    assert set(words.legend.values()) - set(page) == {words.legend["hunt"]}
