"""The real navigator and sessions with no screens, and a disk in memory."""

from collections import defaultdict
from dataclasses import replace

from mouserace.protocol import commands as say
from mouserace.storage.replay import unpack_replay
from mouserace_client.session.navigator import RoomNavigator
from mouserace_client.session.ports import Ports
from tests.client.session.world import ADDRESS, SimulatedNetwork


class Desk:
    """It is its navigator's storage and listener, and notes what each is asked."""

    def __init__(self, world, name):
        self.world, self.name = world, name
        self.notices, self.kept_out_of = [], None
        self.drafts, self.races, self.ticket = defaultdict(list), [], None
        self.disk_delay = 0
        self.navigator = RoomNavigator(
            Ports(SimulatedNetwork(world, name), self, world.after), self, lambda: name
        )

    @property
    def session(self):
        return self.navigator.session

    def joins(self, room="main", address=ADDRESS, **more):
        self.navigator.join(replace(self.navigator.destination(address, room), **more), self.report)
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

    def store_race(self, packed, seats, done):
        replay = unpack_replay(packed)
        keep = any(row.entrant.seat in seats for row in replay.results.rows)
        self.world.after(self.disk_delay, lambda: (self.races.extend([replay] * keep), done(replay)))

    def load_ghost(self, name, maze, speed, done):
        done(None)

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
