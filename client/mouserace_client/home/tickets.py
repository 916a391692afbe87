"""What a window needs to get its seats back after it was killed."""

import secrets
import time
from contextlib import suppress
from pathlib import Path

import msgspec
from filelock import FileLock

from mouserace.files.atomic import write_atomically
from mouserace.storage.folders import data_folder

GOOD_FOR_S = 70
"""The server keeps a seat for a minute, and a ticket is renewed every few seconds."""


class Ticket(msgspec.Struct, frozen=True):
    address: str
    room: str
    seats: list[tuple[str, str]]
    """The name and token of each local player."""
    is_private: bool


class TicketStore:
    """Holds this window's ticket under a lock, which the system frees when the window dies."""

    def __init__(self) -> None:
        self._folder = data_folder() / "seats"
        self._path = self._folder / f"{secrets.token_hex(8)}.json"
        self._lock = _lock_for(self._path)

    def keep(self, ticket: Ticket) -> None:
        with suppress(OSError):  # without a ticket the game still plays
            self._folder.mkdir(parents=True, exist_ok=True)
            if not self._lock.is_locked:
                self._lock.acquire()
            write_atomically(self._path, msgspec.json.encode(ticket), private=True)

    def discard(self) -> None:
        with suppress(OSError):
            self._path.unlink(missing_ok=True)
            self._lock.release()
            Path(self._lock.lock_file).unlink(missing_ok=True)

    def claim(
        self, address: str | None = None, room: str | None = None, name: str | None = None
    ) -> Ticket | None:
        """Take over the ticket of a window that died, if there is one that fits."""
        for path in self._folder.glob("*.json"):
            with suppress(OSError, msgspec.MsgspecError), _lock_for(path):
                if time.time() - path.stat().st_mtime > GOOD_FOR_S:
                    path.unlink()
                    continue
                ticket = msgspec.json.decode(path.read_bytes(), type=Ticket)
                wanted = zip(
                    (address, room, name), (ticket.address, ticket.room, ticket.seats[0][0]), strict=True
                )
                if all(given in (None, held) for given, held in wanted):
                    path.unlink()
                    return ticket
        return None


def _lock_for(path: Path) -> FileLock:
    return FileLock(path.with_suffix(".lock"), timeout=0, thread_local=False)
