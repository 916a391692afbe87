"""Drives the real room as the server's edge does: batched news, a timer that rings late, and slow jobs."""

from collections import Counter
from functools import lru_cache
from random import Random

from mouserace.protocol.events import Refused, Welcome
from mouserace.protocol.wire import decode_command, decode_event, encode
from mouserace.rules.refusals import Refusal
from mouserace_server.room.commands import handle
from mouserace_server.room.jobs import Archive, Build
from mouserace_server.room.registry import RoomRegistry
from mouserace_server.room.room import Room
from mouserace_server.room.views import Audience
from tests.server.room.fog_secrets import check_keeps_secrets
from tests.server.room.stage import do
from tests.simulation.invariants import check_recording, check_room

MAX_EVENTS = 50_000


class FewSeeds(Random):
    """Mazes come round again, so that the time goes into the room and not into the generator."""

    def randrange(self, stop):
        return super().randrange(16)


@lru_cache(maxsize=4096)
def _build(source):
    return Build(source)()


class Edge:
    def __init__(self, network, random):
        self.room = Room("main", RoomRegistry(), FewSeeds(random.getrandbits(32)))
        self.tally = Counter()
        self._network = network
        self._audience = Audience(self.room)
        self._connections = {}
        self._batch_ms = random.choice((0, 0, 40, 300))
        self._is_batching = False
        self._timer_for = None
        self._jobs_out = 0

    def greet(self, client, link, token, newcomer):
        room, now = self.room, self._network.now
        seat = room.seats.with_token(token)
        try:
            if seat is None:
                room.join(newcomer, now, take_over=newcomer.host)
        except Refusal:
            link.is_alive = False
            return
        seat = seat or newcomer
        self._connections[seat] = client, link
        link.carry("down", client.hear, Welcome(seat.id, seat.token, room.name, now))
        self._run(room.come_back, seat)

    def receive(self, link, data):
        if seat := self._seat_on(link):
            self._run(handle, self.room, seat, decode_command(data))

    def hang_up(self, link, said_goodbye):
        if seat := self._seat_on(link):
            del self._connections[seat]
            if seat.id in self.room.seats:
                self._run(self.room.leave if said_goodbye else self.room.drop, seat)

    def _seat_on(self, link):
        return next((seat for seat, (_, own) in self._connections.items() if own is link), None)

    def _run(self, action, *arguments):
        room, network = self.room, self._network
        action(*arguments, network.now)
        check_room(room, network.now, has_job=self._jobs_out or room.jobs)
        self.tally["events"] += 1
        assert self.tally["events"] < MAX_EVENTS, "the room and a client answer each other for ever"
        if not self._batch_ms:
            self._send_news()
        elif not self._is_batching:
            self._is_batching = True
            network.at(network.soon(self._batch_ms), self._send_news)

    def _send_news(self):
        room, network, self._is_batching = self.room, self._network, False
        for event, seats in self._audience.news():
            decoded = decode_event(encode(event))
            for seat in filter(self._connections.get, seats):
                if room.settings.fog:
                    check_keeps_secrets(decoded, room, seat.id)
                client, link = self._connections[seat]
                link.carry("down", client.hear, decoded)
                if isinstance(event, Refused) and event.final:
                    del self._connections[seat]
        while room.jobs:
            self._jobs_out += 1
            network.at(network.soon(200), self._run, self._finish, room.jobs.pop())
        if room.deadline not in (None, self._timer_for):
            network.at(max(0, room.deadline - network.now) + network.soon(2), self._ring, room.deadline)
        self._timer_for = room.deadline

    def _ring(self, deadline):
        if deadline == self._timer_for:
            self._timer_for = None
            self._run(self.room.advance)

    def _finish(self, job, now):
        self._jobs_out -= 1
        succeeds = not self._network.chance(0.03)
        if not isinstance(job, Archive):
            self.room.built(job, _build(job.source) if succeeds else None, now)
            return
        do(job, self.room, now, succeeds=succeeds)
        check_recording(self.room.recording, self.room.results)
        settings, rows = job.replay.settings, job.replay.results.rows
        self.tally.update(
            races=1,
            in_fog=int(settings.fog),
            drawn=int(job.replay.results.code is None),
            with_bots=int(any(row.entrant.bot for row in rows)),
            with_hints=int(any(row.hinted for row in rows)),
            finishes=sum(row.outcome == "finished" for row in rows),
            cups_ended=int(self.room.cup.round == settings.races > 1),
        )
