import pytest

from mouserace.mazes.generate import generate
from mouserace.rules.clock import MILLISECOND, SECOND
from mouserace.rules.games.chasing import NOTICE
from mouserace.rules.refusals import Refusal
from mouserace.rules.settings import Settings
from tests.shared.rules.arena import LANE, PACE, race_in, squares_of, step_to, tick_until, walk

FARM = generate(Settings(game="cat").fresh_recipe(0))
POUNCE = 20 * SECOND


def face_to_face(mouse=(), cat=()):
    """A mouse with grain on square 20, and a player's cat on 21."""
    race, mouse, cat = race_in(LANE, dict(mouse), {"cat": True, **dict(cat)}, game="cat")
    walk(race, mouse, 20)
    walk(race, cat, 21)
    tick_until(race, POUNCE)
    assert mouse.carrying
    return race, mouse, cat


@pytest.mark.parametrize(("mice", "cats"), [(1, 1), (7, 1), (10, 2), (64, 13)])
def test_there_is_a_cat_for_about_every_five_mice(mice, cats):
    assert len(squares_of(race_in(FARM, *[{}] * mice, game="cat")[0], "cat")) == cats


def test_a_players_cat_stands_in_for_the_rooms_and_is_slower_and_kept_out_of_the_granary():
    race, mouse, cat = race_in(LANE, {}, {"cat": True}, game="cat")
    walk(race, cat, 1)
    assert (squares_of(race, "cat"), step_to(race, cat, 0)) == ([], False)
    assert cat.gait.pace > mouse.gait.pace


def test_cats_with_no_mouse_are_refused():
    with pytest.raises(Refusal, match="no_mice"):
        race_in(LANE, {"cat": True}, game="cat")


def test_a_caught_mouse_spills_its_grain_sits_for_2_s_and_is_then_safe_for_3():
    race, mouse, cat = face_to_face()
    lying, carried = len(squares_of(race, "grain")), mouse.carrying
    step_to(race, cat, 20)
    assert (race.stand(mouse, POUNCE), race.stand(mouse, POUNCE + 1)) == (False, True)
    assert (mouse.carrying, len(squares_of(race, "grain"))) == (0, lying + carried)
    assert (mouse.gait.wait, mouse.safe_until) == (POUNCE + 2 * SECOND, POUNCE + 5 * SECOND)
    assert (race.stand(mouse, POUNCE + 5 * SECOND), race.stand(mouse, POUNCE + 6 * SECOND)) == (False, True)
    assert cat.feats["catches"] == 2


@pytest.mark.parametrize(("left_at", "is_caught"), [(POUNCE - 1, False), (POUNCE + 1, True)])
def test_a_step_that_arrives_after_the_cat_is_judged_by_its_stamp(left_at, is_caught):
    race, mouse, cat = face_to_face()
    step_to(race, cat, 20)
    tick_until(race, POUNCE + 100 * MILLISECOND)
    assert step_to(race, mouse, 19, left_at)
    assert (bool(cat.score), mouse.feats["escapes"]) == (is_caught, not is_caught)


@pytest.mark.parametrize("is_cat_first", [False, True])
def test_a_mouse_cannot_run_through_a_cat(is_cat_first):
    race, mouse, cat = face_to_face()
    for racer, square in [(mouse, 21), (cat, 20)][:: -1 if is_cat_first else 1]:
        step_to(race, racer, square, POUNCE)
    assert cat.feats["catches"] == 1


def test_steps_taken_before_hearing_of_a_catch_stand():
    race, mouse, _ = face_to_face()
    assert [step_to(race, mouse, 21 + n, POUNCE + n * PACE) for n in range(13)] == [True] * 13
    assert (mouse.carrying, mouse.effect, mouse.gait.wait) == (0, "dizzy", POUNCE + 2 * SECOND)


def test_a_mouse_whose_steps_are_held_up_is_not_caught_by_a_cat_that_it_outran():
    race, mouse, cat = face_to_face()
    for n in range(8):
        tick_until(race, stamp := POUNCE + PACE + n * PACE)
        step_to(race, cat, 20 - n, stamp)
    tick_until(race, POUNCE + 1500 * MILLISECOND)
    assert all(step_to(race, mouse, 19 - n, POUNCE + n * PACE) for n in range(12))
    assert (mouse.gait.wait, cat.score) == (0, 0)


def test_a_cats_back_dated_steps_catch_nobody():
    race, mouse, cat = face_to_face()
    tick_until(race, POUNCE + 1500 * MILLISECOND)
    assert all(step_to(race, cat, 20 - n, POUNCE + n * cat.gait.pace) for n in range(3))
    assert not race.stand(mouse, race.field.time)


def test_a_cat_leaves_its_teammates_alone():
    race, mouse, cat = face_to_face({"team": 1}, {"team": 1})
    step_to(race, mouse, 21)
    assert (cat.score, mouse.gait.wait) == (0, 0)


@pytest.mark.parametrize("seed", range(3))
def test_the_rooms_cat_announces_each_step_keeps_to_it_and_stays_out_of_the_granary(seed):
    race, _ = race_in(FARM, game="cat", seed=seed, time_limit=30)
    foretold, visited = {}, set()
    while race.next_tick:
        race.tick()
        (cat,) = [thing for thing in race.field.things.by_id.values() if thing.kind == "cat"]
        time = race.field.time
        foretold[time + NOTICE] = cat.square_at(time + NOTICE)
        assert cat.square_at(time) == foretold.get(time, cat.square)
        visited.add(cat.square_at(time))
    assert len(visited) > 30
    assert visited.isdisjoint(FARM.granaries)


def test_a_fresh_maze_has_hardly_a_dead_end():
    assert sum(len(FARM.exits(square)) == 1 for square in range(FARM.area) if FARM.is_floor(square)) <= 2


@pytest.mark.parametrize(("mice", "scores"), [(1, [20, 22, 22]), (7, [16, 21, 22]), (63, [13, 19, 21])])
def test_each_catch_brings_a_cat_nearer_to_a_little_more_than_its_mouse_has(mice, scores):
    race, cat, mouse, *_ = race_in(FARM, {"cat": True}, *[{}] * mice, game="cat")
    mouse.score, reached = 20, []
    for _ in scores:
        race.game.caught(mouse, cat, POUNCE)
        reached.append(cat.score)
    assert reached == scores


def test_a_players_cat_gets_quicker_for_as_long_as_it_catches_nobody():
    race, mouse, cat = race_in(LANE, {}, {"cat": True}, game="cat")
    paces = [cat.gait.pace]
    for seconds in (3, 6, 9, 30):
        tick_until(race, seconds * SECOND)
        paces.append(cat.gait.pace)
    race.game.caught(mouse, cat, race.field.time)
    race.tick()
    assert [round(100 * pace / cat.gait.pace) for pace in paces] == [100, 88, 76, 64, 64]
