"""A room with its sockets and its one timer."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial
from random import SystemRandom
from typing import ParamSpec

from mouserace.protocol import commands
from mouserace.protocol.events import Pong, Refused, Welcome
from mouserace.protocol.refusals import Reason
from mouserace.rules.clock import SECOND
from mouserace_server.edge.clock import now
from mouserace_server.edge.connection import Connection, frame_of
from mouserace_server.edge.dispatch import Dispatch
from mouserace_server.edge.metrics import Metrics
from mouserace_server.edge.work import Work
from mouserace_server.room.commands import handle
from mouserace_server.room.house import House
from mouserace_server.room.jobs import Archive, Job
from mouserace_server.room.room import Room
from mouserace_server.room.seats import Seat
from mouserace_server.room.views import Audience

P = ParamSpec("P")

log = logging.getLogger(__name__)


class HostedRoom:
    def __init__(
        self,
        name: str,
        house: House,
        work: Work,
        dispatch: Dispatch,
        metrics: Metrics,
        on_close: Callable[[str], None],
    ) -> None:
        self.room = Room(name, house, SystemRandom())
        self._audience = Audience(self.room)
        self._work = work
        self._dispatch = dispatch
        self._metrics = metrics
        self._on_close = on_close
        self._loop = asyncio.get_running_loop()
        self._connections: dict[Seat, Connection] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._timer: asyncio.Handle | None = None
        self._timer_for: int | None = None
        self._is_batching = False
        self._is_closed = False

    def attach(self, seat: Seat, connection: Connection) -> None:
        if stale := self._detach(seat):
            stale.refuse(Reason.REPLACED, final=True)
        self._connections[seat] = connection
        connection.on_command = lambda command, time: self.run(self._obey, seat, command, time)
        connection.on_end = partial(self._hang_up, seat)
        connection.write(frame_of(Welcome(seat.id, seat.token, self.room.name, now())))
        self.run(self.room.come_back, seat, now())

    def run(self, action: Callable[P, object], *args: P.args, **kwargs: P.kwargs) -> None:
        """Every way into the room. A fault closes this room and no other."""
        if self._is_closed:
            return
        try:
            action(*args, **kwargs)
            if not self._is_batching:
                delay = self._dispatch.delay(now())
                if delay < 0.001:
                    self._send_news()
                else:
                    self._is_batching = True
                    self._loop.call_later(delay, self._end_batch)
        except Exception:
            log.exception("Room %r failed and is being closed.", self.room.name)
            self.close(Reason.ROOM_FAULT)

    def close(self, reason: Reason) -> None:
        if self._is_closed:
            return
        self._is_closed = True
        if self._timer:
            self._timer.cancel()
        for seat in list(self._connections):
            if connection := self._detach(seat):
                connection.refuse(reason, final=True)
        self._on_close(self.room.name)

    def _obey(self, seat: Seat, command: commands.Command, time: int) -> None:
        if type(command) is commands.Ping:
            # Never batched, or the wait would pass for network delay and skew the client's clock.
            seat.ping_ms = command.round_trip_ms
            pings = [(other.id, other.ping_ms) for other in self._connections]
            self._connections[seat].write(frame_of(Pong(command.sent, time, pings)))
            return
        if type(command) is commands.Step:
            self._metrics.steps += 1
        handle(self.room, seat, command, time)

    def _hang_up(self, seat: Seat, said_goodbye: bool) -> None:
        del self._connections[seat]
        if seat.id in self.room.seats:
            self.run(self.room.leave if said_goodbye else self.room.drop, seat, now())

    def _detach(self, seat: Seat) -> Connection | None:
        connection = self._connections.pop(seat, None)
        if connection:
            connection.on_end = None
        return connection

    def _end_batch(self) -> None:
        self.run(self._send_news)
        self._is_batching = False

    def _send_news(self) -> None:
        room, connections, writes = self.room, self._connections, 0
        for event, seats in self._audience.news():
            frame = frame_of(event)
            writes += len(seats) * (1 + len(frame) // 8192)
            for seat in seats:
                if connection := connections.get(seat):
                    connection.write(frame)
            if type(event) is Refused:
                self._metrics.refusals[event.code] += 1
                if event.final and (connection := self._detach(seats[0])):
                    connection.close()
        self._dispatch.wrote(writes, now())
        while room.jobs:
            task = self._loop.create_task(self._do(room.jobs.pop()))
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)
        if room.is_empty:
            self.close(Reason.SHUTTING_DOWN)
        elif room.deadline != self._timer_for:
            self._set_timer(room.deadline)

    def _set_timer(self, deadline: int | None) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer_for = deadline
        if deadline is not None:
            # A millisecond late rather than a hair early, which would only mean setting it again.
            self._timer = self._loop.call_later((deadline - now()) / SECOND + 0.001, self._ring)

    def _ring(self) -> None:
        self._timer_for = None
        self.run(self.room.advance, now())

    async def _do(self, job: Job) -> None:
        try:
            if isinstance(job, Archive):
                recording, stored = await self._work.archive(job)
                self.run(self.room.archived, job, recording, now(), stored=stored)
            else:
                answer = await self._work.build(job)
                self.run(self.room.built, job, answer, now())
        except Exception:
            log.exception("A job for room %r failed.", self.room.name)
            if isinstance(job, Archive):
                self.close(Reason.ROOM_FAULT)
            else:
                self.run(self.room.built, job, None, now())
