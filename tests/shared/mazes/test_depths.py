import pickle

import networkx
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mouserace.mazes.algorithms import ALGORITHMS
from mouserace.mazes.depths import DepthMap
from mouserace.mazes.generate import generate
from mouserace.mazes.recipe import Recipe
from tests.shared.mazes.sketches import distances_in, graph_of, scattered_mazes, sketch


@st.composite
def edited_mazes(draw):
    """Corridors, which a few strokes may join into loops or cut off."""
    sides, algorithm = st.integers(5, 15), st.sampled_from(list(ALGORITHMS))
    maze = generate(Recipe(draw(sides), draw(sides), draw(algorithm), seed=draw(st.integers(0, 999))))
    strokes = st.sets(st.integers(0, maze.area - 1), max_size=3)
    return maze.painted(floor=draw(strokes), wall=draw(strokes) - {maze.start, *maze.granaries})


@given(scattered_mazes() | edited_mazes())
def test_depths_agree_with_networkx_and_are_minus_one_for_walls_and_cut_off_floor(maze):
    depths, distances = DepthMap(maze), distances_in(maze)
    expected = [distances.get(square, -1) for square in range(maze.area)]
    assert [depths.steps_from(square) for square in range(maze.area)] == expected
    assert depths.by_square().tolist() == expected


@given(scattered_mazes() | edited_mazes())
def test_the_route_from_any_square_is_a_shortest_path_and_starts_downhill(maze):
    depths, distances, graph = DepthMap(maze), distances_in(maze), graph_of(maze)
    for square in range(maze.area):
        route = depths.route(square)
        assert len(route) == distances.get(square, -1) + 1
        if len(route) > 1:
            assert networkx.is_path(graph, route)
            assert (route[0], route[1]) == (square, maze.step(square, depths.downhill(square)))
            assert route[-1] in maze.granaries
        else:
            assert depths.downhill(square) is None


@pytest.mark.parametrize(
    ("picture", "steps"),
    [
        ("G..#. .#.## S..#.", 2),  # a bare ring, with no fork to meet at
        ("G....#. ##.#.## ##S..#.", 4),
    ],
)
def test_the_shorter_way_round_a_loop_counts(picture, steps):
    maze = sketch(picture)
    assert DepthMap(maze).steps_from(maze.start) == steps


def test_of_equally_short_ways_the_route_prefers_right_then_down_then_left():
    assert DepthMap(sketch("S. .G")).route(0) == [0, 1, 3]
    assert DepthMap(sketch(".S G.")).route(1) == [1, 3, 2]
    assert DepthMap(sketch("G. .S")).route(3) == [3, 2, 0]


def test_a_limit_cuts_the_route_to_that_many_steps():
    depths = DepthMap(sketch("S..G"))
    assert [depths.route(0, limit) for limit in (0, 2, 9)] == [[0], [0, 1, 2], [0, 1, 2, 3]]


@pytest.mark.parametrize("loops", [0, 10])
def test_a_depth_map_survives_the_trip_from_a_worker_process(loops):
    maze = generate(Recipe(20, 20, loops=loops))
    depths, distances = pickle.loads(pickle.dumps(DepthMap(maze))), distances_in(maze)
    assert depths.by_square().tolist() == [distances.get(square, -1) for square in range(maze.area)]
    assert len(depths.route(maze.start)) == distances[maze.start] + 1
