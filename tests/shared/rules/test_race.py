import pytest
from hypothesis import given
from hypothesis import strategies as st

from mouserace.mazes.depths import DepthMap
from mouserace.mazes.maze import Direction
from mouserace.rules.clock import SECOND
from mouserace.rules.race import Race
from mouserace.rules.racers import Entrant, stamped
from mouserace.rules.results import results_as_json
from mouserace.rules.settings import MAX_SPEED, MIN_SPEED, Settings
from tests.shared.mazes.sketches import sketch

MAZE = sketch("S..G")
DEPTHS = DepthMap(MAZE)


def race_of(*names, **settings):
    race = Race(
        MAZE, DEPTHS, Settings(**settings), [Entrant(n, n, name) for n, name in enumerate(names, start=1)]
    )
    return race, *race.racers.values()


@pytest.mark.parametrize("speed", range(MIN_SPEED, MAX_SPEED + 1))
def test_steps_exactly_on_the_pace_count_at_every_speed(speed):
    race, ann = race_of("Ann", speed=speed)
    pace = 1_000_000 // speed
    assert all(race.step(ann, Direction.RIGHT, n * pace, n * pace) for n in range(3))
    assert ann.finish == 2 * pace


@given(
    st.lists(
        st.tuples(st.sampled_from([1, 1, 1, 3]), st.integers(-SECOND, SECOND // 10), st.integers(0, SECOND))
    )
)
def test_no_stamps_give_a_time_quicker_than_the_pace(attempts):
    (race, ann), time, taken = race_of("Ann"), 0, []
    for direction, lie, delay in attempts:
        time += delay
        if race.step(ann, direction, time + lie, time):
            taken.append((time + lie, direction))
            assert ann.finish is None or ann.finish >= (len(taken) - 1) * race.settings.pace
    assert list(stamped(ann.steps)) == taken


def test_a_refused_step_does_not_use_up_the_pace():
    race, ann = race_of("Ann")
    assert not race.step(ann, Direction.UP, 0, 0)
    assert race.step(ann, Direction.RIGHT, 0, 0)


def test_results_print_best_first_with_seconds_rounded_up_and_null_for_no_finish():
    race, ann, bob = race_of("Ann", "Bob", speed=3)
    race.step(ann, Direction.RIGHT, 0, 0)
    for step in range(3):
        race.step(bob, Direction.RIGHT, step * race.settings.pace, step * race.settings.pace)
    assert results_as_json(race.results()) == {
        "shortest": 3,
        "results": [
            {"name": "Bob", "place": 1, "seconds": 0.667, "steps": 3},
            {"name": "Ann", "place": 2, "seconds": None, "steps": 1},
        ],
    }
