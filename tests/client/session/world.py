"""Real servers on simulated time, and a session's links to them. Nothing is late unless a test says so."""

from functools import partial
from random import Random

from msgspec.structs import replace
from websockets.frames import Opcode
from websockets.protocol import Protocol, Side

from mouserace.problem import Problem
from mouserace.protocol.events import Refused, Welcome
from mouserace.protocol.wire import decode_command, decode_events, encode
from mouserace.rules.clock import SECOND
from mouserace.storage.replay import pack_replay
from mouserace_client.address import Address
from mouserace_client.net.child_server import PRIVATE, open_to_guests
from mouserace_client.net.link import RETRY_EVERY_S
from mouserace_client.refusals import rejection
from mouserace_server.edge.peer import MSGPACK
from mouserace_server.edge.server import Server
from mouserace_server.options import Options
from mouserace_server.room.checkpoints import unpack_checkpoint
from tests.simulation.network import Network

ADDRESS = Address("kitchen")
"""Of the server that every world begins with."""


class Timer:
    def __init__(self, action):
        self._action = action

    def ring(self):
        if self._action:
            self._action()

    def cancel(self):
        self._action = None


class World:
    def __init__(self):
        self._agenda = Network(Random(0))
        self.hosts, self._shelves = {}, {}
        self.host = self.serve(ADDRESS, Options())

    @property
    def now(self):
        return self._agenda.time

    def after(self, seconds, action):
        timer = Timer(action)
        self._agenda.at(self.now + round(seconds * SECOND), timer.ring)
        return timer

    def wait(self, seconds=0.1):
        self._agenda.run_for(round(seconds * SECOND))

    def serve(self, address, options):
        """A server that was at this address is killed, and its rooms are carried on."""
        host = self.hosts[address] = self.hosts.get(address) or Host(self)
        host.shelf = self._shelves.setdefault(address.host, {})
        host.kill()
        host.start(replace(options, host_key=f"{address.host}'s key"))
        return host

    def restart_server(self, *, keeps_disk=True):
        self.wait(0.2)
        if not keeps_disk:
            self.host.saved.clear()
        self.serve(ADDRESS, self.host.options)
        self.wait(RETRY_EVERY_S + 0.1)


class Host:
    """A machine that runs a server. It is that server's clock and its `Work`."""

    def __init__(self, world):
        self.server, self.saved, self.peers, self.does_jobs = None, {}, [], True
        self.shelf = {}
        self._world, self._random = world, Random(len(world.hosts))

    @property
    def room(self):
        return self.server.rooms["main"].room

    def start(self, options):
        self.options, self._life = options, object()
        self.server = Server(options, self, self, self._random)
        self.server.registry.shelf.mazes = {name: kept for name, kept in self.shelf.items() if kept}
        for checkpoint in filter(None, list(self.saved.values()) * options.keeps_rooms):
            self.server.restore(unpack_checkpoint(checkpoint))

    def stop(self):
        self.server.shut_down()
        self.kill()

    def kill(self):
        self.server = self._life = None
        for peer in self.peers:
            peer.handler = None
            peer.close()
        self.peers = []

    def now(self):
        return self._world.now

    def call_later(self, delay, action):
        life = self._life
        return self._world.after(max(0, delay) / SECOND, lambda: life is self._life and action())

    def build(self, job, done):
        return self.call_later(0, lambda: self.does_jobs and done(job()))

    def archive(self, job, done):
        self.call_later(0, lambda: done(pack_replay(job.replay), True))

    def save_room(self, name, checkpoint):
        self.saved[name] = checkpoint

    def save_maze(self, maze_id, kept):
        self.shelf[maze_id] = kept


