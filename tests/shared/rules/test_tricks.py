from collections import Counter
from itertools import pairwise, permutations
from random import Random

import networkx
import pytest

from mouserace.mazes.generate import generate
from mouserace.mazes.maze import Direction
from mouserace.mazes.recipe import Recipe
from mouserace.rules.clock import SECOND
from tests.shared.mazes.sketches import sketch
from tests.shared.rules.arena import LANE, PACE, race_in, squares_of, step_to, tick_until, walk

HAIRPIN = sketch("S... ###. G...")


def uses(race, racer, trick, facing=Direction.DOWN):
    racer.trick = trick
    return race.use_trick(racer, facing)


def test_a_mouse_gets_a_trick_after_3_s_and_the_next_5_s_after_using_it():
    (race, ann), held = race_in(LANE, tricks=True), []
    for seconds in (2.9, 3, 7.9, 8):
        tick_until(race, seconds * SECOND)
        held.append(ann.trick is not None)
        if ann.trick:
            uses(race, ann, "dash")
    assert held == [False, True, False, True]


def test_the_leader_never_gets_gnaw_and_the_last_never_gets_mud():
    first, last = Counter(), Counter()
    for seed in range(30):
        race, leader, *_, straggler = race_in(
            LANE, {"handicap": 2}, {"handicap": 1}, {}, tricks=True, seed=seed
        )
        tick_until(race, 3 * SECOND)
        first[leader.trick] += 1
        last[straggler.trick] += 1
    assert (set(first), set(last)) == ({"mud", "dash"}, {"dash", "gnaw"})


def test_a_dash_quickens_the_pace_for_2_s():
    race, ann = race_in(LANE, tricks=True)
    uses(race, ann, "dash")
    assert [ann.gait.pace_at(time) for time in (2 * SECOND - 1, 2 * SECOND)] == [PACE * 3 // 5, PACE]


def test_a_gnawed_hole_is_open_to_everybody():
    race, ann, bob = race_in(HAIRPIN, {}, {}, tricks=True)
    assert not step_to(race, bob, 4)
    uses(race, ann, "gnaw")
    step_to(race, bob, 4)
    assert (squares_of(race, "hole"), race.game.to_go(bob), race.game.way(bob, 1)) == ([4], 1, [8])
    step_to(race, bob, 8)
    assert bob.outcome == "finished"


@pytest.mark.parametrize("picture", ["S.G", "S.G ### .##", "S.G ##. ##. ##. ##. ..."])
def test_gnaw_is_kept_at_the_edge_before_cut_off_floor_and_before_too_thick_a_hedge(picture):
    race, ann = race_in(sketch(picture), tricks=True)
    assert (uses(race, ann, "gnaw"), ann.trick) == (False, "gnaw")


def test_mud_slows_rivals_but_not_its_makers_team_and_dries():
    race, ann, mate, rival = race_in(LANE, {"team": 1}, {"team": 1}, {"team": 2}, tricks=True)
    walk(race, ann, 38)
    uses(race, ann, "mud")
    for mouse in (mate, rival):
        walk(race, mouse, 38)
    assert [mouse.gait.pace_at(mouse.stamp) for mouse in (mate, rival)] == [PACE, PACE * 5 // 2]
    tick_until(race, 13 * SECOND)
    assert squares_of(race, "mud") == []


def test_steps_that_may_have_been_taken_before_hearing_of_the_mud_keep_their_pace():
    race, ann, bob = race_in(LANE, {}, {}, tricks=True)
    walk(race, ann, 39)
    uses(race, ann, "mud")
    assert all(step_to(race, bob, 39 - n, n * PACE) for n in range(12))
    assert (bob.effect, bob.gait.pace_at(bob.stamp)) == ("mud", PACE * 5 // 2)


def test_a_back_dated_step_is_not_slowed_by_a_puddle_that_came_after_it():
    race, ann, bob = race_in(LANE, {}, {}, tricks=True)
    walk(race, ann, 39)
    tick_until(race, SECOND)
    uses(race, ann, "mud")
    assert (step_to(race, bob, 39, SECOND - 1), bob.effect) == (True, "")


def test_a_hole_counts_in_every_mouses_steps_to_go_and_so_in_its_place():
    race, ann, bob = race_in(HAIRPIN, {}, {}, tricks=True)
    walk(race, bob, 3)
    uses(race, ann, "gnaw")
    assert [(row.entrant.seat, row.to_go) for row in race.results().rows] == [(1, 2), (2, 5)]
    assert race.game.way(ann, 9) == [4, 8]


@pytest.mark.parametrize("game", ["race", "cheese"])
@pytest.mark.parametrize("seed", range(8))
def test_with_any_holes_steps_to_go_are_those_of_a_plain_search(game, seed):
    random, maze = Random(seed), generate(Recipe(15, 15, seed=seed))
    race, ann = race_in(maze, game=game, tricks=True)
    floor = list(filter(maze.is_floor, range(maze.area)))
    for _ in range(12):
        ann.pose = random.choice(floor)
        uses(race, ann, "gnaw", Direction(random.randrange(4)))
        ground, cheeses = race.field.maze, squares_of(race, "cheese")
        graph = networkx.Graph(
            (square, ground.step(square, way))
            for square in range(maze.area)
            if ground.is_floor(square)
            for way in ground.exits(square)
        )
        ann.pose = random.choice([square for square in graph if square not in cheeses])
        steps = {stop: networkx.shortest_path_length(graph, stop) for stop in (ann.square, *cheeses)}
        tours = ((ann.square, *order, maze.granaries[0]) for order in permutations(cheeses))
        assert race.game.to_go(ann) == min(sum(steps[a][b] for a, b in pairwise(tour)) for tour in tours)


def test_with_the_switch_off_there_are_no_tricks():
    race, ann = race_in(LANE)
    assert (uses(race, ann, "dash"), race.next_tick) == (False, None)
