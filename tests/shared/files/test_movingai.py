import pytest

from mouserace.files.formats import parse_maze
from mouserace.problem import Problem
from tests.shared.files.samples import grid


def test_the_race_is_from_the_first_floor_to_the_last_that_it_reaches():
    assert parse_maze(b"height 2\nwidth 4\nmap\nW.@.\n..T.") == grid("#S#.", ".G#.")


def test_the_header_may_come_in_any_order_and_case():
    assert parse_maze(b"Width 2\nHeight 1\nMAP\n..\n") == grid("SG")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("height 1000000000\nwidth 2\nmap\n..\n", "1 to 2048 squares a side"),
        ("height 3\nwidth 2\nmap\n..\n..\n", "2 of the 3 rows"),
        ("height 2\nwidth 2\nmap\n..\n.", "Line 5 is 1 characters long"),
        ("height 2\nwidth 2\n..\n..\n", "no line “map”"),
        ("height 1\nwidth 2\nmap\n@@\n", "no room for a race"),
        ("height 1\nwidth 4\nmap\n.@..\n", "no room for a race"),
    ],
)
def test_an_unusable_map_is_refused_with_the_cause(text, cause):
    with pytest.raises(Problem, match=cause):
        parse_maze(text.encode())
