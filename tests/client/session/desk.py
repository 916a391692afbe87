"""A window without the window: the real navigator and sessions, and the real server on simulated time."""

from collections import defaultdict
from dataclasses import replace as replace_fields
from random import Random

from msgspec.structs import replace

from mouserace.protocol import commands as say
from mouserace.protocol.events import Refused, Welcome
from mouserace.protocol.wire import encode
from mouserace.rules.clock import SECOND
from mouserace.storage.replay import unpack_replay
from mouserace_client.address import Address
from mouserace_client.refusals import rejection
from mouserace_client.session.navigator import RoomNavigator
from mouserace_client.session.ports import Ports
from tests.simulation.host import HOST_KEY, Host, Peer
from tests.simulation.network import Link, Network

ADDRESS = Address("kitchen")


class World:
    def __init__(self):
        self.network = Network(Random(0))
        self.network.is_calm = True
        self.host = Host(self.network, Random(0))
        self.links = []

    def wait(self, seconds=0.1):
        self.network.run_for(round(seconds * SECOND))

    def restart_server(self, **how):
        self.wait(0.2)
        self.host.kill_and_restart(**how)
        for link in self.links:
            link.reconnect()
        self.wait()


class SimulatedLink:
    def __init__(self, desk, room, hello, handlers):
        self.address, self.is_host = desk.name, desk.is_host
        self._world, self._room, self._handlers = desk.world, room, handlers
        self._hello = replace(hello, machine=desk.name, host_key=HOST_KEY * desk.is_host)
        self._world.links.append(self)
        self._connect()

    def send(self, command):
        self._peer.send_up(encode(command))

    def close(self):
        if self in self._world.links:
            self._world.links.remove(self)
            self._peer.link.carry("up", self._peer.hang_up, True)

    def die(self):
        self._world.links.remove(self)
        self._peer.link.is_alive = False
        self._peer.hang_up(False)

    def reconnect(self):
        self._handlers.on_drop()
        self._connect()

    def hear(self, events):
        if isinstance(events[0], Refused) and events[0].final:
            self._handlers.on_failure(rejection(events[0].code))
            return
        if isinstance(events[0], Welcome):
            self._hello = replace(self._hello, token=events[0].token)
        self._handlers.on_events(events, self._world.network.time)

    def _connect(self):
        self._peer = Peer(self._world.host, Link(self._world.network, 0), self, self._room)
        self.send(self._hello)


class Desk:
    """It is its navigator's network, storage and listener, and notes what each is asked."""

    def __init__(self, world, name):
        self.world, self.name, self.is_host = world, name, False
        self.notices, self.kept_out_of, self.has_stopped_server = [], None, None
        self.drafts, self.routes_seen, self.races, self.ticket = defaultdict(list), set(), [], None
        self.disk_delay = 0
        self.navigator = RoomNavigator(Ports(self, self, self.call_later), self, lambda: name)

    @property
    def session(self):
        return self.navigator.session

    def joins(self, room="main", **more):
        self.navigator.join(replace_fields(self.navigator.destination(ADDRESS, room), **more), self.report)
        self.world.wait()
        return self

    def says(self, *commands):
        for command in commands:
            self.session.send(command)
        self.world.wait()

    def is_killed(self):
        for local in self.session.locals:
            local.link.die()

    def races_and_gives_up(self):
        self.says(say.Start())
        self.says(say.EndRace())
        self.world.wait(0.5)

    def call_later(self, seconds, action):
        self.world.network.at(self.world.network.time + round(seconds * SECOND), action)

    def connect(self, address, room, hello, clock, handlers):
        return SimulatedLink(self, room, hello, handlers)

    def list_rooms(self, address, done):
        done(self.world.host.server.listing())

    def start_server(self, name, done, failed):
        self.is_host = True
        self.call_later(0, lambda: done(ADDRESS))

    def release_server(self, *, stop):
        self.has_stopped_server = stop

    def store_race(self, packed, seats, done):
        replay = unpack_replay(packed)
        keep = any(row.entrant.seat in seats for row in replay.results.rows)
        self.call_later(self.disk_delay, lambda: (self.races.extend([replay] * keep), done(replay)))

    def load_ghost(self, name, maze, speed, done):
        done(None)

    def has_seen_route(self, maze, done):
        self.call_later(0, lambda: done(maze in self.routes_seen))

    def mark_route_seen(self, maze):
        self.routes_seen.add(maze)

    def write_draft(self, name, maze):
        self.drafts[name].append(maze)

    def discard_draft(self, name):
        del self.drafts[name]

    def keep_ticket(self, ticket):
        self.ticket = ticket

    def discard_ticket(self):
        self.ticket = None

    def entered(self, session):
        self.first_page = session.pages.current

    def lost_room(self, problem):
        self.report(problem)

    def kept_out(self, destination, reason):
        self.kept_out_of = destination, reason

    def report(self, problem, player=""):
        self.notices.append((player, problem.code))
