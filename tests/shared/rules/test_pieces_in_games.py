import itertools
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mouserace.bots.levels import LevelPilot
from mouserace.bots.trial import Trial
from mouserace.mazes.depths import DepthMap
from mouserace.mazes.maze import Direction
from mouserace.mazes.pieces import keys_of, slide_of
from mouserace.rules.clock import SECOND
from mouserace.rules.games import GAMES
from mouserace.rules.race import TRAPPED_TIME
from mouserace.rules.refusals import Refusal
from mouserace.rules.settings import Settings
from tests.shared.mazes.sketches import mazes_with_pieces, sketch
from tests.shared.rules.arena import PACE, race_in, squares_of, tick_until

UP, RIGHT, DOWN, LEFT = Direction
LEVELS = "easy", "normal", "hard", "expert"


def go(race, racer, *directions):
    for direction in directions:
        assert race.step(racer, direction, racer.free_at, racer.free_at)


def test_a_trapped_mouse_is_told_and_put_back_with_its_keys_and_its_steps_in_flight_lead_nowhere():
    race, ann = race_in(sketch(".<aS.AG"))
    told = []
    race.field.announce = lambda racer, what, points: told.append(what)
    go(race, ann, LEFT, LEFT)
    assert (ann.square, keys_of(ann.pose), ann.effect, told) == (3, 1, "trapped", ["trapped"])
    assert not race.step(ann, RIGHT, ann.stamp + PACE, ann.stamp + PACE)
    go(race, ann, RIGHT, RIGHT, RIGHT)
    assert ann.finish == PACE + TRAPPED_TIME + 2 * PACE


def test_a_key_that_makes_the_start_a_trap_is_taken_away():
    race, ann = race_in(sketch("aS~A ##G#"))
    go(race, ann, LEFT)
    assert (ann.pose, ann.effect) == (1, "trapped")


def test_in_a_hunt_a_way_that_leaves_a_cheese_behind_for_good_is_a_trap():
    race, ann = race_in(sketch("*S>*G"), game="cheese")
    assert (squares_of(race, "cheese"), race.game.shortest) == ([0, 3], 5)
    go(race, ann, RIGHT)
    assert (ann.square, ann.effect) == (1, "trapped")


def test_the_best_tour_may_fetch_a_key_first():
    race, ann = race_in(sketch("a.S*A*G"), game="cheese")
    assert race.game.shortest == 8
    assert race.maze.trace(race.game.way(ann, 99)) == [1, 0, 1, 2, 3]


@pytest.mark.parametrize("picture", ["S.G#*", "*<S>*G"])
def test_a_hunt_with_no_tour_is_refused(picture):
    with pytest.raises(Refusal):
        race_in(sketch(picture), game="cheese")


def test_a_trap_is_no_quick_way_to_bring_grain_home():
    race, ann = race_in(sketch("G........S>."), game="harvest")
    go(race, ann, *[RIGHT] * 10)
    assert (ann.square, ann.carrying, ann.score) == (0, 0, 0)
    assert max(squares_of(race, "grain"), default=0) < 10


def test_a_handicap_gives_the_keys_that_it_passes():
    race, ann = race_in(sketch("aS.A......G"), {"handicap": 3})
    assert keys_of(ann.pose) == 1 and race.game.to_go(ann) == 6


def test_cats_start_in_baskets_pass_gates_and_stop_on_ice_before_the_granary():
    race, cat, _ = race_in(sketch("@B~G.......S"), {"cat": True}, {}, game="cat")
    go(race, cat, RIGHT, RIGHT)
    assert (cat.square, slide_of(cat.pose)) == (2, None)
    go(race, cat, LEFT)


def test_the_rooms_cat_obeys_arrows_and_goes_down_burrows():
    race, _ = race_in(sketch("1.>@>.1#S.......G"), game="cat")
    visited = []
    for time in range(0, 10 * SECOND, PACE // 2):
        tick_until(race, time)
        (cat,) = (thing for thing in race.field.things.by_id.values() if thing.kind == "cat")
        visited += [cat.square_at(time)]
    assert {(one, other) for one, other in itertools.pairwise(visited) if one != other} >= {(5, 0), (2, 3)}
    assert (3, 2) not in itertools.pairwise(visited)


@pytest.mark.parametrize(
    ("picture", "can_gnaw"),
    [("S#..G ..~..", True), ("S#~.G .....", False), ("S#..G a.A..", False)],
)
def test_a_hole_never_touches_a_piece_or_leads_round_a_gate(picture, can_gnaw):
    race, ann = race_in(sketch(picture), tricks=True)
    ann.trick, before = "gnaw", race.game.to_go(ann)
    assert race.use_trick(ann, RIGHT) == can_gnaw
    assert race.game.to_go(ann) == (4 if can_gnaw else before)


@given(mazes_with_pieces(), st.sampled_from(LEVELS), st.sampled_from(list(GAMES)))
def test_every_bot_gets_home_from_any_maze_that_allows_it_traps_and_all(maze, level, game):
    settings = Settings(game=game, time_limit=10 if GAMES[game].is_scored else None)
    with suppress(Refusal):
        trial = Trial(maze, settings, "Bot")
        trial.run(LevelPilot(level, 1, DepthMap(maze)))
        assert trial.racer.outcome == "finished"
        if level == "expert" and game == "race":
            assert len(trial.racer.steps) == trial.race.game.shortest
