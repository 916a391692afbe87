"""One socket as a websocket: bytes in, commands out."""

import asyncio
import socket
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol, cast

from websockets.frames import CloseCode, Frame, Opcode
from websockets.http11 import Request
from websockets.protocol import State
from websockets.server import ServerProtocol

from mouserace.protocol.commands import Command
from mouserace.protocol.events import Refused
from mouserace.protocol.wire import MAX_COMMAND_BYTES
from mouserace.rules.refusals import Reason, Refusal
from mouserace_server.edge import handshake, limits
from mouserace_server.edge.clock import now
from mouserace_server.edge.downloads import Downloads
from mouserace_server.edge.liveness import Liveness
from mouserace_server.edge.metrics import Metrics
from mouserace_server.edge.pages import Pages
from mouserace_server.edge.peer import JSON, MSGPACK, TIMED_DATA, Peer, SeatHandler

BACKLOG_BYTES = 64 * 1024
"""With more than this unsent, a player misses their turns until it has drained."""

_BYTES_PER_SLICE = 2048
_GOODBYES = (CloseCode.NORMAL_CLOSURE, CloseCode.NO_STATUS_RCVD)


class Pool(Protocol):
    """What a connection needs of the server that accepted it."""

    pages: Pages
    downloads: Downloads
    metrics: Metrics
    greet: Callable[[Peer, Command, int], None]

    def opened(self, connection: Connection) -> None: ...
    def closed(self, connection: Connection) -> None: ...


