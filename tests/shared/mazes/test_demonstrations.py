from itertools import pairwise
from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mouserace.mazes.backtrack import any_route
from mouserace.mazes.carving import show_carving
from mouserace.mazes.demonstration import show_backtracking, show_flood
from mouserace.mazes.depths import DepthMap
from mouserace.mazes.generate import generate
from mouserace.mazes.recipe import Algorithm, Recipe, Start
from tests.shared.mazes.sketches import sketch

SIDES = st.integers(5, 12)
RECIPES = st.builds(
    Recipe,
    SIDES,
    SIDES,
    st.sampled_from(get_args(Algorithm)),
    st.sampled_from(get_args(Start)),
    st.sampled_from([0, 0, 30]),
    seed=st.integers(0, 999),
)


def shades_after(shown):
    shades = {square: "floor" if kind else "wall" for square, kind in enumerate(shown.before)}
    for step in shown.steps:
        shades |= step.changes
    return list(shades.values())


@given(RECIPES)
def test_carving_ends_in_the_very_maze_of_the_recipe_with_nothing_left_lit(recipe):
    shown = show_carving(recipe)
    assert shown.maze == generate(recipe)
    assert shades_after(shown) == ["floor" if kind else "wall" for kind in shown.maze.squares()]


@pytest.mark.parametrize(
    ("algorithm", "shades"),
    [
        ("depth-first", {"floor", "active"}),
        ("prim", {"floor", "waiting"}),
        ("kruskal", {"floor"}),
        ("wilson", {"floor", "active", "wall"}),
        ("division", {"floor", "active", "wall"}),
    ],
)
def test_each_generator_shows_its_own_way_of_working(algorithm, shades):
    steps = show_carving(Recipe(11, 11, algorithm, "corner")).steps
    assert {shade for step in steps for shade in step.changes.values()} == shades
    assert algorithm == "division" or steps[-1].tally == 6 * 6 - 1


def test_backtracking_enters_a_dead_end_and_retreats():
    maze = sketch("S..#G .###. .....")
    shown = show_backtracking(maze)
    assert [step.head for step in shown.steps[:6]] == [0, 1, 2, 1, 0, 5]
    assert [square for square, shade in enumerate(shades_after(shown)) if shade == "spent"] == [1, 2]
    assert (shown.route, shown.steps[-1].tally) == (any_route(maze, maze.start), 11)


def test_on_a_default_maze_the_searches_find_one_route_by_different_work():
    maze = generate(Recipe())
    backtracking, flood = show_backtracking(maze), show_flood(maze)
    assert backtracking.route == flood.route == DepthMap(maze).route(maze.start)
    assert len(flood.route) < backtracking.steps[-1].tally < flood.steps[-1].tally == sum(maze.squares())
    flooded = [square for step in flood.steps for square, shade in step.changes.items() if shade == "flooded"]
    assert flooded[0] in maze.granaries
    assert all(0 <= flood.depths[later] - flood.depths[earlier] <= 1 for earlier, later in pairwise(flooded))


@pytest.mark.parametrize("show", [show_backtracking, show_flood])
def test_a_search_with_no_route_ends_without_one(show):
    shown = show(sketch("S.#.G"))
    assert (shown.route, shown.steps[-1].tally) == ([], 2)
