"""The mazes whose route has been shown on this machine. Nobody here sets a record on those."""

from contextlib import suppress

from mouserace.mazes.maze import Maze
from mouserace.problem import Problem
from mouserace.storage.keys import digest, key
from mouserace.storage.records import Records


def mark_route_seen(maze: Maze) -> None:
    with suppress(Problem):  # records that cannot be used keep no best times either
        Records().mark_route_seen(maze, [_device()])


def has_seen_route(maze: Maze) -> bool:
    with suppress(Problem):
        return _device() in Records().who_saw_route(maze)
    return False


def _device() -> str:
    """As a server knows this machine, so that a server which shares our records shares these marks."""
    return digest(key("machine"))
