"""The link to a room: joining, pinging, and coming back after a drop."""

import asyncio
import socket
import ssl
from collections.abc import Callable
from contextlib import suppress
from itertools import count

from msgspec.structs import replace
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed, WebSocketException
from websockets.frames import CloseCode

from mouserace.problem import Problem, translatable
from mouserace.protocol import events
from mouserace.protocol.commands import Command, Hello, Ping, SetName, SetPassword
from mouserace.protocol.wire import MAX_EVENT_BYTES, decode_events, encode
from mouserace.storage.keys import key
from mouserace_client.address import Address
from mouserace_client.clock import local_time
from mouserace_client.play.server_clock import ServerClock
from mouserace_client.refusals import NONSENSE, rejection

CONNECT_S = 6
SILENCE_S = 4.5
PING_EVERY_S = 1.0
FIRST_PINGS = 5
RETRY_EVERY_S = 0.4
RETRY_FOR_S = 60
NEXT_ADDRESS_AFTER_S = 0.25
"""A name may have several addresses, of which some lead nowhere."""

_BAD_FRAME = (CloseCode.PROTOCOL_ERROR, CloseCode.INVALID_DATA, CloseCode.MESSAGE_TOO_BIG)


class Link:
    """One seat's websocket. After a drop it comes back by itself, with the seat's token."""

    def __init__(
        self,
        address: Address,
        room: str,
        hello: Hello,
        clock: ServerClock,
        on_events: Callable[[list[events.Event], int], object],
        on_drop: Callable[[], object] = lambda: None,
    ) -> None:
        """`on_events` is given each message, and the local time at which it arrived."""
        self._address = address
        self._room = room
        self._hello = hello
        self._clock = clock
        self._on_events = on_events
        self._on_drop = on_drop
        self._outbox: asyncio.Queue[Command] | None = None

    def send(self, command: Command) -> None:
        """Lost if the link is down. A Player sends its steps again, and the rest are stale by then."""
        if self._outbox is None:
            return
        self._outbox.put_nowait(command)
        # For joining afresh, should the server have lost the seat.
        if isinstance(command, SetPassword):
            self._hello = replace(self._hello, room_password=command.password)
        elif isinstance(command, SetName):
            self._hello = replace(self._hello, name=command.name)

    async def run(self) -> None:
        """Stay in the room until cancelled, which gives up the seat. Raises a Problem if that cannot be."""
        try:
            link, greeting = await self._join(CONNECT_S)
        except (OSError, WebSocketException) as error:
            raise _explain(error, self._address) from error
        while True:
            await self._run_connection(link, greeting)
            self._on_drop()
            link, greeting = await self._rejoin()

    async def _rejoin(self) -> tuple[ClientConnection, list[events.Event]]:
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

    async def _join(self, timeout_s: float) -> tuple[ClientConnection, list[events.Event]]:
        """Returns the link and its first message, which begins with a Welcome and has the room's State."""
        link = await connect(
            self._address.room_url(self._room),
            proxy=None,
            compression=None,
            open_timeout=timeout_s,
            close_timeout=1,
            ping_interval=None,
            max_size=MAX_EVENT_BYTES,
            happy_eyeballs_delay=NEXT_ADDRESS_AFTER_S,
        )
        try:
            # asyncio leaves this off on Windows, and a step would then wait for the last one's ACK.
            link.transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
            # The key that makes a player the host is shown to no server but one on this machine.
            is_here = link.remote_address[0] == link.local_address[0]
            hello = replace(self._hello, machine=key("machine"), host_key=key("host") if is_here else "")
            await link.send(encode(hello))
            greeting = await _receive(link)
            welcome = next(iter(greeting), None)
            if not (isinstance(welcome, events.Welcome) and events.State in map(type, greeting)):
                raise Problem(NONSENSE)
        except BaseException:
            link.transport.abort()
            raise
        self._room, self._hello = welcome.room, replace(self._hello, token=welcome.token, take_over=False)
        return link, greeting

    async def _run_connection(self, link: ClientConnection, greeting: list[events.Event]) -> None:
        """Returns when the link drops."""
        self._outbox = asyncio.Queue()
        tasks = [asyncio.create_task(_send_loop(link, self._outbox)), asyncio.create_task(self._ping())]
        try:
            self._take(greeting)
            while True:
                self._take(await _receive(link))
        except ConnectionClosed, TimeoutError:
            link.transport.abort()
        except BaseException:
            await link.close(CloseCode.NORMAL_CLOSURE)
            raise
        finally:
            self._outbox = None
            for task in tasks:
                task.cancel()

    def _take(self, message: list[events.Event]) -> None:
        if any(map(_says_room_is_open, message)):  # or joining afresh would lock it
            self._hello = replace(self._hello, room_password="")
        self._on_events(message, local_time())

    async def _ping(self) -> None:
        for number in count():
            self.send(Ping(local_time(), self._clock.round_trip_ms))
            await asyncio.sleep(PING_EVERY_S / 5 if number < FIRST_PINGS else PING_EVERY_S)


def _says_room_is_open(event: events.Event) -> bool:
    if isinstance(event, events.Changed):
        return event.state.get("password") is False
    return isinstance(event, events.State) and not event.password


async def _receive(link: ClientConnection) -> list[events.Event]:
    try:
        async with asyncio.timeout(SILENCE_S):
            message = decode_events(await link.recv())
    except ValueError as error:
        raise Problem(NONSENSE) from error
    except ConnectionClosed as closed:
        if closed.sent and closed.sent.code in _BAD_FRAME:  # coming back would only bring more of it
            raise Problem(NONSENSE) from closed
        raise
    for event in message:
        if isinstance(event, events.Refused) and event.final:
            raise rejection(event.code)
    return message


async def _send_loop(link: ClientConnection, outbox: asyncio.Queue[Command]) -> None:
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
