from datetime import date

import pytest

from mouserace.mazes.codes import code_of
from mouserace.mazes.maze import Direction
from mouserace.mazes.pieces import pose_of
from mouserace.mazes.recipe import Recipe
from mouserace.rules.racers import Entrant
from mouserace.rules.results import Result
from mouserace_client.play import solo
from mouserace_client.play.tracks import LEAP, Leap, Track


@pytest.mark.parametrize(
    ("time", "hinted", "stars"),
    [
        (1000, False, 3),
        (1200, False, 3),
        (1201, False, 2),
        (1801, False, 1),
        (1000, True, 1),
        (None, False, 0),
    ],
)
def test_stars_go_by_the_perfect_time(time, hinted, stars):
    result = Result(Entrant(1, 1, "Ann"), 1, "finished", time, 11, 0, hinted)
    assert solo.stars(result, solo.perfect_time(shortest=11, pace=100)) == stars


def test_harder_means_trickier_and_then_larger():
    trickier = solo.harder(Recipe(25, 40))
    assert trickier == Recipe(25, 40, difficulty="hard")
    assert solo.harder(trickier) == Recipe(30, 48, difficulty="hard")
    assert solo.harder(Recipe(2000, 2048, difficulty="hard")).rows == 2048


def test_the_maze_of_the_day_is_the_same_everywhere_and_new_each_day():
    assert code_of(solo.maze_of_the_day(date(2027, 1, 2))) == "M2-5950R-NR0PE-MWEW5"
    assert solo.maze_of_the_day(date(2027, 1, 3)) != solo.maze_of_the_day(date(2027, 1, 2))


def test_a_track_glides_between_squares_and_its_trail_holds_the_corners():
    steps = [Direction.RIGHT, 400 + Direction.RIGHT, 400 + Direction.DOWN]
    track = Track(3, [0, 1, 2, 5], steps, pace=100)
    assert track.at(-5)[:2] == (0, 0)
    assert track.at(150) == (0, 1.5, Direction.RIGHT, True)
    assert track.at(999) == (1, 2, Direction.DOWN, False)
    assert track.trail(250, most=9) == [((0, 0), (0, 2)), ((0, 2), (0.5, 2))]


def test_a_track_runs_into_a_burrow_and_leaps_to_its_twin():
    steps = [Direction.RIGHT, 100 * 4 + Direction.RIGHT]
    track = Track(9, [0, 5, pose_of(6, keys=1)], steps, pace=100)
    assert [track.at(time)[:2] for time in (50, 100, 150)] == [(0, 0.5), (0, 5), (0, 5.5)]
    assert [track.leap_at(time) for time in (50, 100, 100 + LEAP)] == [None, Leap(0, 1, 0), None]
    assert track.trail(200, most=9) == [((0, 0), (0, 1)), ((0, 5), (0, 6))]
    assert [track.keys_at(time) for time in (150, 200)] == [0, 1]
