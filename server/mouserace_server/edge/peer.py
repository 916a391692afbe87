"""What the rooms and a connection know of each other."""

from collections.abc import Sequence
from typing import Protocol

from websockets.frames import Frame, Opcode

from mouserace.protocol.commands import Command
from mouserace.protocol.events import Event
from mouserace.protocol.wire import encode_events
from mouserace.rules.refusals import Reason


def frame_of(events: Sequence[Event]) -> bytes:
    """A whole websocket message, which can be written to any number of sockets."""
    return Frame(Opcode.BINARY, encode_events(events)).serialize(mask=False)


class SeatHandler(Protocol):
    """What a connection serves once its hello is accepted."""

    def heard(self, now: int) -> None: ...
    def handle_command(self, command: Command, now: int) -> None: ...
    def drained(self) -> None: ...
    def hung_up(self, *, said_goodbye: bool) -> None: ...


class Peer(Protocol):
    """The other end of a websocket."""

    address: str
    path: str
    handler: SeatHandler | None
    is_backed_up: bool
    """It has much left to read. `SeatHandler.drained` tells when that is over."""

    def write(self, frame: bytes) -> None: ...
    def probe(self, now: int) -> None: ...
    def refuse(self, reason: Reason, *, final: bool = False) -> None: ...
    def close(self) -> None: ...
