from itertools import pairwise, permutations

import networkx
import pytest

from mouserace.mazes.generate import generate
from mouserace.mazes.maze import FLOOR, Maze
from mouserace.mazes.recipe import Recipe
from mouserace.rules.games.cheese_hunt import CheeseHunt
from mouserace.rules.refusals import Refusal
from tests.shared.mazes.sketches import graph_of, sketch
from tests.shared.rules.arena import race_in, squares_of, step_to, walk


def hunt_maze(seed, side=15):
    return generate(CheeseHunt.suited(Recipe(side, side, seed=seed)))


def follow_hints(race, racer):
    while racer.is_racing:
        assert step_to(race, racer, race.game.way(racer, 1)[0])


def test_the_granary_is_mere_floor_until_you_have_all_your_own_cheese():
    race, ann, bob = race_in(sketch("....SG...."), {}, {}, game="cheese")
    walk(race, ann, 9)
    walk(race, ann, 0)
    assert (ann.is_racing, ann.carrying, ann.seeks, bob.carrying) == (True, 3, "granary", 0)
    assert race.field.things.hidden == {(cheese, ann.entrant.seat) for cheese in race.field.things.by_id}
    walk(race, ann, 5)
    assert ann.outcome == "finished"


def test_the_cheese_follows_from_the_maze_alone():
    alone, _ = race_in(hunt_maze(1), game="cheese")
    other, *_ = race_in(hunt_maze(1), {"handicap": 3}, {}, game="cheese", seed=9, speed=3, tricks=True)
    assert squares_of(alone, "cheese") == squares_of(other, "cheese")


@pytest.mark.parametrize(("side", "count"), [(5, 3), (25, 4), (60, 7)])
def test_a_larger_maze_has_more_cheese(side, count):
    assert race_in(hunt_maze(1, side), game="cheese")[1].load == count


@pytest.mark.parametrize("seed", range(8))
def test_the_perfect_tour_is_the_shortest_of_all_orders_and_hints_follow_it(seed):
    race, ann = race_in(maze := hunt_maze(seed, 25), game="cheese")
    stops, graph = squares_of(race, "cheese"), graph_of(maze)
    steps = {stop: networkx.shortest_path_length(graph, stop) for stop in (maze.start, *stops)}
    tours = ((maze.start, *order, *maze.granaries) for order in permutations(stops))
    follow_hints(race, ann)
    assert (
        len(ann.steps) == race.game.shortest == min(sum(steps[a][b] for a, b in pairwise(t)) for t in tours)
    )


def test_the_perfect_tour_is_right_in_a_hall_too_large_to_measure():
    race, ann = race_in(Maze.filled(300, 300, FLOOR, 0, (150 * 300 + 150,)), game="cheese")
    follow_hints(race, ann)
    assert len(ann.steps) == race.game.shortest


def test_each_step_of_handicap_starts_further_along_the_tour_but_leaves_a_cheese_to_find():
    race, *racers = race_in(hunt_maze(2, 25), *({"handicap": n} for n in range(9)), game="cheese")
    to_go = [race.game.to_go(racer) for racer in racers]
    assert to_go == sorted(set(to_go), reverse=True)
    assert {racer.seeks for racer in racers} == {"cheese"}


def test_a_maze_with_no_room_for_three_cheeses_is_refused():
    with pytest.raises(Refusal, match="maze_too_small"):
        race_in(sketch("S..G"), game="cheese")
