"""The rooms of one server, and who is let into them."""

import asyncio
import secrets
from time import thread_time
from urllib.parse import unquote

from mouserace.protocol.commands import Command, Hello
from mouserace.protocol.events import RoomListing, ServerListing
from mouserace.protocol.message import DEFAULT_ROOM, VERSION
from mouserace.rules.clock import SECOND
from mouserace.rules.refusals import Reason, Refusal
from mouserace.text import ROOM_NAME_LENGTH, plain
from mouserace_server.edge.clock import now
from mouserace_server.edge.connection import Connection
from mouserace_server.edge.dispatch import Dispatch
from mouserace_server.edge.guesses import Guesses
from mouserace_server.edge.hosted import HostedRoom
from mouserace_server.edge.metrics import Metrics
from mouserace_server.edge.pages import Page, Pages
from mouserace_server.edge.parsers import Parsers
from mouserace_server.edge.work import Work
from mouserace_server.options import Options
from mouserace_server.room.registry import RoomRegistry
from mouserace_server.room.seats import Seat, same_secret

ROOMS_PATH = "/rooms/"
CHECK_EVERY_S = 0.25
SPARE_CONNECTIONS = 64
"""Beyond the limit, so that those who are turned away can be told why."""


class Server:
    def __init__(self, options: Options, host_key: str) -> None:
        self._options = options
        self._host_key = host_key
        self.registry = RoomRegistry(options.classroom, options.max_squares)
        self._work = Work()
        self._dispatch = Dispatch()
        self._guesses = Guesses()
        self.parsers = Parsers()
        self._strangers: dict[Connection, None] = {}
        """Connections that have not been given a seat, oldest first."""
        self.connections: set[Connection] = set()
        self.rooms: dict[str, HostedRoom] = {}
        self._metrics = Metrics(self.connections, self.rooms)
        self._pages = Pages(self._metrics.page, self._listing)

    def opened(self, connection: Connection) -> None:
        self.connections.add(connection)
        self._strangers[connection] = None
        if len(self.connections) > self._options.max_connections + SPARE_CONNECTIONS:
            # The oldest goes, or sockets that say nothing would keep every player out.
            oldest = next(iter(self._strangers))
            self.closed(oldest)
            oldest.abort()

    def closed(self, connection: Connection) -> None:
        self.connections.discard(connection)
        self._strangers.pop(connection, None)

    def count_refusal(self, code: str) -> None:
        self._metrics.refusals[code] += 1

    def page(self, path: str) -> Page | None:
        """What answers a plain GET, or None for a room's websocket."""
        return None if path.startswith(ROOMS_PATH) else self._pages.get(path)

    def greet(self, connection: Connection, hello: Command, now: int) -> None:
        try:
            if not isinstance(hello, Hello):
                raise Refusal(Reason.MALFORMED)
            name = plain(unquote(connection.path.removeprefix(ROOMS_PATH)))
            hosted = self._find_room(name, now)
            seat = hosted.room.seats.with_token(hello.token) if hosted else None
            if not (hosted and seat):
                hosted, seat = self._admit(connection.address, hello, name, hosted, now)
        except Refusal as refusal:
            connection.refuse(refusal.reason, final=True)
        else:
            self._strangers.pop(connection, None)
            hosted.attach(seat, connection, now)

    async def keep_watch(self) -> None:
        was_classroom = self.registry.classroom
        while True:
            began, worked = now(), thread_time()
            await asyncio.sleep(CHECK_EVERY_S)
            time = now()
            self._metrics.lag.observe(max(0, (time - began) / SECOND - CHECK_EVERY_S))
            self._dispatch.gauge((thread_time() - worked) * SECOND / (time - began))
            for connection in list(self.connections):
                connection.check(time)
            self._guesses.forget_the_patient(time)
            if was_classroom != self.registry.classroom:
                was_classroom = self.registry.classroom
                for hosted in list(self.rooms.values()):
                    hosted.run(hosted.room.update, time)

    def shut_down(self) -> None:
        for hosted in list(self.rooms.values()):
            hosted.close(Reason.SHUTTING_DOWN)
        for connection in list(self._strangers):
            connection.dismiss(Reason.SHUTTING_DOWN)
        self._work.stop_workers()

    def _find_room(self, name: str, now: int) -> HostedRoom | None:
        hosted = self.rooms.get(self.registry.find(name) or "")
        if hosted:
            hosted.run(hosted.room.advance, now)  # a seat whose time is just up must not be found
        return None if hosted is None or hosted.is_closed else hosted

    def _admit(
        self, address: str, hello: Hello, name: str, hosted: HostedRoom | None, now: int
    ) -> tuple[HostedRoom, Seat]:
        seat = self._seat_for(hello, address)
        if not (seat.host and hello.take_over):
            if sum(each.connected for each in self.rooms.values()) >= self._options.max_connections:
                raise Refusal(Reason.SERVER_FULL)
            if (hello.password or hello.room_password) and not self._guesses.may_guess(address, now):
                raise Refusal(Reason.TOO_MANY_GUESSES)
        try:
            if self._options.password and not same_secret(hello.password, self._options.password):
                raise Refusal(Reason.SERVER_PASSWORD)
            hosted = hosted or self._open_room(name, seat, hello)
            hosted.admit(seat, hello, now)
        except Refusal as refusal:
            guessed = {Reason.SERVER_PASSWORD: hello.password, Reason.ROOM_PASSWORD: hello.room_password}
            if guessed.get(refusal.reason):
                self._guesses.missed(address, now)
            raise
        return hosted, seat

    def _seat_for(self, hello: Hello, address: str) -> Seat:
        token = secrets.token_urlsafe(18)
        traits = {f"at {address}", f"on {hello.machine} as {plain(hello.name)}"}
        if hello.machine:
            traits.add(f"on {hello.machine}")
        return Seat(
            hello.name,
            token,
            bot=hello.bot,
            host=same_secret(hello.host_key, self._host_key),
            watching=hello.watch,
            view=hello.view or token,
            traits=frozenset(traits),
        )

    def _open_room(self, name: str, seat: Seat, hello: Hello) -> HostedRoom:
        if not 1 <= len(name) <= ROOM_NAME_LENGTH:
            raise Refusal(Reason.BAD_NAME)
        if len(self.rooms) >= self._options.max_rooms:
            raise Refusal(Reason.SERVER_FULL)
        if self.registry.classroom and not seat.host and name != DEFAULT_ROOM:
            raise Refusal(Reason.CLASSROOM)
        self.registry.register(name, name)
        hosted = HostedRoom(name, self.registry, self._work, self._dispatch, self._metrics, self._forget_room)
        # Whoever makes a room with a password expects it to be guarded. The server's own does that already.
        if hello.room_password != self._options.password and (seat.host or not self.registry.classroom):
            hosted.room.password = hello.room_password
        self.rooms[name] = hosted
        return hosted

    def _forget_room(self, name: str) -> None:
        del self.rooms[name]
        self.registry.release(name)

    def _listing(self) -> ServerListing:
        rooms = [
            RoomListing(room.title, sum(1 for _ in room.seats), room.phase, bool(room.password), room.locked)
            for room in (hosted.room for hosted in self.rooms.values())
        ]
        return ServerListing(
            self._options.name, VERSION, bool(self._options.password), self.registry.classroom, rooms
        )
