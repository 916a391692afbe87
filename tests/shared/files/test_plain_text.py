import pytest

from mouserace.files.formats import parse_maze
from mouserace.files.plain_text import show_route, write
from mouserace.problem import Problem
from tests.shared.files.samples import SMALL, grid


def test_our_text_is_a_line_to_a_row():
    assert write(SMALL) == b"S.#..\n#.#.#\n#...G\n"


def test_a_route_is_shown_in_stars_between_its_ends():
    assert show_route(SMALL, [0, 1, 6, 11, 12, 13, 14]) == b"S*#..\n#*#.#\n#***G\n"


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("S\n  #\n E\n", ["S..", "..#", ".G."]),
        ("  S\n G#  \n", ["..S", ".G#"]),
        ("2 4\nS\n#G\n", ["S...", "#G.."]),
        ("S #\n\n #G\n", ["S.#", "...", ".#G"]),
        ("4 2\n\nS#\n G\n\n", ["..", "S#", ".G", ".."]),
        ("Level 2\n2 2\n\nS#\n.G\n\n\n", ["S#", ".G"]),
        ("GS.G", ["GS.G"]),
    ],
)
def test_spaces_and_what_trimming_leaves_of_them_are_floor(text, rows):
    assert parse_maze(text.encode()) == grid(*rows)


@pytest.mark.parametrize(
    "title",
    ["Maze", "# Maze 1", "### Level 1 ###", "Maze no. 3", "# 3x5 maze", "=====", "7", "# 迷宫", "A maze"],
)
def test_a_title_is_not_a_row(title):
    assert parse_maze(f"{title}\n".encode() + write(SMALL)) == SMALL


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Title\n\nS.#\n.SG\n", "line 3, column 1 and at line 4, column 2"),
        ("S.#\n.xG\n", "Line 2, column 2: “x”"),
        ("##x##\n#S.G#\n#####\n", "Line 1, column 3: “x”"),
        ("#***#\n#S.G#\n#####\n", r"Line 1, column 2: “\*”"),
        (" #x\n#S.G#\n#####\n", "Line 1, column 3: “x”"),
        ("S.#\n.\x1bG\n", r"Line 2, column 2: “U\+001B”"),
        ("S.#\n\t.G\n", r"Line 2, column 1: “U\+0009”"),
        ("..#\n..G\n", "no start"),
        ("S.#\n...\n", "no granary"),
        ("S.#\n\n..G\n", "Line 2 is empty"),
        ("####\n#S #\n\n# G#\n####\n", "Line 3 is empty"),
        ("S #\n\n  #\n\n# G\n", "Line 2 is empty"),
        ("####\n#SG#\n##", "cut short"),
        ("3 3\nS.#\n..G\n", "2 of the 3 rows"),
        ("1 3\nS.#\n..G\n", "2 rows, but its header says 1"),
        ("2 2\nS.#\n..G\n", "Line 2 is 3 characters long"),
        ("1000000000 1000000000\nSG\n", "1 to 2048 squares a side"),
        ("S" + "." * 2047 + "G", "1 to 2048 squares a side"),
        ("S" + "G" * 257, "1 to 256 granary squares"),
        ("Dear diary,\nno maze today.\n", "holds no maze"),
        (" \n\n", "holds no maze"),
    ],
    ids=lambda value: ascii(value[:24]),
)
def test_doubtful_text_is_refused_with_the_cause(text, cause):
    with pytest.raises(Problem, match=cause):
        parse_maze(text.encode())
