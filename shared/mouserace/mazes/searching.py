"""The two searches as demonstrations, taken from the code that gives the game its hints."""

from typing import SupportsIndex

from mouserace.mazes.backtrack import any_route
from mouserace.mazes.demonstration import Demonstration
from mouserace.mazes.depths import NO_ROUTE, DepthMap
from mouserace.mazes.frame import Frame
from mouserace.mazes.maze import Maze


def show_backtracking(maze: Maze) -> Demonstration:
    shown, frame = Demonstration(maze, maze.squares()), Frame(maze.rows, maze.cols)

    class Trail(list[int]):
        def append(self, spot: int) -> None:
            super().append(spot)
            [square] = frame.squares([spot])
            shown.add({square: "active"}, square, counts=True)

        def pop(self, index: SupportsIndex = -1) -> int:
            spot = super().pop(index)
            left, *back = frame.squares([spot, *self[-1:]])
            shown.add({left: "spent"}, back[0] if back else left)
            return spot

    shown.route = any_route(maze, maze.start, Trail)
    return shown


def show_flood(maze: Maze) -> Demonstration:
    """A depth map is its own log: the flood reached the squares in the order of their depths."""
    shown, depths = Demonstration(maze, maze.squares()), DepthMap(maze)
    shown.depths = {square: depth for square, depth in enumerate(depths.by_square()) if depth != NO_ROUTE}
    for square in sorted(shown.depths, key=shown.depths.__getitem__):
        shown.add({square: "flooded"}, counts=True)
    shown.route = depths.route(maze.start)
    for square in shown.route:
        shown.add({square: "active"}, square)
    return shown
