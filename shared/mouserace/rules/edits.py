"""What an edit does to a maze, on the server and in every mirror alike."""

from collections.abc import Iterable

from mouserace.mazes.maze import Maze


def edited(
    maze: Maze, floor: Iterable[int], wall: Iterable[int], start: int, granaries: tuple[int, ...]
) -> Maze:
    """Floor is laid before the markers move and walls after, so that they never stand in a wall."""
    opened = Maze(maze.rows, maze.cols, maze.painted(floor=floor).bits, start, granaries)
    return opened.painted(wall=wall)
