import tracemalloc
from random import Random
from statistics import median
from typing import get_args

import pytest
from hypothesis import assume, given

from mouserace.bots.levels import Level, explorer_for
from mouserace.mazes.depths import DepthMap
from mouserace.mazes.generate import generate
from mouserace.mazes.maze import FLOOR, MAX_SIDE, SIGHT, WALL, Direction, Maze
from mouserace.mazes.recipe import Algorithm, Recipe
from tests.shared.bots.runs import run
from tests.shared.mazes.sketches import scattered_mazes, sketch

LEVELS = get_args(Level)
every_level = pytest.mark.parametrize("level", LEVELS)


def ends_in_granary(maze, choices):
    square = maze.start
    for direction in choices:
        square = square if direction is None else maze.step(square, direction)
    return square in maze.granaries


@every_level
@pytest.mark.parametrize("algorithm", get_args(Algorithm))
@pytest.mark.parametrize("loops", [0, 20, 100])
def test_every_level_finishes_every_kind_of_maze(level, algorithm, loops):
    maze = generate(Recipe(rows=30, cols=31, algorithm=algorithm, loops=loops))
    assert ends_in_granary(maze, run(explorer_for(level, Random(1), DepthMap(maze)), maze))


@given(scattered_mazes())
def test_every_level_finishes_any_maze_with_a_route(maze):
    depths = DepthMap(maze)
    assume(depths.route(maze.start))
    for level in LEVELS:
        assert ends_in_granary(maze, run(explorer_for(level, Random(1), depths), maze))


@every_level
def test_a_bot_finishes_when_the_nearest_granary_is_walled_in(level):
    maze = sketch("""
        G#S.........
        ##########..
        ...........G
    """)
    assert ends_in_granary(maze, run(explorer_for(level, Random(1), None), maze))


@every_level
@pytest.mark.parametrize("loops", [0, 30])
def test_without_a_depth_map_nothing_out_of_sight_changes_a_choice(level, loops):
    maze = generate(Recipe(algorithm="kruskal", loops=loops))
    dark = Maze.filled(maze.rows, maze.cols, WALL, maze.start, maze.granaries)

    def only_in_sight(square):
        return dark.painted(floor=filter(maze.is_floor, maze.around(square, SIGHT)))

    assert run(explorer_for(level, Random(5), None), maze, only_in_sight) == run(
        explorer_for(level, Random(5), None), maze
    )


@every_level
def test_a_bot_finishes_when_some_of_its_steps_are_not_taken(level):
    maze, random = generate(Recipe(algorithm="wilson", loops=5)), Random(1)
    choices = run(explorer_for(level, Random(1), None), maze, is_taken=lambda: random.random() < 0.7)
    assert len(choices) > DepthMap(maze).steps_from(maze.start)


@every_level
def test_a_bot_that_is_put_back_at_the_start_still_finishes(level):
    maze = generate(Recipe(algorithm="prim"))
    pilot = explorer_for(level, Random(1), None)
    run(pilot, maze)
    assert ends_in_granary(maze, run(pilot, maze))


@every_level
def test_a_bot_with_nowhere_to_go_stands_still(level):
    maze = sketch("S#G")
    pilot = explorer_for(level, Random(1), DepthMap(maze))
    assert {pilot.choose(maze, maze.start) for _ in range(20)} == {None}


def test_each_level_beats_the_one_below_and_the_expert_is_perfect():
    mazes = [generate(Recipe(seed=seed)) for seed in range(15)]
    maps = list(map(DepthMap, mazes))
    easy, normal, hard, expert = (
        median(
            len(run(explorer_for(level, Random(1), depths), maze)) / depths.steps_from(maze.start)
            for maze, depths in zip(mazes, maps, strict=True)
        )
        for level in LEVELS
    )
    assert easy > 4 > normal > 1.5 > hard > expert == 1


def test_the_seed_decides_how_a_bot_runs():
    maze = generate(Recipe())
    first, again, other = (run(explorer_for("normal", Random(seed), None), maze) for seed in (1, 1, 2))
    assert first == again != other


def test_hard_crosses_the_largest_hall_at_full_pace():
    hall = Maze.filled(MAX_SIDE, MAX_SIDE, FLOOR, 0, (MAX_SIDE * MAX_SIDE - 1,))
    assert len(run(explorer_for("hard", Random(1), None), hall)) == 2 * (MAX_SIDE - 1)


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
def test_an_explorer_passes_a_dead_end_that_it_can_see(level):
    maze = sketch("""
        S.........
        #.#.#.###.
        #.#.#.###.
        #########G
    """)
    assert Direction.UP not in run(explorer_for(level, Random(1), None), maze)


@pytest.mark.parametrize("level", ["easy", "normal", "hard"])
def test_an_explorer_keeps_a_few_bytes_a_square_however_far_it_runs(level):
    maze = generate(Recipe(101, 101, seed=1))
    pilot, square, steps = explorer_for(level, Random(1), None), maze.start, 0
    tracemalloc.start()
    while square not in maze.granaries:
        if (direction := pilot.choose(maze, square)) is not None:
            square, steps = maze.step(square, direction), steps + 1
    taken, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert steps > 1000
    assert taken < 3 * maze.area
