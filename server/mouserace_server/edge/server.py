"""The rooms of one server, and who is let into them."""

import logging
import secrets
from functools import partial
from random import Random
from urllib.parse import unquote

from mouserace.protocol.commands import Command, Hello
from mouserace.protocol.events import RoomListing, ServerListing
from mouserace.protocol.message import DEFAULT_ROOM, VERSION
from mouserace.rules.clock import MILLISECOND, SECOND
from mouserace.rules.refusals import Reason, Refusal
from mouserace.rules.settings import RACING
from mouserace.storage.keys import digest
from mouserace.text import ROOM_NAME_LENGTH, plain
from mouserace_server.edge.clock import Clock, Watchdog
from mouserace_server.edge.handshake import ROOMS_PATH
from mouserace_server.edge.hosted_room import HostedRoom, Services
from mouserace_server.edge.limits import PasswordRateLimiter
from mouserace_server.edge.metrics import Metrics
from mouserace_server.edge.peer import Peer
from mouserace_server.edge.scheduler import Scheduler
from mouserace_server.options import Options
from mouserace_server.room import joining
from mouserace_server.room.checkpoints import Checkpoint, restore
from mouserace_server.room.jobs import Work
from mouserace_server.room.quota import Origin, Quota
from mouserace_server.room.registry import RoomRegistry
from mouserace_server.room.room import Room
from mouserace_server.room.seats import Seat, is_secret

WATCH_EVERY = 200 * MILLISECOND
SHELF_REST_A_SQUARE = 1
"""Microseconds between saves, so that drawing on a huge maze does not keep the disk busy."""
HOST_AWAITED = 60 * SECOND
ASSURED_CONNECTIONS = 128
ASSURED_ROOMS = 8

log = logging.getLogger(__name__)


