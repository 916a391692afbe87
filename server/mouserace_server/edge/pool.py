"""All the sockets of one server, seated or not."""

import asyncio
import socket
from collections.abc import Callable

from mouserace.protocol.commands import Command
from mouserace.rules.clock import SECOND
from mouserace.rules.refusals import Reason
from mouserace_server.edge.clock import now
from mouserace_server.edge.connection import Connection
from mouserace_server.edge.downloads import Downloads
from mouserace_server.edge.guest_page import load_guest_page
from mouserace_server.edge.origins import OwnNames
from mouserace_server.edge.pages import Pages
from mouserace_server.edge.peer import Peer
from mouserace_server.edge.server import Server
from mouserace_server.options import Options

CHECK_EVERY_S = 0.25
SPARE_CONNECTIONS = 64
"""Beyond the limit, so that those who are turned away can be told why."""


class ConnectionPool:
    def __init__(self, server: Server, options: Options) -> None:
        self._watchdog = server.watchdog
        self._max_connections = options.max_connections
        self._strangers: dict[Connection, None] = {}
        """Connections that had no seat when we last looked, oldest first."""
        self.connections: set[Connection] = set()
        self.greet: Callable[[Peer, Command, int], None] = server.greet
        self.metrics = server.metrics
        self.metrics.connections = self.connections
        own_names = OwnNames(socket.gethostname(), options.public_names)
        self.pages = Pages(self.metrics.page, server.listing, load_guest_page(options.page_files), own_names)
        self.downloads = Downloads(server.is_racing)

    def opened(self, connection: Connection) -> None:
        self.connections.add(connection)
        self._strangers[connection] = None
        # The oldest stranger goes, or sockets that say nothing would keep every player out.
        while self._strangers and len(self.connections) > self._max_connections + SPARE_CONNECTIONS:
            oldest = next(iter(self._strangers))
            del self._strangers[oldest]
            if oldest.handler is None:
                self.closed(oldest)
                oldest.abort()

    def closed(self, connection: Connection) -> None:
        self.connections.discard(connection)
        self._strangers.pop(connection, None)

    async def check_connections(self) -> None:
        while True:
            began = now()
            await asyncio.sleep(CHECK_EVERY_S)
            time = now()
            self.metrics.lag.observe(max(0, (time - began) / SECOND - CHECK_EVERY_S))
            self._watchdog.note_awake(time)
            for connection in list(self.connections):
                connection.check(time, self._watchdog.woke_at)

    def dismiss_all(self, reason: Reason) -> None:
        for connection in list(self.connections):
            connection.dismiss(reason)
