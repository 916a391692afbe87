"""A session's network, run in the background."""

from collections.abc import Callable
from functools import partial

from mouserace.protocol.commands import Command, Hello
from mouserace.protocol.events import Event, Pong, ServerListing
from mouserace_client.address import Address
from mouserace_client.background import Background
from mouserace_client.net.child_server import PRIVATE, ChildServer, open_to_guests
from mouserace_client.net.finder import ask
from mouserace_client.net.link import Link
from mouserace_client.play.mirror import SLOW_PING_MS
from mouserace_client.play.server_clock import ServerClock
from mouserace_client.session.ports import Hosting, LinkHandlers, OnProblem


class BackgroundLink:
    def __init__(self, link: Link, background: Background, failed: OnProblem) -> None:
        self._link = link
        self._loop = background.loop
        self._running = background.on_network(link.run(), failed=failed)

    def send(self, command: Command) -> None:
        self._loop.call_soon_threadsafe(self._link.send, command)

    def close(self) -> None:
        self._running.cancel()


class BackgroundNetwork:
    """Implements `session.ports.Network`."""

    def __init__(self, background: Background) -> None:
        self._background = background
        self._server: ChildServer | None = None

    def connect(
        self, address: Address, room: str, hello: Hello, clock: ServerClock, handlers: LinkHandlers
    ) -> BackgroundLink:
        post, had_slow_links = self._background.post, False

        def on_events(message: list[Event], now: int) -> None:
            """A pong comes every second, and shows only in the notes on slow links."""
            nonlocal had_slow_links
            may_show = had_slow_links or not all(isinstance(event, Pong) for event in message)
            for pong in (event for event in message if isinstance(event, Pong)):
                had_slow_links = any(ping >= SLOW_PING_MS for _seat, ping in pong.pings)
            post(partial(handlers.on_events, message, now), may_show=may_show or had_slow_links)

        link = Link(address, room, hello, clock, on_events, on_drop=partial(post, handlers.on_drop))
        return BackgroundLink(link, self._background, handlers.on_failure)

    def list_rooms(self, address: Address, done: Callable[[ServerListing | None], object]) -> None:
        self._background.on_network(ask(address), lambda found: done(found.listing if found else None))

    def start_server(
        self, hosting: Hosting | None, done: Callable[[Address], object], failed: OnProblem
    ) -> None:
        def started(server: ChildServer) -> None:
            self._server = server
            done(server.address)

        options = open_to_guests(hosting) if hosting else PRIVATE
        self._background.in_order(partial(ChildServer, options), started, failed)

    def release_server(self, *, stop: bool) -> None:
        server, self._server = self._server, None
        if server:
            self._background.in_order(server.stop if stop else server.leave_running)
