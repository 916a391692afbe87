import pytest

from mouserace.files.classic import write
from mouserace.files.formats import parse_maze
from mouserace.problem import Problem
from tests.shared.files.samples import dat_bytes, grid

MAZE = grid("#S.", ".#G")
FILE = dat_bytes(2, 3, 0, 2, 1, 1, 0, 3)


def test_a_maze_is_written_as_the_classic_game_writes_it():
    assert write(MAZE) == FILE


def test_what_is_left_of_an_overwritten_maze_is_ignored():
    assert parse_maze(FILE + dat_bytes(2, 3, 9)) == MAZE


@pytest.mark.parametrize("maze", [grid("SG."), grid("SGG")])
def test_the_classic_game_has_one_granary_in_the_corner(maze):
    with pytest.raises(Problem, match="one granary, in the bottom-right square"):
        write(maze)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (FILE[:5], "cut short"),
        (FILE[:-1], "cut short"),
        (dat_bytes(10**9, 10**9), "not 1000000000 × 1000000000"),
        (dat_bytes(10**9, 5, 2, 3), "not 1000000000 × 5"),
        (dat_bytes(-1, -2, 2, 3), "not -1 × -2"),
        (dat_bytes(2, 2, 2, 1, 257, 3), "row 2, column 1 is not wall"),
        (dat_bytes(2, 2, 2, 2, 1, 3), "\\(0,0\\) \\(0,1\\). Add --start"),
        (dat_bytes(1, 2, 1, 3), "no start"),
        (dat_bytes(1, 2, 2, 1), "granary"),
    ],
)
def test_a_damaged_file_is_refused_with_the_cause(data, cause):
    with pytest.raises(Problem, match=cause):
        parse_maze(data)
