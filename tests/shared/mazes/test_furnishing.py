from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mouserace.mazes.codes import code_of, recipe_from_text
from mouserace.mazes.depths import DepthMap
from mouserace.mazes.generate import generate
from mouserace.mazes.paths import EVERYWHERE, Paths
from mouserace.mazes.pieces import FAMILIES
from mouserace.mazes.recipe import SEEDS, Algorithm, Difficulty, Recipe, Shape, Start
from mouserace.problem import Problem
from tests.shared.mazes.plain_search import plain_search

RECIPES = st.builds(
    Recipe,
    rows=st.integers(5, 20),
    cols=st.integers(5, 20),
    algorithm=st.sampled_from(get_args(Algorithm)),
    start=st.sampled_from(get_args(Start)),
    loops=st.sampled_from([0, 15, 100]),
    difficulty=st.sampled_from(get_args(Difficulty)),
    seed=st.integers(0, SEEDS - 1),
    shape=st.sampled_from(get_args(Shape)),
    pieces=st.lists(st.sampled_from(FAMILIES), min_size=1).map(tuple),
)


@given(RECIPES)
def test_any_recipe_gives_a_maze_with_a_way_home_and_back_from_everywhere(recipe):
    assert recipe_from_text(code_of(recipe), Recipe()) == recipe
    maze = generate(recipe)
    steps, has_trap = plain_search(maze)
    assert steps > 0 and not has_trap
    assert set(maze.families) <= set(recipe.pieces)
    paths = Paths(maze)
    for home in (maze.start, *maze.granaries):  # where each game's mice begin
        reached = paths.flood([home], EVERYWHERE)
        back = paths.flood(filter(paths.on({home}), reached), EVERYWHERE, backward=True)
        assert reached.keys() <= back.keys()


@pytest.mark.parametrize("pieces", [*zip(FAMILIES), FAMILIES])
@pytest.mark.parametrize("seed", range(4))
def test_a_default_maze_has_the_kinds_that_were_asked_for_and_they_change_its_route(pieces, seed):
    maze = generate(Recipe(seed=seed, pieces=pieces))
    assert maze.families == pieces
    assert DepthMap(maze).steps_from(maze.start) != DepthMap(maze.without_pieces()).steps_from(maze.start)


def test_a_recipe_too_large_for_pieces_is_refused():
    with pytest.raises(Problem, match="at most 64"):
        Recipe(65, 9, pieces=("ice",))


def test_a_code_with_the_wrong_version_is_noticed():
    for code in (code_of(Recipe()).replace("M1", "M2"), code_of(Recipe(shape="yard")).replace("M2", "M1")):
        with pytest.raises(Problem, match="has a mistake"):
            recipe_from_text(code, Recipe())
