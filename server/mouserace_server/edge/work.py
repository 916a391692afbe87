"""What rooms need done that takes long or touches the disk. Each job calls `done` later, with its answer."""

from collections.abc import Callable
from typing import Protocol

from mouserace_server.room.jobs import Archive, Build, Built


class Cancellable(Protocol):
    def cancel(self) -> object: ...


class Work(Protocol):
    def build(self, job: Build, done: Callable[[Built], None]) -> Cancellable: ...

    def archive(self, job: Archive, done: Callable[[bytes, bool], None]) -> None:
        """Answers with the packed replay, and whether it and every room saved so far are safely on disk."""

    def save_room(self, name: str, checkpoint: bytes | None) -> None:
        """None forgets the room."""
