import textwrap

import pytest

from mouserace.files.formats import parse_maze
from mouserace.files.questions import Answers, UnclearEnd
from mouserace.problem import Problem
from tests.shared.files.samples import CELLS, DRAWING, NUMBERS, as_drawing, as_maz, as_numbers, contest, grid

UNMARKED = DRAWING.replace("S", " ").replace("G", " ")
WIDE = grid("#########", "#..G.G..#", "#.###.#.#", "#S#G.G..#", "#########")


def read_as(maze, text):
    """With the start, and the first granary, that a small file does not give."""
    return parse_maze(text.encode(), Answers(maze.position(maze.start), maze.position(maze.granaries[0])))


def test_the_three_formats_give_the_same_contest_maze():
    maze = contest()
    files = as_maz(maze), as_numbers(maze).encode(), as_drawing(maze).encode()
    assert [parse_maze(data) for data in files] == [maze] * 3


def test_the_first_byte_of_a_maz_is_the_bottom_left_cell_and_the_second_is_above_it():
    maze = parse_maze(bytes([0b1110, 0b0001]) + bytes(254))
    walls = [(31, 0), (31, 2), (32, 1), (28, 1)]
    edges = [(row, col) for row in range(33) for col in range(33) if (row + col) % 2]
    assert {edge for edge in edges if not maze.is_floor(edge[0] * 33 + edge[1])} == set(walls)


def test_flags_in_the_upper_bits_of_a_maz_are_ignored():
    assert parse_maze(bytes(walls | 0xF0 for walls in as_maz(contest()))) == contest()


def test_a_wall_stands_if_either_of_its_cells_has_it():
    assert read_as(CELLS, NUMBERS.replace("1 1 1 0 1 1", "1 1 0 0 0 0")) == CELLS


def test_a_maze_need_not_be_square():
    assert parse_maze(as_drawing(WIDE).encode()) == WIDE
    assert read_as(WIDE, as_numbers(WIDE)).bits == WIDE.bits


@pytest.mark.parametrize("text", [UNMARKED, DRAWING.replace("S", " "), NUMBERS])
def test_a_maze_that_is_not_of_contest_size_gets_no_default_start(text):
    with pytest.raises(UnclearEnd, match="no start"):
        parse_maze(text.encode())


def test_at_contest_size_the_defaults_hold_unless_gaps_show_the_ends():
    unmarked = as_drawing(contest()).replace("S", " ").replace("G", " ")
    assert parse_maze(unmarked.encode()) == contest()
    maze = parse_maze(("o   " + unmarked[4:-5] + "   o\n").encode())
    assert (maze.position(maze.start), maze.position(*maze.granaries)) == ((0, 1), (32, 31))


def test_a_complete_drawing_with_gaps_is_not_cut_short():
    text = "+  +--+\n|     |\n+--+  +\n|     |\n+  +--+\nEnter at the top.\n"
    assert parse_maze(text.encode()) == grid("#S###", "#...#", "###.#", "#...#", "#G###")


def test_a_narrow_grid_of_digits_is_not_taken_for_cells():
    text = "1 0 1 1 1 1\n1 0 0 0 0 1\n1 1 1 1 0 1\n"
    assert parse_maze(text.encode()) == grid("#S####", "#....#", "####G#")


def test_marks_in_a_drawing_overrule_the_corner_and_the_centre():
    maze = parse_maze(UNMARKED.replace("|           |", "| G   G   S |", 1).encode())
    assert (maze.start, maze.granaries) == (12, (8, 10))


@pytest.mark.parametrize(
    "text",
    [
        UNMARKED,
        DRAWING.replace("o", "+"),
        textwrap.indent(DRAWING, "    "),
        "".join(line[::2] + "\n" for line in DRAWING.splitlines()),
        "".join(reversed(NUMBERS.splitlines(keepends=True))),
        "x,y,n,e,s,w\n" + NUMBERS.replace(" ", ","),
    ],
    ids=["unmarked", "plus signs", "indented", "narrow", "any order", "commas"],
)
def test_other_spellings_give_the_same_maze(text):
    assert read_as(CELLS, text) == CELLS


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (DRAWING.replace("G", "S"), r"\(3,3\) \(5,1\)"),
        (DRAWING.replace("G", "x"), r"\(3,3\). Add --granary"),
        (DRAWING.replace("o   o---o   o", "o   o- -o   o"), "Line 3, column 6"),
        (DRAWING.replace("o---o", "o-x-o", 1), "Line 1, column 2"),
        (DRAWING + "\n" + DRAWING, "breaks off at line 8"),
        (DRAWING.replace("| S         |", "| S         |   |"), "Line 6 is 17 characters long"),
        (NUMBERS.replace("1 1 1 0 1 1", "1 1 1 0 2 1"), "Line 5 should be"),
        (NUMBERS.replace("1 1 1 0 1 1\n", ""), "no line for the cell 1 1"),
        (NUMBERS + "1 1 0 0 0 0\n", "Line 10 gives other walls"),
        (NUMBERS + "1000000000 0 0 0 0 0\n", "1 to 2048 squares a side"),
        ("\x0e\x05" * 100, "256 bytes long, but this one is 200"),
    ],
    ids=lambda value: ascii(value[-20:]),
)
def test_a_doubtful_file_is_refused_with_the_cause(text, cause):
    with pytest.raises(Problem, match=cause):
        parse_maze(text.encode())


@pytest.mark.parametrize("write", [as_drawing, as_numbers])
def test_a_file_cut_anywhere_is_refused(write):
    data = write(WIDE).encode().rstrip()
    for length in range(len(data)):
        with pytest.raises(Problem):
            parse_maze(data[:length])