class Peer:
    """The server's end of a link."""

    codec, is_web_page, is_backed_up = MSGPACK, False, False

    def __init__(self, world, host, link):
        self.address, self.path, self.handler = link.machine, f"/rooms/{link.room}", None
        self._world, self._host, self._link = world, host, link
        self._websocket, self._is_open = Protocol(Side.CLIENT), True
        host.peers.append(self)

    def receive(self, data):
        if self._is_open and self.handler:
            self.handler.handle_command(decode_command(data), self._world.now)
        elif self._is_open:
            self._host.server.greet(self, decode_command(data), self._world.now)

    def hang_up(self, *, said_goodbye):
        handler, self.handler, self._is_open = self.handler, None, False
        if handler:
            handler.hung_up(said_goodbye=said_goodbye)

    def write(self, frame):
        self._websocket.receive_data(frame)
        for message in self._websocket.events_received():
            if message.opcode == Opcode.PING:
                self._world.after(0, lambda: self.handler and self.handler.answered(self._world.now))
            else:
                self._world.after(0, partial(self._link.hear, self, decode_events(message.data)))

    def refuse(self, reason, *, final=False):
        self._world.after(0, lambda: self._link.hear(self, [Refused(reason, final=final)]))
        self._is_open &= not final

    def close(self):
        self._is_open = False
        self._world.after(0, lambda: self._link.note_closed(self))


class Link:
    """Implements `RoomLink`. Like the real one, it comes back by itself with the seat's token."""

    def __init__(self, network, address, room, hello, handlers):
        self.machine, self.room, self.is_cut = network.machine, room, False
        self._world, self._address, self._handlers = network.world, address, handlers
        self._hello = replace(hello, machine=self.machine, host_key=f"{self.machine}'s key")
        self._peer, self._is_closed = None, False
        if not self._connect():
            self._world.after(0, lambda: handlers.on_failure(Problem("No server is there.")))

    def send(self, command):
        if peer := self._peer:
            self._world.after(0, lambda: peer.receive(encode(command)))

    def close(self):
        self._end(said_goodbye=True)

    def die(self):
        self._end(said_goodbye=False)

    def cut(self):
        """Until `is_cut` is unset. Both ends notice at once."""
        peer, self.is_cut = self._peer, True
        peer.hang_up(said_goodbye=False)
        self.note_closed(peer)

    def hear(self, peer, events):
        if peer is not self._peer:
            return
        if isinstance(events[0], Refused) and events[0].final:
            self.die()
            self._handlers.on_failure(rejection(events[0].code))
            return
        if isinstance(events[0], Welcome):
            self.room, self._hello = events[0].room, replace(self._hello, token=events[0].token)
        self._handlers.on_events(events, self._world.now)

    def note_closed(self, peer):
        if peer is self._peer:
            self._peer = None
            self._handlers.on_drop()
            self._world.after(RETRY_EVERY_S, self._retry)

    def _retry(self):
        if not self._is_closed and (self.is_cut or not self._connect()):
            self._world.after(RETRY_EVERY_S, self._retry)

    def _connect(self):
        host = self._world.hosts.get(self._address)
        if host and host.server:
            self._peer = Peer(self._world, host, self)
            self.send(self._hello)
        return self._peer is not None

    def _end(self, *, said_goodbye):
        peer, self._peer, self._is_closed = self._peer, None, True
        if peer:
            self._world.after(0, lambda: peer.hang_up(said_goodbye=said_goodbye))


class SimulatedNetwork:
    """Implements `Network` for one machine, whose name is also its address. `post` delivers each answer."""

    def __init__(self, world, machine, post=lambda action: action()):
        self.world, self.machine, self._post = world, machine, post
        self.own_host = None

    def connect(self, address, room, hello, clock, handlers):
        posted = (lambda *told, take=take: self._post(lambda: take(*told)) for take in handlers)
        return Link(self, address, room, hello, handlers._make(posted))

    def list_rooms(self, address, done):
        server = self.world.hosts[address].server
        self._post(lambda: done(server and server.listing()))

    def start_server(self, hosting, done, failed):
        address = Address(self.machine) if hosting else Address(self.machine, len(self.world.hosts))
        self.own_host = self.world.serve(address, open_to_guests(hosting) if hosting else PRIVATE)
        self.own_host.server.set_addresses((str(address),))
        self.world.after(0, lambda: self._post(lambda: done(address)))

    def release_server(self, *, stop):
        host, self.own_host = self.own_host, None
        if host and stop:
            self.world.after(0, host.stop)
