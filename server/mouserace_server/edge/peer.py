"""What the rooms and a connection know of each other."""

from collections.abc import Callable, Sequence
from typing import NamedTuple, Protocol

from websockets.frames import Frame, Opcode

from mouserace.protocol import wire
from mouserace.protocol.commands import Command
from mouserace.protocol.events import Event
from mouserace.rules.refusals import Reason


class Codec(NamedTuple):
    """How one connection's messages are encoded."""

    opcode: Opcode
    encode: Callable[[Event], bytes]
    encode_events: Callable[[Sequence[Event]], bytes]
    decode_command: Callable[[bytes], Command]

    def frame_of(self, events: Sequence[Event]) -> bytes:
        """A whole websocket message, which can be written to any number of sockets."""
        return Frame(self.opcode, self.encode_events(events)).serialize(mask=False)


MSGPACK = Codec(Opcode.BINARY, wire.encode, wire.encode_events, wire.decode_command)
JSON = Codec(Opcode.TEXT, wire.encode_json, wire.encode_json_events, wire.decode_json_command)

TIMED_DATA = b"t"
TIMED_PING = Frame(Opcode.PING, TIMED_DATA).serialize(mask=False)


class SeatHandler(Protocol):
    """What a connection serves once its hello is accepted."""

    def handle_command(self, command: Command, now: int) -> None: ...
    def answered(self, now: int) -> None:
        """A pong has come for TIMED_PING."""

    def drained(self) -> None: ...
    def hung_up(self, *, said_goodbye: bool) -> None: ...


class Peer(Protocol):
    """The other end of a websocket."""

    address: str
    path: str
    codec: Codec
    is_web_page: bool
    handler: SeatHandler | None
    is_backed_up: bool
    """It has much left to read. `SeatHandler.drained` tells when that is over."""

    def write(self, frame: bytes) -> None: ...
    def refuse(self, reason: Reason, *, final: bool = False) -> None: ...
    def close(self) -> None: ...
