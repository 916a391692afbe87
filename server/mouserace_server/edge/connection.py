"""One socket: the websocket protocol, and the limits on what it may send and leave unread."""

import asyncio
import secrets
from collections.abc import Iterable
from typing import Protocol, cast

from websockets.frames import CloseCode, Frame, Opcode
from websockets.http11 import Request
from websockets.protocol import Protocol as Parser
from websockets.protocol import State
from websockets.server import ServerProtocol

from mouserace.protocol import commands
from mouserace.protocol.events import Event, Refused
from mouserace.protocol.wire import MAX_COMMAND_BYTES, decode_command, encode
from mouserace.rules.clock import MILLISECOND, SECOND
from mouserace.rules.refusals import Reason, Refusal
from mouserace_server.edge.clock import now
from mouserace_server.edge.pages import Page
from mouserace_server.edge.parsers import Parsers, discard, settled_by
from mouserace_server.edge.token_bucket import TokenBucket

HELLO_TIME = 5 * SECOND
PROBE_AFTER = 1200 * MILLISECOND
SILENCE = 4200 * MILLISECOND
READ_CHECK_EVERY = 10 * SECOND
UNREAD_TIME = 20 * SECOND
CLOSING_TIME = 2 * SECOND
BACKLOG_BYTES = 1024 * 1024
MAX_UNSENT_BYTES = 16 * 1024 * 1024
MAX_BYTES_BEFORE_HELLO = 16 * 1024

BYTES_PER_SECOND = 1536 * 1024
"""Whoever sends more is only read more slowly, since a player may open huge mazes in a row."""
CREDITS_PER_SECOND = 450
"""A player who steps, paints, points and clicks as fast as a window allows, all at once, spends 375."""
CREDITS = 2500
"""Enough for the steps of a whole minute away, sent at once."""
_COSTS: dict[type[commands.Command], int] = {
    commands.Step: 1,
    commands.Point: 1,
    commands.Paint: 2,
    commands.Place: 2,
    commands.Ping: 3,
}
_USUAL_COST = 20
_MALFORMED_COST = 50
_BYTES_PER_TURN = 2048
_END_OF_REQUEST = b"\r\n\r\n"
_GOODBYES = (CloseCode.NORMAL_CLOSURE, CloseCode.NO_STATUS_RCVD)
_THIS_MACHINE = ("127.0.0.1", "::1")


def frame_of(event: Event) -> bytes:
    """Made once, however many sockets it is written to."""
    return Frame(Opcode.BINARY, encode(event)).serialize(mask=False)


class Listener(Protocol):
    def opened(self, connection: "Connection") -> None: ...
    def closed(self, connection: "Connection") -> None: ...
    def page(self, path: str) -> Page | None: ...
    def greet(self, connection: "Connection", hello: commands.Command, now: int) -> None: ...
    def count_refusal(self, code: str) -> None: ...


class Player(Protocol):
    """What a connection serves once its hello is accepted."""

    def obey(self, command: commands.Command, time: int) -> None: ...
    def backed_up(self) -> None: ...
    def caught_up(self) -> None: ...
    def hung_up(self, *, said_goodbye: bool) -> None: ...


