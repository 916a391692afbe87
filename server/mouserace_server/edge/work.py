"""What rooms need done that takes long or touches the disk. Each job calls `done` later, with its answer."""

from collections.abc import Callable
from typing import Protocol

from mouserace.mazes.depths import DepthMap
from mouserace.mazes.maze import Maze
from mouserace_server.room.jobs import Archive, Build, SyncHints

Built = tuple[Maze, DepthMap] | None
"""None if the maze could not be made."""


class Cancellable(Protocol):
    def cancel(self) -> object: ...


class Work(Protocol):
    def build(self, job: Build, done: Callable[[Built], None]) -> Cancellable: ...

    def archive(self, job: Archive, done: Callable[[bytes, bool], None]) -> None:
        """Answers with the packed replay, and whether it and every room saved so far are safely on disk."""

    def sync_hints(self, job: SyncHints, done: Callable[[set[str]], None]) -> None: ...

    def save_room(self, name: str, checkpoint: bytes | None) -> None:
        """None forgets the room."""
