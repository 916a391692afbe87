import random

import pytest

from mouserace.files.formats import parse_maze
from mouserace.files.own_text import show_route, write
from mouserace.problem import Problem
from tests.shared.files.samples import SMALL, grid
from tests.shared.files.styles import random_text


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
        ("Title\n\nS.#\n.SG\n", r"\(0,0\) \(1,1\). Add --start"),
        ("S.#\n.xG\n", "Line 2, column 2: “x”"),
        ("##x##\n#S.G#\n#####\n", "Line 1, column 3: “x”"),
        ("#**##\n#S.G#\n#...#\n#####\n", r"Line 1, column 2: “\*”"),
        (" #x\n#S.G#\n#####\n", "Line 1, column 3: “x”"),
        ("about 1,1,1,1,1\n1,S,0,0,1\n1,0,0,G,1\n1,1,1,1,1\n", "Line 1, column 1"),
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
        ("1,1,1,1\n1,S,G\n1,1,1,1\n", "Line 2 has 3 squares, but most have 4"),
        ("NaN,1,1,1\n1,S,G,1\n1,0,0,1\n1,1,1,1\n", "Line 1, column 1: “nan”"),
        ("1,1,1,1\n1,S,G,1\n1,,0,1\n1,0,0,1\n1,1,1,1\n", "Line 3, column 2"),
        ("1,1,1,1\n1,S,G,1\n1,0,0,1\n1,1", "cut short"),
        ("# # # # #\n# S     #\n#   #   #\n#  #  G #\n# # # # #\n", "line 4 is out of step"),
        ("101\n101\n101\n\n101\n101\n101\n", "one maze to a file"),
        ("S....\n###.\n.....\n....G\n", "Line 2 has 4 squares, but most have 5"),
        ("S...\n###.#\n....G\n", "Line 1 has 4 squares"),
        ("######\n#S   #\n# # #\n#   G#\n######\n", "Line 3 has 5 squares"),
        ("cell,E\n" + "".join(f'"(1, {n})",1\n' for n in range(400)), "many different values"),
        ("[[1, 0, 1], [1, 0]]", "Row 2 has 2 squares"),
        ("[[1, 0, 1],\n [1, 0, 1]", "no closing bracket"),
        ("maze = [[1, 0, 1],\n [1, ?, 1]]", "mistake in line 2"),
        ('[[{"north": true}, {"north": false}]]', "one value to a square"),
        ('{"a": [[1, 0, 1]], "b": [[1, 0, 1]]}', "2 grids"),
        ("[" * 5000 + "]" * 5000, "no list of rows"),
        ("[" * 500_000, "no list of rows"),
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


BEND = grid("#S###", "#...#", "###G#")
SPELLINGS = {
    "spaced, with spaces for floor": "# S # # #\n#       #\n#       #\n# # # G #\n",
    "doubled": "██  ██████\n██      ██\n██████  ██\n",
    "emoji": "⬛⬜⬛⬛⬛\n⬛⬜⬜⬜⬛\n⬛⬛⬛⬜⬛\n",
    "dashes for walls": "- ---\n-   -\n--- -\n",
    "letters": "XAXXX\nXOOOX\nXXXBX\n",
    "a legend below": "#S###\n#   #\n###E#\nS = start, E = end, # = wall\n",
    "indented": "    # ###\n    #   #\n    ### #\n",
    "a long string": 'maze = """\n#S###\n#   #\n###G#\n"""\n',
    "trailing commas": "1,0,1,1,1,\n1,0,0,0,1,\n1,1,1,0,1,\n",
    "quoted": '"1";"0";"1";"1";"1"\n"1";"0";"0";"0";"1"\n"1";"1";"1";"0";"1"\n',
    "an empty row": "1,0,1,1,1\n,,,,\n1,0,0,0,1\n1,1,1,0,1\n",
    "double-spaced": "1,0,1,1,1\r\r\n1,0,0,0,1\r\r\n1,1,1,0,1\r\r\n",
    "numbered columns": "0,1,2,3,4\n1,0,1,1,1\n1,0,0,0,1\n1,1,1,0,1\n",
    "empty cells": "X,,X,X,X\nX,,,,X\nX,X,X,,X\n",
    "decimals": "1.0 0.0 1.0 1.0 1.0\n1.0 0.0 0.0 0.0 1.0\n1.0 1.0 1.0 0.0 1.0\n",
    "minus one": "-1  0 -1 -1 -1\n-1  0  0  0 -1\n-1 -1 -1  0 -1\n",
    "width first": "5 3\n10111\n10001\n11101\n",
    "a size as wide as a row": "5 3 0 1 3\n1 0 1 1 1\n1 0 0 0 1\n1 1 1 0 1\n",
    "a size and a key": "3x5# \n# ###\n#   #\n### #\n",
    "underscores for floor": "#S###\n#___#\n###G#\n",
    "truth values": str([[square == "#" for square in row] for row in ("#.###", "#...#", "###.#")]),
    "a printed array": "[[1. 0. 1. 1. 1.]\n [1. 0. 0. 0. 1.]\n [1. 1. 1. 0. 1.]]\n",
    "a list to a line": "[1, 0, 1, 1, 1]\n[1, 0, 0, 0, 1]\n[1, 1, 1, 0, 1]\n",
    "C": "int maze[3][5] = {\n {1,0,1,1,1}, // top\n {1,0,0,0,1},\n {1,1,1,0,1}\n};\n",
    "a program": "W = [(0, 1), (1, 0)]\nM = (  # it's small\n '#S###',\n '#   #',\n '###G#',\n)\nrun()\n",
    "an object": '{"path": [[0, 1], [1, 1]], "grid": ["#S###", "#...#", "###G#"]}',
}


@pytest.mark.parametrize("name", SPELLINGS)
def test_a_grid_reads_the_same_however_it_is_spelled(name):
    wanted = grid("#S###", "#...#", "#...#", "###G#") if name.startswith("spaced") else BEND
    assert parse_maze(SPELLINGS[name].encode()) == wanted


def test_the_spaces_between_squares_are_not_floor():
    text = "# # # # #\n# S # G #\n# . . . #\n# # # # #\n"
    assert parse_maze(text.encode()) == grid("#####", "#S#G#", "#...#", "#####")


def test_a_data_frame_loses_its_numbering():
    text = ",0,1,2,3\n0,1,0,1,1\n1,1,0,0,1\n2,1,0,0,1\n3,1,1,0,1\n"
    assert parse_maze(text.encode()) == grid("#S##", "#..#", "#..#", "##G#")


def test_in_a_pacman_layout_the_lone_dot_is_the_granary_and_g_is_a_ghost():
    text = "%%%%%%\n%. G %\n%o  P%\n%%%%%%\n"
    assert parse_maze(text.encode()) == grid("######", "#G...#", "#...S#", "######")


@pytest.mark.parametrize("seeds", [range(200), pytest.param(range(200, 1500), marks=pytest.mark.long)])
def test_random_mazes_in_random_styles_read_back_the_same(seeds):
    for seed in seeds:
        maze, data = random_text(random.Random(seed))
        assert parse_maze(data) == maze, seed
