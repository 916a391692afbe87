"""A room with its sockets and its one timer."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import BrokenExecutor
from dataclasses import dataclass
from functools import partial
from random import SystemRandom
from typing import TypeVarTuple

from mouserace.protocol import commands
from mouserace.protocol.events import Event, Pong, Refused, Said, Sniffed, Welcome
from mouserace.rules.clock import SECOND
from mouserace.rules.refusals import Reason, Refusal
from mouserace_server.edge.clock import now
from mouserace_server.edge.connection import Broadcast, Connection, frame_of
from mouserace_server.edge.dispatch import Dispatch
from mouserace_server.edge.metrics import Metrics
from mouserace_server.edge.rhythm import Rhythm
from mouserace_server.edge.work import Work
from mouserace_server.room.commands import handle
from mouserace_server.room.jobs import Archive, Build
from mouserace_server.room.registry import RoomRegistry
from mouserace_server.room.room import Room
from mouserace_server.room.seats import Seat
from mouserace_server.room.views import Audience

Arguments = TypeVarTuple("Arguments")

_TOLD_ONCE = (Refused, Said, Sniffed)
"""All other news is told afresh to a seat that comes back."""

log = logging.getLogger(__name__)


class HostedRoom:
    def __init__(
        self,
        name: str,
        registry: RoomRegistry,
        work: Work,
        dispatch: Dispatch,
        metrics: Metrics,
        on_close: Callable[[str], None],
    ) -> None:
        self.room = Room(name, registry, SystemRandom())
        self._audience = Audience(self.room)
        self._work = work
        self._dispatch = dispatch
        self._metrics = metrics
        self._on_close = on_close
        self._loop = asyncio.get_running_loop()
        self._connections: dict[Seat, Connection] = {}
        self._backed_up: frozenset[Seat] = frozenset()
        self._missed_news: set[Seat] = set()
        self._builds: set[asyncio.Task[None]] = set()
        self._archives: set[asyncio.Task[None]] = set()
        self._timer: asyncio.Handle | None = None
        self._timer_for: int | None = None
        self._rhythm = Rhythm()
        self._everyone: tuple[list[Seat], Broadcast] | None = None
        self.is_closed = False

    @property
    def connected(self) -> int:
        return len(self._connections)

    def admit(self, seat: Seat, hello: commands.Hello, time: int) -> None:
        try:
            self.room.join(seat, time, password=hello.room_password, take_over=hello.take_over)
        except Refusal as refusal:
            if self.room.is_empty:
                self.close(refusal.reason)
            raise
        except Exception as error:
            self._fail()
            raise Refusal(Reason.ROOM_FAULT) from error

    def attach(self, seat: Seat, connection: Connection, time: int) -> None:
        if stale := self._detach(seat):
            stale.refuse(Reason.REPLACED, final=True)
        self._connections[seat] = connection
        connection.player = _Player(self, seat)
        addresses = self.room.registry.addresses if seat.host else ()
        connection.write(frame_of(Welcome(seat.id, seat.token, self.room.name, now(), addresses)))
        self.run(self.room.come_back, seat, time)

    def obey(self, seat: Seat, command: commands.Command, time: int) -> None:
        if type(command) is commands.Ping:
            # Never batched, or the wait would pass for network delay and skew the client's clock.
            seat.ping_ms = command.round_trip_ms
            pings = [(other.id, other.ping_ms) for other in self._connections]
            self._connections[seat].write(frame_of(Pong(command.sent, time, pings)))
            return
        more_at = None
        if type(command) is commands.Step:
            self._metrics.steps += 1
            more_at = self._rhythm.next_after(seat.id, command.stamp, time)
        self.run(handle, self.room, seat, command, time, more_at=more_at)

    def hold_news_for(self, seat: Seat) -> None:
        """A slow link is spared what is stale by the time it drains, however fast others change mazes."""
        self._backed_up |= {seat}

    def bring_up_to_date(self, seat: Seat) -> None:
        self._backed_up -= {seat}
        if seat in self._missed_news and seat.id in self.room.seats:
            self._missed_news.remove(seat)
            self.run(self.room.come_back, seat, now())

    def hang_up(self, seat: Seat, *, said_goodbye: bool) -> None:
        self._detach(seat)
        if seat.id in self.room.seats:
            self.run(self.room.leave if said_goodbye else self.room.drop, seat, now())

    def run(
        self, action: Callable[[*Arguments], object], *arguments: *Arguments, more_at: int | None = None
    ) -> None:
        """The way into the room. A fault closes this room and no other."""
        if self.is_closed:
            return
        try:
            action(*arguments)
            if self.room.is_empty:  # at once, so that nobody walks in on the last owner's lock or password
                self._send_news()
                self.close(Reason.SHUTTING_DOWN)
            elif self._dispatch.patience:
                self._dispatch.put_off(self._end_batch, now(), more_at)
            else:
                self._send_news()
        except Exception:
            self._fail()

    def close(self, reason: Reason) -> None:
        if self.is_closed:
            return
        self.is_closed = True
        self._set_timer(None)
        for build in self._builds:  # or rooms made and left at speed would fill the workers' queue
            build.cancel()
        for seat in list(self._connections):
            if connection := self._detach(seat):
                connection.refuse(reason, final=True)
        self._on_close(self.room.name)

    def _fail(self) -> None:
        log.exception("Room %r failed and is being closed.", self.room.name)
        self.close(Reason.ROOM_FAULT)

    def _detach(self, seat: Seat) -> Connection | None:
        self._backed_up -= {seat}
        self._missed_news.discard(seat)
        self._rhythm.forget(seat.id)
        self._everyone = None
        connection = self._connections.pop(seat, None)
        if connection:
            connection.player = None
        return connection

    def _end_batch(self) -> None:
        try:
            if not self.is_closed:
                self._send_news()
        except Exception:
            self._fail()

    def _send_news(self) -> None:
        room = self.room
        for event, seats in self._audience.news():
            if seats is self._audience.everyone and not self._backed_up:
                if self._everyone is None or self._everyone[0] is not seats:
                    self._everyone = seats, Broadcast(filter(None, map(self._connections.get, seats)))
                self._everyone[1].write(frame_of(event))
            else:
                self._send_to_each(event, seats)
            if type(event) is Refused:
                self._metrics.refusals[event.code] += 1
                if event.final and (connection := self._detach(seats[0])):
                    connection.close()
        while room.jobs:
            job = room.jobs.pop()
            if isinstance(job, Build):
                tasks, task = self._builds, self._loop.create_task(self._build(job))
            else:
                tasks, task = self._archives, self._loop.create_task(self._archive(job))
            tasks.add(task)
            task.add_done_callback(tasks.discard)
        if room.deadline != self._timer_for:
            self._set_timer(room.deadline)

    def _send_to_each(self, event: Event, seats: list[Seat]) -> None:
        frame = frame_of(event)
        for seat in seats:
            if seat in self._backed_up and not isinstance(event, _TOLD_ONCE):
                self._missed_news.add(seat)
            elif connection := self._connections.get(seat):
                connection.write(frame)

    def _set_timer(self, deadline: int | None) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer, self._timer_for = None, deadline
        if deadline is not None:
            # A millisecond late rather than a hair early, which would only mean setting it again.
            self._timer = self._loop.call_later((deadline - now()) / SECOND + 0.001, self._ring)

    def _ring(self) -> None:
        self._timer_for = None
        self.run(self.room.advance, now())

    async def _build(self, job: Build) -> None:
        answer = None
        try:
            answer = await self._work.build(job)
        except BrokenExecutor:
            log.warning("The process that made a maze for room %r was ended.", self.room.name)
        except Exception:
            log.exception("A maze for room %r failed.", self.room.name)
        self.run(self.room.built, job, answer, now())

    async def _archive(self, job: Archive) -> None:
        try:
            recording, stored = await self._work.archive(job)
        except Exception:
            self._fail()
        else:
            self.run(partial(self.room.archived, stored=stored), job, recording, now())


@dataclass(slots=True)
class _Player:
    hosted: HostedRoom
    seat: Seat

    def obey(self, command: commands.Command, time: int) -> None:
        self.hosted.obey(self.seat, command, time)

    def backed_up(self) -> None:
        self.hosted.hold_news_for(self.seat)

    def caught_up(self) -> None:
        self.hosted.bring_up_to_date(self.seat)

    def hung_up(self, *, said_goodbye: bool) -> None:
        self.hosted.hang_up(self.seat, said_goodbye=said_goodbye)
