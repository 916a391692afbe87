import networkx
from hypothesis import given

from mouserace.mazes.backtrack import any_route
from mouserace.mazes.maze import FLOOR, Maze
from tests.shared.mazes.sketches import distances_in, graph_of, scattered_mazes


@given(scattered_mazes())
def test_any_route_is_found_exactly_where_there_is_one(maze):
    distances, graph = distances_in(maze), graph_of(maze)
    for square in range(maze.area):
        route = any_route(maze, square)
        assert bool(route) == (square in distances)
        if route:
            assert networkx.is_simple_path(graph, route)
            assert route[0] == square
            assert route[-1] in maze.granaries


def test_it_crosses_an_open_hall_directly():
    hall = Maze.filled(30, 50, FLOOR, 30 * 50 - 1, (0,))
    assert len(any_route(hall, hall.start)) == 30 + 50 - 1


def test_it_gives_up_on_a_large_hall_whose_granary_is_walled_in():
    hall = Maze.filled(150, 150, FLOOR, 150 * 150 - 1, (0,)).painted(wall=[1, 150])
    assert any_route(hall, hall.start) == []
