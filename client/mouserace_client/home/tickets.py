"""Seat tickets on disk, so that a window that was killed can be opened again in its room."""

import secrets
import socket
import time
from contextlib import suppress

import msgspec

from mouserace.files.atomic import write_atomically
from mouserace.storage.folders import data_folder
from mouserace_client.session.ports import Ticket

GOOD_FOR_S = 70
"""A ticket is renewed every few seconds. A window that is opened later than this starts afresh."""

_LOOPBACK = "127.0.0.1"


class _Held(msgspec.Struct, frozen=True):
    ticket: Ticket
    computer: str
    port: int


class TicketStore:
    """A window shows that it lives by holding a loopback port, which the system frees when it dies.

    A file lock would do the same, but some schools' network homes have none.
    """

    def __init__(self) -> None:
        self._folder = data_folder() / "seats"
        self._path = self._folder / f"{secrets.token_hex(8)}.json"
        self._sign_of_life: socket.socket | None = None

    def keep(self, ticket: Ticket) -> None:
        with suppress(OSError):  # without a ticket the game still plays
            self._sign_of_life = self._sign_of_life or _bound_to(0)
            held = _Held(ticket, socket.gethostname(), self._sign_of_life.getsockname()[1])
            self._folder.mkdir(parents=True, exist_ok=True)
            write_atomically(self._path, msgspec.json.encode(held), private=True)

    def discard(self) -> None:
        with suppress(OSError):
            self._path.unlink(missing_ok=True)

    def claim(
        self, address: str | None = None, room: str | None = None, name: str | None = None
    ) -> Ticket | None:
        """Take over the ticket of a window that died on this computer, if there is one that fits."""
        for path in self._folder.glob("*.json"):
            with suppress(OSError, OverflowError, msgspec.MsgspecError):
                if time.time() - path.stat().st_mtime > GOOD_FOR_S:
                    path.unlink()
                    continue
                held = msgspec.json.decode(path.read_bytes(), type=_Held)
                ticket = held.ticket
                wanted = socket.gethostname(), address, room, name
                found = held.computer, ticket.address, ticket.room, ticket.seats[0][0]
                if all(given in (None, has) for given, has in zip(wanted, found, strict=True)):
                    with _bound_to(held.port):
                        path.unlink()
                    return ticket
        return None


def _bound_to(port: int) -> socket.socket:
    """Raises OSError if the port is held. It never listens, so nothing can connect to it."""
    holder = socket.socket()
    try:
        holder.bind((_LOOPBACK, port))
    except OSError, OverflowError:
        holder.close()
        raise
    return holder
