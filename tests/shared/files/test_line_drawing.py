import random

import pytest

from mouserace.files.formats import parse_maze
from mouserace.files.questions import UnclearEnd
from mouserace.problem import Problem
from tests.shared.files.samples import grid
from tests.shared.files.styles import box_lines, underscores, walled_maze

UNDERSCORES = " _ _ _\n _  | |\n|  _  |\n|_ _|_\n"
BOXES = "╷ ┌───┐\n│ │   │\n│ ╵ ╷ │\n│   │ │\n└───┘ ╵\n"


def test_underscores_are_the_walls_under_their_cells():
    wanted = grid("#######", "S...#.#", "###.#.#", "#.....#", "#.###.#", "#...#.G", "#######")
    assert parse_maze(UNDERSCORES.encode()) == wanted


def test_box_lines_are_walls():
    assert parse_maze(BOXES.encode()) == grid("#S#####", "#.#...#", "#.#.#.#", "#...#.#", "#####G#")


@pytest.mark.parametrize(
    "text", [" _______\n| S |_G_|\n|___ ___|\n", "╔═══╦═══╗\n║ S ║ G ║\n║   ╚═══╣\n║       ║\n╚═══════╝"]
)
def test_letters_mark_the_ends(text):
    assert parse_maze(text.encode()) == grid("#####", "#S#G#", "#.###", "#...#", "#####")


@pytest.mark.parametrize("draw", [underscores, box_lines])
@pytest.mark.parametrize("seeds", [range(60), pytest.param(range(60, 300), marks=pytest.mark.long)])
def test_random_drawings_read_back_the_same(draw, seeds):
    for seed in seeds:
        rng = random.Random(seed)
        maze = walled_maze(rng, "gaps")
        lines = [rng.choice(["", "My first maze", "maze_2.txt"]), *draw(maze, rng), "", "Good luck"]
        indent = rng.choice(["", "    "])
        assert parse_maze("\r\n".join(indent + line for line in lines).encode()) == maze, seed


def test_a_closed_drawing_is_asked_about():
    with pytest.raises(UnclearEnd):
        parse_maze(b" ___\n|_  |\n|_|_|\n")


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (UNDERSCORES + "\n" + UNDERSCORES, 5),
        (UNDERSCORES.replace("|  _  |", "|  _ |"), 1),
        (BOXES.removesuffix("└───┘ ╵\n"), 1),
        ("┌───┬───┐\n│   │   │\n├─  ┘   │\n│       │\n└───────┘\n", 3),
    ],
    ids=["two", "out of step", "cut short", "half a wall"],
)
def test_a_doubtful_drawing_is_refused_with_its_line(text, line):
    with pytest.raises(Problem, match=f"From line {line} on"):
        parse_maze(text.encode())
