from itertools import product
from random import Random
from statistics import mean
from typing import get_args

import networkx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mouserace.mazes.algorithms import ALGORITHMS
from mouserace.mazes.challenge import challenge_of
from mouserace.mazes.depths import DepthMap
from mouserace.mazes.generate import carve, generate
from mouserace.mazes.maze import MAX_SIDE
from mouserace.mazes.recipe import SEEDS, Algorithm, Difficulty, Recipe, Start
from tests.shared.mazes.sketches import distances_in, graph_of

every_algorithm = pytest.mark.parametrize("algorithm", get_args(Algorithm))
recipes = st.builds(
    Recipe,
    rows=st.integers(5, 30),
    cols=st.integers(5, 30),
    algorithm=st.sampled_from(get_args(Algorithm)),
    start=st.sampled_from(get_args(Start)),
    loops=st.just(0) | st.integers(0, 100),
    difficulty=st.sampled_from(get_args(Difficulty)),
    seed=st.integers(0, SEEDS - 1),
)


def assert_well_formed(maze, recipe):
    graph, squares, cols = graph_of(maze), maze.squares(), maze.cols
    assert (maze.rows, maze.cols, maze.granaries) == (recipe.rows, recipe.cols, (maze.area - 1,))
    assert networkx.is_connected(graph)
    assert networkx.is_tree(graph) == (recipe.loops == 0)
    assert all(
        any(edge) for edge in (squares[:cols], squares[-cols:], squares[::cols], squares[cols - 1 :: cols])
    )


def test_every_algorithm_that_a_recipe_can_name_is_in_the_table():
    assert set(ALGORITHMS) == set(get_args(Algorithm))


@every_algorithm
@pytest.mark.parametrize("start", get_args(Start))
def test_every_parity_is_connected_has_no_solid_edge_and_loops_only_on_request(algorithm, start):
    chance = Random(1).random
    # Four sides in a row give both parities of the side with both parities of its middle.
    for rows, cols, loops in product(range(5, 9), range(5, 9), (0, 0, 0, 1, 100)):
        recipe = Recipe(rows=rows, cols=cols, algorithm=algorithm, start=start, loops=loops)
        assert_well_formed(carve(recipe, chance), recipe)


@given(recipes)
def test_any_recipe_gives_one_well_formed_maze_whose_depths_agree_with_networkx(recipe):
    maze = generate(recipe)
    assert_well_formed(maze, recipe)
    assert generate(recipe) == maze
    depths = DepthMap(maze)
    assert all(depths.steps_from(square) == steps for square, steps in distances_in(maze).items())


@every_algorithm
@pytest.mark.parametrize(("rows", "cols"), [(5, MAX_SIDE), (MAX_SIDE, 6), (140, 141)])
def test_long_and_large_mazes_are_well_formed(algorithm, rows, cols):
    recipe = Recipe(rows=rows, cols=cols, algorithm=algorithm)
    assert_well_formed(generate(recipe), recipe)


@every_algorithm
def test_different_seeds_give_different_mazes(algorithm):
    assert len({generate(Recipe(algorithm=algorithm, seed=seed)) for seed in range(10)}) == 10


def test_the_mouse_starts_where_the_recipe_says():
    def start_of(start, seed=0):
        maze = generate(Recipe(rows=18, cols=25, start=start, seed=seed))
        return maze.position(maze.start)

    assert start_of("centre") == (9, 12)
    assert start_of("corner") == (0, 0)
    random_starts = {start_of("random", seed) for seed in range(20)}
    assert len(random_starts) > 15
    assert not any(row > 9 and col > 12 for row, col in random_starts)


@pytest.mark.parametrize("percent", [1, 25, 100])
def test_loops_open_their_share_of_the_walls_between_passages(percent):
    graph = graph_of(generate(Recipe(rows=21, cols=21, start="corner", loops=percent)))
    # A tree on 11 x 11 cells leaves 100 links closed, and each one opened is a loop.
    assert len(networkx.cycle_basis(graph)) == percent


@pytest.mark.parametrize(("side", "forks"), [(18, 2), (25, 4), (40, 6)])
def test_default_mazes_nearly_always_have_real_forks_and_a_lure(side, forks):
    challenges = [challenge_of(generate(Recipe(rows=side, cols=side, seed=seed))) for seed in range(30)]
    assert sum(challenge.forks >= forks and challenge.lures >= 1 for challenge in challenges) >= 28


@every_algorithm
def test_harder_mazes_have_longer_routes_and_more_forks(algorithm):
    def averages(difficulty):
        mazes = (
            generate(Recipe(algorithm=algorithm, difficulty=difficulty, seed=seed)) for seed in range(10)
        )
        return [mean(values) for values in zip(*map(challenge_of, mazes), strict=True)]

    steps, forks, _ = zip(*map(averages, get_args(Difficulty)), strict=True)
    assert steps[0] < steps[1] < steps[2]
    assert forks[0] < forks[1] < forks[2]
