"""The link to a room: joining, pinging, and coming back after a drop."""

import asyncio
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
NEXT_ADDRESS_AFTER_S = 0.25
"""A name may have several addresses, of which some lead nowhere."""

NONSENSE = translatable("The server sent something that makes no sense. Check that it runs Mouserace.")
_BAD_FRAME = (CloseCode.PROTOCOL_ERROR, CloseCode.INVALID_DATA, CloseCode.MESSAGE_TOO_BIG)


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
        if self._outbox is not None:
            self._outbox.put_nowait(command)

    async def run(self) -> None:
        """Stay in the room until cancelled, which gives up the seat. Raises a Problem if that cannot be."""
        try:
            link, welcome = await self._join(CONNECT_S)
        except (OSError, WebSocketException) as error:
            raise _explain(error, self._address) from error
        while True:
            await self._converse(link, welcome)
            self._listener(Dropped(), local_time())
            link, welcome = await self._rejoin()

    async def _rejoin(self) -> tuple[ClientConnection, events.Welcome]:
        loop = asyncio.get_running_loop()
        give_up = loop.time() + RETRY_FOR_S
        while loop.time() < give_up:
            await asyncio.sleep(RETRY_EVERY_S)
            with suppress(OSError, WebSocketException):
                return await self._join(SILENCE_S / 2)
        raise Problem(
            translatable("The link to {address} is lost. Check the network, then join again."),
            address=self._address,
        )

    async def _join(self, patience: float) -> tuple[ClientConnection, events.Welcome]:
        link = await connect(
            self._address.room_url(self._room),
            proxy=None,
            compression=None,
            open_timeout=patience,
            close_timeout=1,
            ping_interval=None,
            max_size=MAX_EVENT_BYTES,
            happy_eyeballs_delay=NEXT_ADDRESS_AFTER_S,
        )
        try:
            # The key that makes a player the host is shown to no server but one on this machine.
            is_here = link.remote_address[0] == link.local_address[0]
            hello = replace(self._hello, machine=key("machine"), host_key=key("host") if is_here else "")
            await link.send(encode(hello))
            welcome = await _receive(link)
            if not isinstance(welcome, events.Welcome):
                raise Problem(NONSENSE)
        except BaseException:
            link.transport.abort()
            raise
        self._room, self._hello = welcome.room, replace(self._hello, token=welcome.token, take_over=False)
        return link, welcome

    async def _converse(self, link: ClientConnection, welcome: events.Welcome) -> None:
        """Returns when the link drops."""
        self._outbox = asyncio.Queue()
        talkers = [asyncio.create_task(_speak(link, self._outbox)), asyncio.create_task(self._ping())]
        try:
            self._listener(welcome, local_time())
            while True:
                event, now = await _receive(link), local_time()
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

    async def _ping(self) -> None:
        for number in count():
            self.send(Ping(local_time(), self._clock.round_trip_ms))
            await asyncio.sleep(PING_EVERY_S / 5 if number < FIRST_PINGS else PING_EVERY_S)


async def _receive(link: ClientConnection) -> events.Event:
    try:
        async with asyncio.timeout(SILENCE_S):
            event = decode_event(await link.recv())
    except ValueError as error:
        raise Problem(NONSENSE) from error
    except ConnectionClosed as closed:
        if closed.sent and closed.sent.code in _BAD_FRAME:  # coming back would only bring more of it
            raise Problem(NONSENSE) from closed
        raise
    if isinstance(event, events.Refused) and event.final:
        raise rejection(event.code)
    return event


async def _speak(link: ClientConnection, outbox: asyncio.Queue[Command]) -> None:
    with suppress(ConnectionClosed):
        while True:
            await link.send(encode(await outbox.get()))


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
    elif isinstance(error, WebSocketException | ConnectionResetError | ConnectionAbortedError):
        wording = translatable(
            "{address} answered, but not as a Mouserace server. Check the address and the port."
        )
    elif isinstance(error, ConnectionRefusedError) or error.errno is None:  # None: each of several addresses
        wording = translatable(
            "{address} refused the connection. Check that the game is hosted, and on that port."
        )
    else:
        wording = translatable(
            "There is no way to {address}. Join the host's network, and allow local network access."
        )
    return Problem(wording, address=address)