class Connection(asyncio.Protocol):
    """Drives the websockets library's sans-I/O protocol, which costs less than its asyncio server."""

    def __init__(self, pool: Pool) -> None:
        self._pool = pool
        self._websocket = ServerProtocol(select_subprotocol=handshake.subprotocol, max_size=MAX_COMMAND_BYTES)
        self._limits = limits.Limits()
        self._liveness = Liveness(now())
        self._fragments = bytearray()
        self.path = self.address = ""
        self.codec = MSGPACK
        self.is_web_page = False
        self.handler: SeatHandler | None = None
        self.is_backed_up = False

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._transport.set_write_buffer_limits(BACKLOG_BYTES)
        with suppress(OSError):  # the peer has gone already
            # asyncio leaves this off on Windows, and a move would then wait for the last one's ACK.
            transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
        self.address = (transport.get_extra_info("peername") or [""])[0]
        self._pool.opened(self)

    def connection_lost(self, error: Exception | None) -> None:
        self._end()
        self._pool.closed(self)

    def pause_writing(self) -> None:
        self.is_backed_up = True

    def resume_writing(self) -> None:
        self.is_backed_up = False
        if self.handler:
            self.handler.drained()

    def data_received(self, data: bytes) -> None:
        if len(data) <= _BYTES_PER_SLICE and self._liveness.closing_since is None:
            self._take(data)
        else:
            self._transport.pause_reading()
            self._take_in_slices(memoryview(data), len(data))

    @property
    def is_open(self) -> bool:
        return self._liveness.closing_since is None and not self._transport.is_closing()

    def write(self, frame: bytes) -> None:
        if self.is_open:
            self._transport.write(frame)

    def finish(self) -> None:
        """We have nothing more to send."""
        if not self._transport.is_closing():
            self._transport.write_eof()
        self._end()

    def probe(self, now: int) -> None:
        self.write(Frame(Opcode.PING, self._liveness.ping(now)).serialize(mask=False))

    def refuse(self, reason: Reason, *, final: bool = False) -> None:
        """Sent as one bare event, which clients of any version can read."""
        self._pool.metrics.refusals[reason] += 1
        self.write(
            Frame(self.codec.opcode, self.codec.encode(Refused(reason, final=final))).serialize(mask=False)
        )
        if final:
            self.close()

    def close(self) -> None:
        """Reads on for a moment, because closing on unread bytes would discard what we last sent."""
        if self._websocket.state is State.OPEN:
            self._websocket.fail(CloseCode.GOING_AWAY)
            self._flush()
        self._end()

    def dismiss(self, reason: Reason) -> None:
        """Ends a connection at any stage, with the reason if it is far enough along to hear one."""
        if self._websocket.state is State.OPEN:
            self.refuse(reason, final=True)
        elif self._liveness.closing_since is None:
            self.abort()

    def abort(self) -> None:
        self._transport.abort()

    def check(self, now: int, awake_since: int) -> None:
        """Called a few times a second."""
        if self._liveness.is_dead(now, has_seat=self.handler is not None, awake_since=awake_since):
            self.abort()
        elif self.handler and self._liveness.needs_ping(now):
            self.probe(now)

    def _take_in_slices(self, rest: memoryview, size: int) -> None:
        """A great deal at once is read a slice at a time, with everyone else's turn in between."""
        loop = asyncio.get_running_loop()
        if rest and self.is_open:
            self._take(bytes(rest[:_BYTES_PER_SLICE]))
            loop.call_soon(self._take_in_slices, rest[_BYTES_PER_SLICE:], size)
        else:
            loop.call_later(self._limits.seconds_to_rest_after(size, now()), self._read_on)

    def _read_on(self) -> None:
        if not self._transport.is_closing():
            self._transport.resume_reading()

    def _take(self, data: bytes) -> None:
        time = self._liveness.heard_at = now()
        if not self.handler and not self._limits.allows_before_hello(len(data)):
            self.abort()
            return
        self._websocket.receive_data(data)
        for event in self._websocket.events_received():
            if self._liveness.closing_since is not None or self._liveness.is_downloading:
                break
            if isinstance(event, Frame):
                self._take_frame(event, time)
            elif isinstance(event, Request):
                self._answer(event)
        self._flush()

    def _answer(self, request: Request) -> None:
        self.path, self.address = handshake.path_of(request), handshake.address_behind(request, self.address)
        response = handshake.response_to(request, self._websocket, self._pool.pages)
        self.codec = JSON if "Sec-WebSocket-Protocol" in response.headers else MSGPACK
        self.is_web_page = "Origin" in request.headers
        if self._pool.pages.is_download(self.path):
            self._liveness.is_downloading = True
            self._pool.downloads.send(self, response.serialize())
        elif self._websocket.state is State.CONNECTING and not self._websocket.eof_sent:
            self._websocket.send_response(response)
        self._flush()

    def _take_frame(self, frame: Frame, time: int) -> None:
        opcode = frame.opcode
        if opcode is self.codec.opcode and frame.fin:
            self._take_message(bytes(frame.data), time)
        elif opcode is not self.codec.opcode and opcode in (Opcode.TEXT, Opcode.BINARY):
            self.refuse(Reason.MALFORMED, final=True)
        elif not self._can_afford(limits.FRAME_COST, time):
            return
        elif opcode is Opcode.PONG and frame.data == TIMED_DATA and self.handler:
            self.handler.answered(time)
        elif opcode is Opcode.PONG:
            self._liveness.pong(bytes(frame.data), time)
        elif opcode is self.codec.opcode or opcode is Opcode.CONT:
            self._fragments += frame.data
            if frame.fin:
                whole, self._fragments = bytes(self._fragments), bytearray()
                self._take_message(whole, time)

    def _take_message(self, data: bytes, time: int) -> None:
        try:
            command = self.codec.decode_command(data)
        except Refusal as refusal:
            if self._can_afford(limits.MALFORMED_COST, time):
                self.refuse(refusal.reason, final=self.handler is None)
            return
        if not self._can_afford(limits.cost_of(command), time):
            return
        if self.handler is None:
            self._pool.greet(self, command, time)
        else:
            self.handler.handle_command(command, time)

    def _can_afford(self, credits: int, time: int) -> bool:
        if self._limits.can_afford(credits, time):
            return True
        self.refuse(Reason.FLOOD, final=True)
        return False

    def _flush(self) -> None:
        """Sends what the websocket protocol itself has to say: the handshake, pongs and closing."""
        for data in self._websocket.data_to_send():
            if data:
                self.write(data)
            else:
                self.finish()

    def _end(self) -> None:
        if self._liveness.closing_since is None:
            self._liveness.closing_since = now()
        handler, self.handler = self.handler, None
        if handler:
            goodbye = self._websocket.close_rcvd
            handler.hung_up(said_goodbye=goodbye is not None and goodbye.code in _GOODBYES)
