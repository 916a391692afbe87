from mouserace.mazes.challenge import Challenge, challenge_of
from tests.shared.mazes.sketches import sketch


def test_a_branch_of_nine_squares_is_no_fork():
    assert challenge_of(sketch(".........S..G")) == Challenge(steps=3, forks=0, lures=0)


def test_a_branch_of_ten_squares_is_a_fork():
    assert challenge_of(sketch("..........S..G")) == Challenge(steps=3, forks=1, lures=0)


def test_a_wrong_branch_that_points_at_the_granary_is_a_lure():
    maze = sketch("""
        .............
        .###########.
        S..........#G
    """)
    assert challenge_of(maze) == Challenge(steps=16, forks=1, lures=1)


def test_a_second_way_that_is_just_as_short_is_not_wrong():
    maze = sketch("""
        S............
        .###########.
        ............G
    """)
    assert challenge_of(maze).forks == 0
