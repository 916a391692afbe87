import pickle

import networkx
from hypothesis import given

from mouserace.mazes.depths import DepthMap
from tests.shared.mazes.sketches import distances_in, graph_of, scattered_mazes, sketch


@given(scattered_mazes())
def test_depths_agree_with_networkx_and_are_minus_one_for_walls_and_cut_off_floor(maze):
    depths, distances = DepthMap(maze), distances_in(maze)
    expected = [distances.get(square, -1) for square in range(maze.area)]
    assert [depths.steps_from(square) for square in range(maze.area)] == expected
    assert depths.by_square().tolist() == expected


@given(scattered_mazes())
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


def test_a_limit_cuts_the_route_to_that_many_steps():
    depths = DepthMap(sketch("S..G"))
    assert [depths.route(0, limit) for limit in (0, 2, 9)] == [[0], [0, 1, 2], [0, 1, 2, 3]]


def test_a_depth_map_survives_the_trip_from_a_worker_process():
    depths = pickle.loads(pickle.dumps(DepthMap(sketch("S# .G"))))
    assert depths.route(0) == [0, 2, 3]