class Server:
    """Admits connections and owns the rooms. Peers, the clock and `work` are handed in, so it does no I/O."""

    def __init__(self, options: Options, clock: Clock, work: Work, random: Random) -> None:
        self._options = options
        self._clock = clock
        self._random = random
        self.registry = RoomRegistry(max_squares=options.max_squares)
        self.registry.set_classroom(options.classroom, options.class_rules)
        self.rooms: dict[str, HostedRoom] = {}
        self.metrics = Metrics()
        self.metrics.rooms = self.rooms
        self._guesses = PasswordRateLimiter()
        self._room_quota = Quota(options.max_rooms, assured=ASSURED_ROOMS)
        self.watchdog = Watchdog(self._recover_from_stall)
        connections = Quota(options.max_connections, assured=ASSURED_CONNECTIONS)
        scheduler = Scheduler(clock, players=connections)
        self._services = Services(clock, work, scheduler, self.watchdog, connections, self.metrics)
        self._classroom = options.classroom, options.class_rules
        self._shelf_due = 0
        self._watch_timer = clock.call_later(WATCH_EVERY, self._watch)

    def greet(self, peer: Peer, hello: Command, now: int) -> None:
        """Takes a connection's first command."""
        try:
            if not isinstance(hello, Hello):
                raise Refusal(Reason.MALFORMED)
            name = plain(unquote(peer.path.removeprefix(ROOMS_PATH)))
            hosted = self._find_room(name)
            seat = hosted.room.seats.with_token(hello.token) if hosted else None
            if hosted and seat and not (seat.host and peer.is_web_page):
                hosted.connect(peer, hello.token, partial(joining.come_back, hosted.room, seat, now))
            else:
                self._admit(peer, hello, name, hosted, now)
        except Refusal as refusal:
            peer.refuse(refusal.reason, final=True)

    def restore(self, saved: Checkpoint) -> None:
        """Carry on with a room from before a restart."""
        try:
            hosted = self._add_room(saved.name, saved.seats[0].origin if saved.seats else Origin())
        except Refusal:
            log.warning("The saved room %r is left out, because another has its name.", saved.name)
        else:
            hosted.run(restore, hosted.room, saved)

    def set_addresses(self, addresses: tuple[str, ...]) -> None:
        self.registry.addresses = addresses
        self._update_rooms()

    def listing(self) -> ServerListing:
        occupied = (hosted.room for hosted in self.rooms.values() if hosted.room.seats.leader)
        rooms = [
            RoomListing(
                room.title,
                len(room.seats),
                room.phase.name,
                room.access.has_password,
                room.access.locked,
                room.name,
            )
            for room in occupied
        ]
        options = self._options
        return ServerListing(options.name, VERSION, bool(options.password), self.registry.classroom, rooms)

    def is_needed(self) -> bool:
        """Whether anybody is connected or may come back. A host whose window has gone gets a minute."""
        now = self._clock.now()
        seats = (seat for hosted in self.rooms.values() for seat in hosted.room.seats if seat.level is None)
        return any(
            not seat.host or seat.away_since is None or now < seat.away_since + HOST_AWAITED for seat in seats
        )

    def is_racing(self) -> bool:
        return any(hosted.room.phase.name in RACING for hosted in self.rooms.values())

    def shut_down(self) -> None:
        self._watch_timer.cancel()
        self._save_shelf()
        for hosted in list(self.rooms.values()):
            hosted.close(Reason.SHUTTING_DOWN, keeps_cup=True)

    def _watch(self) -> None:
        self._watch_timer, now = self._clock.call_later(WATCH_EVERY, self._watch), self._clock.now()
        self.watchdog.note_awake(now)
        self._guesses.forget_refilled(now)
        if now >= self._shelf_due:
            self._save_shelf()
        if self._classroom != (classroom := (self.registry.classroom, self.registry.class_rules)):
            self._classroom = classroom
            self._update_rooms()

    def _save_shelf(self) -> None:
        unsaved = self.registry.shelf.unsaved
        area = sum(kept.maze.area for kept in unsaved.values() if kept)
        self._shelf_due = self._clock.now() + area * SHELF_REST_A_SQUARE
        while unsaved:
            self._services.work.save_maze(*unsaved.popitem())

    def _recover_from_stall(self, began_at: int) -> None:
        for hosted in list(self.rooms.values()):
            hosted.run(hosted.room.recover_from_stall, began_at)

    def _update_rooms(self) -> None:
        for hosted in list(self.rooms.values()):
            hosted.run(hosted.room.advance)

    def _find_room(self, name: str) -> HostedRoom | None:
        hosted = self.rooms.get(self.registry.find(name) or "")
        if hosted:
            hosted.run(hosted.room.advance)  # a seat whose time is just up must not be found
        return None if hosted is None or hosted.is_closed else hosted

    def _admit(self, peer: Peer, hello: Hello, name: str, hosted: HostedRoom | None, now: int) -> None:
        token, options = secrets.token_urlsafe(18), self._options
        origin = Origin(peer.address, digest(hello.machine) if hello.machine else "")
        is_host = is_secret(hello.host_key, digest(options.host_key)) and not peer.is_web_page
        seat = Seat(
            hello.name,
            origin,
            digest(token),
            bot=hello.bot,
            host=is_host,
            watching=hello.watch,
            is_page=peer.is_web_page,
        )
        if not (is_host and hello.take_over):
            if not self._services.connections.allows(seat, origin, 1):
                raise Refusal(Reason.SERVER_FULL)
            if (hello.password or hello.room_password) and not self._guesses.may_guess(peer.address, now):
                raise Refusal(Reason.TOO_MANY_GUESSES)
        try:
            if options.password and not is_secret(hello.password, digest(options.password)):
                raise Refusal(Reason.SERVER_PASSWORD)
            hosted = hosted or self._open_room(name, seat)
            hosted.connect(peer, token, partial(self._join, hosted.room, seat, hello, now))
        except Refusal as refusal:
            guessed = {Reason.SERVER_PASSWORD: hello.password, Reason.ROOM_PASSWORD: hello.room_password}
            if guessed.get(refusal.reason):
                self._guesses.missed(peer.address, now)
            raise

    def _join(self, room: Room, newcomer: Seat, hello: Hello, now: int) -> Seat:
        is_first = room.seats.owner is None
        seat = joining.join(room, newcomer, now, password=hello.room_password, take_over=hello.take_over)
        # Whoever makes a room with a password expects it to be guarded. The server's own does that already.
        if is_first and hello.room_password != self._options.password and room.trusts(seat):
            room.access.set_password(hello.room_password)
        return seat

    def _open_room(self, name: str, seat: Seat) -> HostedRoom:
        if not 1 <= len(name) <= ROOM_NAME_LENGTH:
            raise Refusal(Reason.BAD_NAME)
        if self.registry.classroom and not seat.host and name != DEFAULT_ROOM:
            raise Refusal(Reason.CLASSROOM)
        while not self._room_quota.allows(name, seat.origin, 1):
            self._most_dispensable_room(seat.origin).close(Reason.SHUTTING_DOWN)
        return self._add_room(name, seat.origin)

    def _most_dispensable_room(self, origin: Origin) -> HostedRoom:
        """A deserted room gives way: any that this guest made, or an unused one from the same address."""
        deserted = [
            (not hosted.room.drawing.is_blank or hosted.room.series.cup.is_under_way, holder, hosted)
            for name, hosted in self.rooms.items()
            if not hosted.connected and (holder := self._room_quota.holder_of(name)).address == origin.address
        ]
        for is_used, holder, hosted in sorted(deserted, key=lambda each: (each[0], each[1] != origin)):
            if not is_used or (holder == origin and origin.machine):
                return hosted
        raise Refusal(Reason.SERVER_FULL)

    def _add_room(self, name: str, maker: Origin) -> HostedRoom:
        self.registry.register(name, name)
        self._room_quota.claim(name, maker)
        room = Room(name, self.registry, self._random)
        self.rooms[name] = HostedRoom(room, self._services, self._forget_room)
        return self.rooms[name]

    def _forget_room(self, name: str) -> None:
        del self.rooms[name]
        self.registry.release(name)
        self._room_quota.release(name)
