import pytest

from mouserace.mazes.generate import generate
from mouserace.mazes.recipe import Recipe
from mouserace.rules.clock import SECOND
from mouserace.rules.field import TICK
from mouserace.rules.movement import MAX_DELAY
from mouserace.rules.refusals import Refusal
from mouserace.rules.settings import Settings
from tests.shared.mazes.sketches import sketch
from tests.shared.rules.arena import LANE, PACE, race_in, squares_of, step_to, tick_until, walk


@pytest.mark.parametrize(("handicap", "load"), [(0, 3), (1, 3), (2, 4), (8, 7)])
def test_a_mouse_scores_as_much_as_it_can_carry_home(handicap, load):
    race, ann = race_in(LANE, {"handicap": handicap}, game="harvest")
    walk(race, ann, 40)
    assert (ann.carrying, ann.score, ann.seeks) == (load, 0, "granary")
    walk(race, ann, 0)
    assert (ann.carrying, ann.score, ann.seeks, ann.is_racing) == (0, load, "grain", True)


def test_grain_counts_double_in_the_last_third_and_lasting_to_the_end_is_finishing():
    race, ann = race_in(LANE, game="harvest")
    walk(race, ann, 40)
    tick_until(race, 60 * SECOND)
    walk(race, ann, 0)
    race.stop(ann, "timed_out")
    assert (race.limit, ann.score, ann.outcome) == (90 * SECOND, 6, "finished")


def test_grain_that_was_taken_comes_up_again():
    race, ann = race_in(LANE, game="harvest")
    crop = len(squares_of(race, "grain"))
    walk(race, ann, 40)
    assert len(squares_of(race, "grain")) == crop - 3
    tick_until(race, 30 * SECOND)
    assert len(squares_of(race, "grain")) == crop


@pytest.mark.parametrize(
    ("later_by", "held_up_for", "gets_it"),
    [(-PACE, 0, True), (0, MAX_DELAY, True), (1, 0, False), (-PACE, MAX_DELAY + TICK, False)],
)
def test_grain_also_goes_to_a_mouse_that_was_no_later_if_its_step_comes_in_time(
    later_by, held_up_for, gets_it
):
    race, ann, bob = race_in(LANE, {}, {}, game="harvest")
    grain = squares_of(race, "grain")[0]
    for mouse in (ann, bob):
        walk(race, mouse, grain - 1)
    step_to(race, ann, grain, 9 * SECOND)
    race.field.time += held_up_for
    step_to(race, bob, grain, 9 * SECOND + later_by)
    assert (ann.carrying, bob.carrying) == (1, gets_it)


def test_hints_lead_to_grain_and_then_home_while_there_is_still_time():
    race, ann = race_in(LANE, game="harvest", time_limit=20)
    grain = squares_of(race, "grain")[0]
    assert race.game.way(ann, 99)[-1] == grain
    walk(race, ann, grain - 1)
    step_to(race, ann, grain, 18 * SECOND)
    assert (ann.carrying, race.game.way(ann, 99)[-1]) == (1, 0)


def test_mice_and_grain_keep_to_a_granary_that_is_not_walled_in():
    race, ann = race_in(sketch("G...#G.........S#..G"), game="harvest")
    assert ann.square == 5
    assert set(race.game.plots) == set(range(7, 16))


def test_a_fresh_maze_has_its_granary_in_a_yard_in_the_middle():
    maze = generate(Settings(Recipe(start="corner"), game="harvest").fresh_recipe(0))
    assert [maze.position(granary) for granary in maze.granaries] == [(12, 12)]
    assert all(map(maze.is_floor, maze.around(maze.granaries[0], 1)))


def test_a_maze_with_no_room_for_grain_is_refused():
    with pytest.raises(Refusal, match="maze_too_small"):
        race_in(sketch("S....G"), game="harvest")


def test_a_back_dated_step_takes_no_grain_that_came_up_after_it():
    race, ann = race_in(LANE, game="harvest")
    race.field.time = 9 * SECOND
    race.game.sow(1)
    step_to(race, ann, 1, 8 * SECOND)
    assert (ann.carrying, 1 in squares_of(race, "grain")) == (0, True)
