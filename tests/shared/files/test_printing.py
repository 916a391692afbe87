import random

import pytest
from PIL import Image, ImageDraw

from mouserace.files.printing.lines import Lines
from mouserace.files.printing.pages import make_pdf
from mouserace.files.printing.sheets import Sheet, Words, series
from mouserace.mazes.depths import DepthMap
from mouserace.mazes.maze import Maze
from mouserace.mazes.recipe import Recipe
from tests.shared.files.samples import OPENINGS, SMALL, pages_of

WORDS = Words("Mazes", "Find the way.", "Name", "Type:", "Answers")


def test_a_pencil_can_go_exactly_where_a_mouse_can():
    for seed in range(150):
        rng = random.Random(seed)
        squares = bytes([1, *(rng.random() < 0.6 for _ in range(46)), 1])
        maze = Maze.from_squares(6, 8, squares, 0, [47])
        lines, depths = Lines(maze), DepthMap(maze)
        paper = Image.new("1", (4 * lines.cols - 3, 4 * lines.rows - 3))
        for stroke in lines.strokes():
            ImageDraw.Draw(paper).line([4 * each for each in stroke], 1)
        floors = {
            square: tuple(4 * at for at in lines.point(square)) for square in range(48) if squares[square]
        }
        assert not any(map(paper.getpixel, floors.values()))
        ImageDraw.floodfill(paper, floors[47], 1)
        reached = {square for square, point in floors.items() if paper.getpixel(point)}
        assert reached == {square for square in floors if depths.steps_from(square) >= 0}, seed


def test_only_a_maze_with_no_outer_wall_is_given_one():
    assert (Lines(OPENINGS).cols, Lines(SMALL).cols) == (OPENINGS.cols, SMALL.cols + 2)


def test_each_maze_has_a_page_and_the_answers_follow_on_their_own():
    sheets = [Sheet(SMALL, f"CODE-{number}", [0, 1, 6]) for number in range(5)]
    pages = pages_of(make_pdf(sheets, WORDS, "a4"))
    assert pages[4] == ["Mazes 5", "Name", "Find the way.", "Type:", "CODE-4"]
    assert [page[0] for page in pages[5:]] == ["Answers"] * 2
    assert pages[6] == ["Answers", "5", "CODE-4"]


def test_a_sheet_with_no_code_or_route_mentions_neither():
    assert pages_of(make_pdf([Sheet(SMALL, None, ())], WORDS, "a4")) == [["Mazes ", "Name", "Find the way."]]


@pytest.mark.parametrize(
    ("paper", "cols", "box"),
    [("a4", 9, b"595.2756 841.8898"), ("letter", 9, b"612 792"), ("letter", 19, b"792 612")],
)
def test_the_page_is_of_the_paper_and_turns_for_a_wide_maze(paper, cols, box):
    assert b"/MediaBox [ 0 0 %b ]" % box in make_pdf(
        [Sheet(Maze.filled(9, cols, 1, 0, (1,)), None, ())], WORDS, paper
    )


@pytest.mark.parametrize("title", ["迷宫", "迷宫 🐭", "Лабиринт"])
def test_letters_that_a_reader_may_lack_are_embedded(title):
    pdf = make_pdf([Sheet(SMALL, None, ())], WORDS._replace(title=title), "a4")
    assert b"/FontFile2" in pdf
    assert b"STSong" not in pdf


def test_with_no_font_on_this_machine_the_reader_is_asked_for_one(monkeypatch):
    monkeypatch.setattr("mouserace.files.printing.fonts._SYSTEM_FONTS", ["absent.ttf"])
    assert b"STSong" in make_pdf([Sheet(SMALL, None, ())], WORDS._replace(title="迷宫"), "a4")


def test_a_series_is_all_different_and_follows_from_its_first():
    assert len(set(series(Recipe(seed=7), 30))) == 30
    assert series(Recipe(seed=7), 30)[:3] == series(Recipe(seed=7), 3)
    assert series(Recipe(), 0) == []
