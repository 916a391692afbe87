"""The link to a room: joining, pinging, and coming back after a drop."""

import asyncio
import errno
import socket
import ssl
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from itertools import count

from msgspec.structs import replace
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.frames import CloseCode

from mouserace.problem import Problem, translatable
from mouserace.protocol import events
from mouserace.protocol.commands import Command, Hello, Ping
from mouserace.protocol.wire import MAX_EVENT_BYTES, decode_event, encode
from mouserace.storage.keys import key
from mouserace_client.net.address import Address
from mouserace_client.play.server_clock import ServerClock, local_time
from mouserace_client.refusals import rejection

CONNECT_S = 6
SILENCE_S = 4.5
PING_EVERY_S = 1.0
FIRST_PINGS = 5
RETRY_EVERY_S = 0.4
RETRY_FOR_S = 60

NONSENSE = translatable("The server sent something that makes no sense. Check that it runs Mouserace.")


@dataclass(frozen=True)
class Dropped:
    """The link is down, and is being restored. A Welcome follows if that works."""


Listener = Callable[[events.Event | Dropped, int], None]
"""Is given each event, and the local time at which it arrived."""


class Link:
    def __init__(self, address: Address, room: str, hello: Hello, listener: Listener) -> None:
        self._address = address
        self._room = room
        self._hello = hello
        self._listener = listener
        self._clock = ServerClock()
        self._outbox: asyncio.Queue[Command] | None = None

    def send(self, command: Command) -> None:
        """Lost if the link is down. A Player sends its steps again, and the rest are stale by then."""
        if self._outbox:
            self._outbox.put_nowait(command)

    async def run(self) -> None:
        """Stay in the room until cancelled, which gives up the seat. Raises a Problem if that cannot be."""
        try:
            link = await self._join(CONNECT_S)
        except (OSError, WebSocketException) as error:
            raise _explain(error, self._address) from error
        while True:
            await self._converse(link)
            self._listener(Dropped(), local_time())
            link = await self._rejoin()

    async def _rejoin(self) -> ClientConnection:
        loop = asyncio.get_running_loop()
        give_up = loop.time() + RETRY_FOR_S
        while loop.time() < give_up:
            await asyncio.sleep(RETRY_EVERY_S)
            try:
                return await self._join(SILENCE_S / 2)
            except (OSError, WebSocketException):
                continue
        raise Problem(
            translatable("The link to {address} is lost. Check the network, then join again."),
            address=self._address,
        )

    async def _join(self, patience: float) -> ClientConnection:
        link = await connect(
            self._address.room_url(self._room),
            proxy=None,
            compression=None,
            open_timeout=patience,
            close_timeout=1,
            ping_interval=None,
            max_size=MAX_EVENT_BYTES,
        )
        try:
            # The key that makes a player the host is shown to no server but one on this machine.
            is_here = link.remote_address[0] == link.local_address[0]
            await link.send(
                encode(replace(self._hello, machine=key("machine"), host_key=key("host") * is_here))
            )
            welcome = await self._receive(link)
            if not isinstance(welcome, events.Welcome):
                raise Problem(NONSENSE)
        except BaseException:
            link.transport.abort()
            raise
        self._room, self._hello = welcome.room, replace(self._hello, token=welcome.token, take_over=False)
        self._outbox = asyncio.Queue()
        self._listener(welcome, local_time())
        return link

    async def _converse(self, link: ClientConnection) -> None:
        """Returns when the link drops."""
        talkers = [asyncio.create_task(self._speak(link)), asyncio.create_task(self._ping())]
        try:
            while True:
                event, now = await self._receive(link), local_time()
                if isinstance(event, events.Pong):
                    self._clock.measure(event.sent, event.now, now)
                self._listener(event, now)
        except (ConnectionClosed, TimeoutError):
            link.transport.abort()
        except BaseException:
            await link.close(CloseCode.NORMAL_CLOSURE)
            raise
        finally:
            self._outbox = None
            for talker in talkers:
                talker.cancel()

    async def _receive(self, link: ClientConnection) -> events.Event:
        async with asyncio.timeout(SILENCE_S):
            data = await link.recv()
        try:
            event = decode_event(data)
        except ValueError as error:
            raise Problem(NONSENSE) from error
        if isinstance(event, events.Refused) and event.final:
            raise rejection(event.code)
        return event

    async def _speak(self, link: ClientConnection) -> None:
        outbox = self._outbox
        assert outbox
        with suppress(ConnectionClosed):
            while True:
                await link.send(encode(await outbox.get()))

    async def _ping(self) -> None:
        for number in count():
            self.send(Ping(local_time(), self._clock.round_trip_ms))
            await asyncio.sleep(PING_EVERY_S / 5 if number < FIRST_PINGS else PING_EVERY_S)


def _explain(error: OSError | WebSocketException, address: Address) -> Problem:
    """Which step of joining failed, and what to try."""
    if isinstance(error, socket.gaierror):
        wording = translatable(
            "No machine is called {address}. Check the spelling, or type the host's numbers."
        )
    elif isinstance(error, ssl.SSLError):
        wording = translatable(
            "The secure link to {address} failed. Check its certificate, or leave out wss://."
        )
    elif isinstance(error, TimeoutError):
        wording = translatable(
            "{address} timed out. Check the address, and the firewall on the host's machine."
        )
    elif isinstance(error, WebSocketException | ConnectionResetError):
        wording = translatable(
            "{address} answered, but not as a Mouserace server. Check the address and the port."
        )
    elif error.errno in (errno.EHOSTUNREACH, errno.ENETUNREACH):
        wording = translatable(
            "There is no way to {address}. Join the host's network, and allow local network access."
        )
    else:
        wording = translatable(
            "{address} refused the connection. Check that the game is hosted, and on that port."
        )
    return Problem(wording, address=address)
