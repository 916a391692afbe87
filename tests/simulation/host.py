"""The real Server on a simulated machine: timers that ring late, slow jobs, stalls, and a disk that lasts."""

from collections import Counter
from functools import lru_cache
from random import Random

from websockets.protocol import Protocol, Side

from mouserace.protocol.events import Refused
from mouserace.protocol.wire import decode_command, decode_events
from mouserace.rules.refusals import Reason
from mouserace.storage.replay import pack_replay
from mouserace_server.edge.peer import MSGPACK
from mouserace_server.edge.server import Server
from mouserace_server.options import Options
from mouserace_server.room.checkpoints import unpack_checkpoint
from mouserace_server.room.jobs import Build
from tests.server.room.fog_secrets import check_keeps_secrets
from tests.simulation.auditor import Auditor
from tests.simulation.invariants import check_room
from tests.simulation.network import Gate

HOST_KEY = "the host's"
MAX_EVENTS = 50_000


class FewSeeds(Random):
    """Mazes come round again, so that the time goes into the room and not into the generator."""

    def randrange(self, stop):
        return super().randrange(16)


@lru_cache(maxsize=4096)
def _build(source):
    return Build(source)()


class Timer:
    is_cancelled = False

    def cancel(self):
        self.is_cancelled = True


class Host:
    """It is the server's clock and its `Work`."""

    def __init__(self, network, random):
        self.tally = Counter()
        self.process, self.uplink = Gate(), Gate()
        """Closed while the process, or the link to all guests, is stalled."""
        self.auditor = Auditor(self.tally)
        self.does_jobs = True
        self._network, self._random = network, FewSeeds(random.getrandbits(32))
        self._timer_lag_ms = random.choice((0, 2, 40))
        self._saved, self._shelf = {}, {}
        self.peers = []
        self._start()

    @property
    def room(self):
        hosted = self.server.rooms.get("main")
        return hosted and hosted.room

    def kill_and_restart(self, *, keeps_disk=True):
        if not keeps_disk:
            self._saved.clear()
        for peer in self.peers:
            peer.link.is_alive, peer.handler = False, None
        self._start()
        self.auditor.restarted(self.room)

    def enter(self, action, *arguments):
        """Everything that the server does comes through here."""
        self.process.run(self._run, self.server, action, arguments)

    def now(self):
        return self._network.time

    def call_later(self, delay, action):
        lag = 0 if self._network.is_calm else int(self._random.random() * self._timer_lag_ms * 1000)
        return self._at(self.now() + max(0, delay) + lag, action)

    def build(self, job, done):
        if not self.does_jobs:
            return self._do(lambda: None, forever=True)
        return self._do(lambda: done(None if self._network.chance(0.03) else _build(job.source)))

    def archive(self, job, done):
        room = self.room

        def finish():
            done(pack_replay(job.replay), not self._network.chance(0.03))
            if room is self.room:
                self.auditor.raced(room)

        self._do(finish)

    def save_room(self, name, checkpoint):
        self._saved[name] = checkpoint

    def save_maze(self, maze_id, kept):
        self._shelf[maze_id] = kept

    def _start(self):
        self._life, self._jobs, self.peers = object(), set(), []
        self.server = Server(Options(host_key=HOST_KEY), self, self, self._random)
        self.server.registry.shelf.mazes = {name: kept for name, kept in self._shelf.items() if kept}
        for checkpoint in filter(None, list(self._saved.values())):
            self.server.restore(unpack_checkpoint(checkpoint))

    def _do(self, finish, *, forever=False):
        job = (
            Timer()
            if forever
            else self._at(self._network.soon(200), lambda: (self._jobs.discard(job), finish()))
        )
        self._jobs.add(job)
        return job

    def _at(self, time, action):
        timer, life = Timer(), self._life

        def ring():
            if life is self._life and not timer.is_cancelled:
                action()

        self._network.at(time, self.enter, ring)
        return timer

    def _run(self, server, action, arguments):
        if server is not self.server:
            return
        room = self.room
        news_before = room and room.news.end
        action(*arguments)
        if self.room is not room or (room and room.news.end != news_before):
            self.tally["events"] += 1
            assert self.tally["events"] < MAX_EVENTS, "the room and a client answer each other for ever"
            self.auditor.check_cup(self.room)
            if self.room:
                has_advanced = self.room is not room or room.news.updated_at > news_before
                check_room(self.room, self.now(), has_job=self._jobs, has_advanced=has_advanced)


class Peer:
    """The server's end of one link."""

    codec, is_web_page = MSGPACK, False

    def __init__(self, host, link, client, room="main"):
        self.path = f"/rooms/{room}"
        self.link, self.address, self.handler, self.is_backed_up = link, client.address, None, False
        self._host, self._client = host, client
        self._uplink = Gate() if client.is_host else host.uplink
        self._websocket = Protocol(Side.CLIENT)
        self._is_closed = False
        host.peers.append(self)

    def send_up(self, data):
        self.link.carry("up", self._reach_the_host, self._receive, data)

    def hang_up(self, said_goodbye):
        self._is_closed = True
        self._host.enter(lambda: self.handler and self.handler.hung_up(said_goodbye=said_goodbye))

    def drain(self):
        self.is_backed_up = False
        self._host.enter(lambda: self.handler and self.handler.drained())

    def write(self, frame):
        self._websocket.receive_data(frame)
        message, *pings = self._websocket.events_received()
        events, room = decode_events(message.data), self.handler._hosted.room
        if room.race and room.race.fog:
            for event in events:
                check_keeps_secrets(event, room, self.handler._seat.id)
        self._uplink.run(self.link.carry, "down", self._client.hear, events)
        for _ in pings:
            self._uplink.run(self.link.carry, "down", self.send_up, None)

    def refuse(self, reason, *, final=False):
        assert final and reason not in (Reason.MALFORMED, Reason.ROOM_FAULT)
        self._is_closed = True
        self._uplink.run(self.link.carry, "down", self._client.hear, [Refused(reason, final=True)])

    def _reach_the_host(self, action, *arguments):
        self._uplink.run(self._host.enter, action, *arguments)

    def _receive(self, data):
        host, now = self._host, self._host.now()
        if self._is_closed or self not in host.peers:
            return
        if data is None:  # a pong
            if self.handler:
                self.handler.answered(now)
            return
        if self.handler is None:
            host.server.greet(self, decode_command(data), now)
            return
        command, player = decode_command(data), self.handler
        with host.auditor.watching(player._hosted.room, player._seat, command, now):
            player.handle_command(command, now)
