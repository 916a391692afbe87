"""The one place where a room records what has happened. `views` reads it for each player."""

from collections import deque
from collections.abc import Collection
from typing import NamedTuple

from mouserace.protocol.events import Event, Said

MAX_SIZE = 20_000
"""In entries and their squares. A reader who falls further behind is told everything afresh."""
CHAT_KEPT = 100
"""Lines, for those who were away."""


class Move(NamedTuple):
    """A step was handled, and left the mouse in this pose."""

    seat: int
    pose: int


class Notice(NamedTuple):
    event: Event
    to: int | None = None
    """One seat, or None for all."""
    edition: int | None = None
    """Set if the event means nothing once that maze has been replaced."""


class Sight(NamedTuple):
    """Squares that have come out of the fog."""

    squares: Collection[int]
    to: int | None
    """One racer, or None for everybody who is not racing."""


class ThingChange(NamedTuple):
    """A thing has come, gone or changed."""

    thing: int


Entry = Move | Notice | Sight | ThingChange


class NewsLog:
    """A room's append-only log. Each reader keeps a position: the `end` that it had when they last read."""

    def __init__(self) -> None:
        self.end = 0
        self.updated_at = 0
        """The position of the latest change to the room's state."""
        self.chat: deque[Said] = deque(maxlen=CHAT_KEPT)
        self._entries: list[Entry | None] = []
        self._sizes: list[int] = []
        self._size = 0

    @property
    def last_said(self) -> int:
        return self.chat[-1].id if self.chat else 0

    def add(self, entry: Entry | None, size: int = 1) -> None:
        self.end += 1
        self._entries.append(entry)
        self._sizes.append(size)
        self._size += size
        while self._size > MAX_SIZE:
            older = (len(self._entries) + 1) // 2
            self._size -= sum(self._sizes[:older])
            del self._entries[:older], self._sizes[:older]

    def note_update(self) -> None:
        """The state may have changed. Readers work out how, by comparing it with what they were told."""
        self.add(None)
        self.updated_at = self.end

    def since(self, position: int) -> list[Entry] | None:
        """None if some of it has been forgotten."""
        skipped = len(self._entries) - (self.end - position)
        return None if skipped < 0 else list(filter(None, self._entries[skipped:]))

    def forget(self) -> None:
        """For when everybody has read all of it."""
        self._entries.clear()
        self._sizes.clear()
        self._size = 0
