"""How a generated maze is finished for the game that it is made for. Maze codes depend on all of it."""

from collections.abc import Callable, Iterator

from mouserace.mazes.maze import Direction, Maze, hops
from mouserace.mazes.paths import Paths
from mouserace.mazes.recipe import Shape

CIRCUIT_SQUARES = 2000
"""Dead ends are opened among this many squares around the granary."""


def _yard(maze: Maze) -> Maze:
    """The granary changes places with the start, so that it stands in the middle, in a yard."""
    yard = maze.around(maze.start, 1)
    return Maze(maze.rows, maze.cols, maze.painted(floor=yard).bits, maze.granaries[-1], (maze.start,))


def _circuit(maze: Maze) -> Maze:
    """A yard, where no cat can corner a mouse: each dead end is opened up, or else filled in."""
    maze = _yard(maze)
    paths, floor, wall = Paths(maze), set[int](), set[int]()
    for square in paths.flood(maze.granaries, CIRCUIT_SQUARES):
        if len(paths[square]) == 1 and not floor & maze.around(square, 1):
            if (gap := next(_gaps_from(maze, square), None)) is not None:
                floor.add(gap)
            elif square != maze.start:
                wall.add(square)
    return maze.painted(floor, wall)


def _gaps_from(maze: Maze, square: int) -> Iterator[int]:
    """The walls beside a square that have floor behind them."""
    row, col = maze.position(square)
    room = row > 1, col < maze.cols - 2, row < maze.rows - 2, col > 1
    for direction, hop in zip(Direction, hops(maze.cols), strict=True):
        if room[direction] and not maze.is_floor(square + hop) and maze.is_floor(square + 2 * hop):
            yield square + hop


SHAPES: dict[Shape, Callable[[Maze], Maze]] = {"plain": lambda maze: maze, "yard": _yard, "circuit": _circuit}