class Connection(asyncio.Protocol):
    def __init__(self, listener: Listener, parsers: Parsers) -> None:
        self._listener = listener
        self._parsers = parsers
        self._parser: Parser | None = ServerProtocol(origins=[None], max_size=MAX_COMMAND_BYTES)
        """None between frames, while the websocket is open."""
        self._bytes_in_parser = 0
        self._credits = TokenBucket(CREDITS_PER_SECOND, CREDITS)
        self._bytes = TokenBucket(BYTES_PER_SECOND, BYTES_PER_SECOND)
        self._fragments = bytearray()
        self._bytes_before_hello = 0
        self._opened_at = self._heard_at = self._probed_at = self._has_read_at = now()
        self._riddle = secrets.token_bytes(4)
        """What our pings carry, so that a pong proves that they were read."""
        self._closing_since: int | None = None
        self._is_backed_up = False
        self.path = ""
        self.address = ""
        self.player: Player | None = None

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        self._transport.set_write_buffer_limits(BACKLOG_BYTES)
        self.address = (transport.get_extra_info("peername") or [""])[0]
        self._listener.opened(self)

    def connection_lost(self, error: Exception | None) -> None:
        self._end()
        self._listener.closed(self)
        if self._parser:
            discard(self._parser)

    def pause_writing(self) -> None:
        self._is_backed_up = True
        if self.player:
            self.player.backed_up()

    def resume_writing(self) -> None:
        self._is_backed_up = False
        if self.player:
            self.player.caught_up()

    def data_received(self, data: bytes) -> None:
        if len(data) <= _BYTES_PER_TURN and self._closing_since is None:
            self._take(data)
        else:
            self._transport.pause_reading()
            self._take_in_turns(memoryview(data), len(data))

    def write(self, frame: bytes) -> None:
        if self._closing_since is None and not self._transport.is_closing():
            self._transport.write(frame)
            if self._is_backed_up and self._transport.get_write_buffer_size() > MAX_UNSENT_BYTES:
                self._transport.abort()

    def refuse(self, reason: Reason, *, final: bool = False) -> None:
        self._listener.count_refusal(reason)
        self.write(frame_of(Refused(reason, final=final)))
        if final:
            self.close()

    def close(self) -> None:
        """Reads on for a moment, because closing on unread bytes would discard what we last sent."""
        parser = self._parser = self._parser or self._parsers.lend()
        if parser.state is State.OPEN:
            parser.fail(CloseCode.GOING_AWAY)
            self._send_what_is_due(parser)
        self._end()

    def dismiss(self, reason: Reason) -> None:
        """Ends a connection at any stage, with the reason if it is far enough along to hear one."""
        if self._closing_since is not None:
            return
        if self._parser is None or self._parser.state is State.OPEN:
            self.refuse(reason, final=True)
        else:
            self.abort()

    def abort(self) -> None:
        self._transport.abort()

    def check(self, time: int) -> None:
        """Called a few times a second, to find links that have died or are not being read."""
        if self._closing_since is not None:
            is_dead = time - self._closing_since > CLOSING_TIME
        elif self.player is None:
            is_dead = time - self._opened_at > HELLO_TIME
        else:
            is_dead = time - self._heard_at > SILENCE or time - self._has_read_at > UNREAD_TIME
            is_quiet = time - self._heard_at > PROBE_AFTER or time - self._has_read_at > READ_CHECK_EVERY
            if is_quiet and time - self._probed_at > PROBE_AFTER:
                self._probed_at = time
                self.write(Frame(Opcode.PING, self._riddle).serialize(mask=False))
        if is_dead:
            self._transport.abort()

    def _take_in_turns(self, rest: memoryview, size: int) -> None:
        """A great deal at once is read a slice at a time, with everyone else's turn in between."""
        loop = asyncio.get_running_loop()
        if rest and self._closing_since is None and not self._transport.is_closing():
            self._take(bytes(rest[:_BYTES_PER_TURN]))
            loop.call_soon(self._take_in_turns, rest[_BYTES_PER_TURN:], size)
        else:
            loop.call_later(max(0, -self._bytes.spend(size, now()) / BYTES_PER_SECOND), self._read_on)

    def _read_on(self) -> None:
        if not self._transport.is_closing():
            self._transport.resume_reading()

    def _take(self, data: bytes) -> None:
        time = self._heard_at = now()
        if self.player is None:
            self._bytes_before_hello += len(data)
            if self._bytes_before_hello > MAX_BYTES_BEFORE_HELLO:
                self._transport.abort()
                return
        parser = self._parser = self._parser or self._parsers.lend()
        parser.receive_data(data)
        self._bytes_in_parser += len(data)
        for event in parser.events_received():
            if self._closing_since is not None:
                break
            if isinstance(event, Frame):
                self._bytes_in_parser -= settled_by(event)
                self._take_frame(event, time)
            elif isinstance(event, Request):
                if data.endswith(_END_OF_REQUEST):
                    self._bytes_in_parser = 0
                self._answer(event, cast(ServerProtocol, parser))
        self._send_what_is_due(parser)
        if self._bytes_in_parser == 0 and parser.state is State.OPEN:
            self._parser = None
            self._parsers.take_back(parser)

    def _answer(self, request: Request, handshake: ServerProtocol) -> None:
        self.path = request.path.partition("?")[0]
        page = self._listener.page(self.path)
        if page is None:
            response = handshake.accept(request)
        else:
            response = handshake.reject(page.status, page.text)
            del response.headers["Content-Type"]
            response.headers["Content-Type"] = page.content_type
        if handshake.state is State.CONNECTING and not handshake.eof_sent:
            handshake.send_response(response)
        self._send_what_is_due(handshake)
        forwarded = request.headers.get_all("X-Forwarded-For")
        if forwarded and self.address in _THIS_MACHINE:  # a proxy anywhere else could be anybody
            self.address = forwarded[-1].rpartition(",")[2].strip()

    def _take_frame(self, frame: Frame, time: int) -> None:
        opcode = frame.opcode
        if opcode is Opcode.BINARY and frame.fin:
            self._take_message(bytes(frame.data), time)
        elif opcode is Opcode.TEXT:
            self.refuse(Reason.MALFORMED, final=True)
        elif not self._can_afford(1, time):
            return
        elif opcode is Opcode.PONG and frame.data == self._riddle:
            self._has_read_at, self._riddle = time, secrets.token_bytes(4)
        elif opcode is Opcode.BINARY or opcode is Opcode.CONT:
            self._fragments += frame.data
            if frame.fin:
                whole, self._fragments = bytes(self._fragments), bytearray()
                self._take_message(whole, time)

    def _take_message(self, data: bytes, time: int) -> None:
        try:
            command = decode_command(data)
        except Refusal as refusal:
            if self._can_afford(_MALFORMED_COST, time):
                self.refuse(refusal.reason, final=self.player is None)
            return
        if not self._can_afford(_COSTS.get(type(command), _USUAL_COST), time):
            return
        if self.player is None:
            self._listener.greet(self, command, time)
        else:
            self.player.obey(command, time)

    def _can_afford(self, credits: int, time: int) -> bool:
        if self._credits.spend(credits, time) >= 0:
            return True
        self.refuse(Reason.FLOOD, final=True)
        return False

    def _send_what_is_due(self, parser: Parser) -> None:
        for data in parser.data_to_send():
            if data:
                self.write(data)
            else:
                if not self._transport.is_closing():
                    self._transport.write_eof()
                self._end()

    def _end(self) -> None:
        if self._closing_since is None:
            self._closing_since = now()
        player, self.player = self.player, None
        if player:
            goodbye = self._parser.close_rcvd if self._parser else None
            player.hung_up(said_goodbye=goodbye is not None and goodbye.code in _GOODBYES)


class Broadcast:
    """Writes straight to the sockets of connections that keep up. It is most of a busy server's work."""

    __slots__ = ("_transports",)

    def __init__(self, connections: Iterable[Connection]) -> None:
        self._transports = [connection._transport for connection in connections]

    def write(self, frame: bytes) -> None:
        for transport in self._transports:
            if not transport.is_closing():
                transport.write(frame)
