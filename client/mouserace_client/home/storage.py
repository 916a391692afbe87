"""A session's storage in the home folder, run in the background."""

from collections.abc import Callable
from functools import partial

from mouserace.mazes.maze import Maze
from mouserace.problem import Problem
from mouserace.rules.settings import Settings
from mouserace.storage.records import Records
from mouserace.storage.replay import Replay, unpack_replay
from mouserace_client.background import Background
from mouserace_client.home import drafts
from mouserace_client.home.recordings import load_ghost
from mouserace_client.home.tickets import TicketStore
from mouserace_client.play.tracks import Ghost
from mouserace_client.session.ports import Ticket


class HomeStorage:
    """Implements `session.ports.Storage`. Everything is done in the order in which it was asked for."""

    def __init__(self, background: Background, tickets: TicketStore) -> None:
        self._background = background
        self._tickets = tickets

    def store_race(self, packed: bytes, seats: set[int], done: Callable[[Replay], object]) -> None:
        def store() -> Replay:
            replay = unpack_replay(packed)
            try:
                if any(row.entrant.seat in seats for row in replay.results.rows):
                    Records().add(replay, packed)
            except Problem as problem:  # the replay can still be watched
                self._background.post(partial(self._background.report, problem))
            return replay

        self._background.in_order(store, done)

    def load_ghost(
        self, name: str, maze: Maze, settings: Settings, done: Callable[[Ghost | None], object]
    ) -> None:
        self._background.in_order(partial(load_ghost, name, maze, settings), done)

    def write_draft(self, name: str, maze: Maze) -> None:
        self._background.in_order(partial(drafts.write_draft, name, maze))

    def discard_draft(self, name: str) -> None:
        self._background.in_order(partial(drafts.discard_draft, name))

    def keep_ticket(self, ticket: Ticket) -> None:
        self._background.in_order(partial(self._tickets.keep, ticket))

    def discard_ticket(self) -> None:
        self._background.in_order(self._tickets.discard)
