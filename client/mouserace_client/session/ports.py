"""What a session needs of the outside world. No call blocks, and answers come on the caller's thread."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, Protocol

import msgspec

from mouserace.mazes.maze import Maze
from mouserace.problem import Problem
from mouserace.protocol.commands import Command, Hello
from mouserace.protocol.events import Event, ServerListing
from mouserace.rules.classroom import ClassRules
from mouserace.rules.settings import Settings
from mouserace.storage.replay import Replay
from mouserace_client.address import Address
from mouserace_client.play.server_clock import ServerClock
from mouserace_client.play.tracks import Ghost

OnProblem = Callable[[Problem], object]


class Ticket(msgspec.Struct, frozen=True):
    """What a window needs to get its seats back after it was killed."""

    address: str
    room: str
    seats: list[tuple[str, str]]
    """The name and token of each local player."""
    is_private: bool


class Hosting(NamedTuple):
    name: str
    is_classroom: bool = False
    class_rules: ClassRules = ClassRules()


class LinkHandlers(NamedTuple):
    on_events: Callable[[list[Event], int], object]
    """Given one message, and the local time at which it arrived."""
    on_drop: Callable[[], object]
    """The link is down, and is being restored."""
    on_failure: OnProblem
    """The link is lost for good, or was never made."""


class RoomLink(Protocol):
    def send(self, command: Command) -> None: ...

    def close(self) -> None:
        """Gives up the seat."""


class Network(Protocol):
    def connect(
        self, address: Address, room: str, hello: Hello, clock: ServerClock, handlers: LinkHandlers
    ) -> RoomLink: ...

    def list_rooms(self, address: Address, done: Callable[[ServerListing | None], object]) -> None: ...

    def start_server(
        self, hosting: Hosting | None, done: Callable[[Address], object], failed: OnProblem
    ) -> None:
        """With no `hosting` it is private: the LAN cannot reach it."""

    def release_server(self, *, stop: bool) -> None:
        """Let go of the server that we started. Unless stopped, it ends when its last player has gone."""


class Storage(Protocol):
    def store_race(self, packed: bytes, seats: set[int], done: Callable[[Replay], object]) -> None:
        """Unpacks a replay, and adds it to the records if any of these seats raced in it."""

    def load_ghost(
        self, name: str, maze: Maze, settings: Settings, done: Callable[[Ghost | None], object]
    ) -> None: ...
    def write_draft(self, name: str, maze: Maze) -> None: ...
    def discard_draft(self, name: str) -> None: ...
    def keep_ticket(self, ticket: Ticket) -> None: ...
    def discard_ticket(self) -> None: ...


CallLater = Callable[[float, Callable[[], object]], object]
"""Takes the seconds to wait, and what to do then."""


@dataclass(frozen=True)
class Ports:
    network: Network
    storage: Storage
    call_later: CallLater
