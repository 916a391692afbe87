"""Any path: the route that a mouse finds by heading for the granary and backing out of dead ends."""

from collections.abc import Callable

from mouserace.mazes.bearings import nearest_granary, open_steps, toward
from mouserace.mazes.frame import Frame
from mouserace.mazes.maze import Maze
from mouserace.mazes.paths import Paths
from mouserace.mazes.pieces import square_of


def any_route(maze: Maze, square: int, new_trail: Callable[[], list[int]] = list) -> list[int]:
    """The poses from `square` to a granary, both included. Empty if there is no route.

    Without pieces, the search keeps its spots in a list from `new_trail`, through which it can be followed.
    """
    if maze.pieces:
        return _among_pieces(maze, square)
    if not maze.is_floor(square):
        return []
    frame = Frame(maze.rows, maze.cols)
    granaries = {frame.spot(granary) for granary in maze.granaries}
    target_row, target_col = maze.position(nearest_granary(maze, square))
    # A square stays visited after backing out of it, which keeps an open hall linear.
    unvisited = frame.floor_of(maze)
    trail = new_trail()
    trail.append(frame.spot(square))
    while trail and (spot := trail[-1]) not in granaries:
        unvisited[spot] = 0
        row, col = divmod(spot, frame.stride)
        for direction in toward(target_row - row, target_col - col):
            if unvisited[near := spot + frame.steps[direction]]:
                trail.append(near)
                break
        else:
            trail.pop()
    return frame.squares(trail)


def _among_pieces(maze: Maze, pose: int) -> list[int]:
    """The same search over poses, which is too slow for the sizes that a maze without pieces can have."""
    paths, target = Paths(maze), nearest_granary(maze, square_of(pose))
    trail, visited = [pose], set[int]()
    while trail and square_of(trail[-1]) not in maze.granaries:
        visited.add(trail[-1])
        if fresh := [near for near in paths[trail[-1]] if near not in visited]:
            trail.append(min(fresh, key=lambda near: open_steps(maze, square_of(near), target)))
        else:
            trail.pop()
    return trail
