"""A room with real players, joined by encoded messages that arrive at once, on a clock that tests move."""

from collections import Counter, deque
from random import Random

from msgspec.structs import replace

from mouserace.mazes.maze import Direction
from mouserace.protocol import commands as say
from mouserace.protocol.events import Refused, Welcome
from mouserace.protocol.wire import decode_command, decode_event, encode
from mouserace.rules.clock import SECOND
from mouserace.storage.replay import pack_replay
from mouserace_client.play.player import Player
from mouserace_server.room.commands import handle
from mouserace_server.room.jobs import Archive
from mouserace_server.room.registry import RoomRegistry
from mouserace_server.room.room import Room
from mouserace_server.room.seats import Seat
from mouserace_server.room.views import Audience
from tests.shared.mazes.sketches import sketch

UP, RIGHT, DOWN, LEFT = Direction
PACE = SECOND // 8
CORRIDOR = sketch("S....G")
LONG_CORRIDOR = sketch("S" + "." * 39 + "G")


class Guest:
    def __init__(self, stage, seat):
        self.stage, self.seat = stage, seat
        self.player = Player(lambda command: stage.outbox.append((self, command)))
        self.received = []
        """Every message, as bytes."""
        self._steps_in = Counter()

    @property
    def id(self):
        return self.seat.id

    @property
    def mirror(self):
        return self.player.mirror

    @property
    def state(self):
        return self.mirror.state

    @property
    def me(self):
        return self.mirror.me

    @property
    def square(self):
        return self.mirror.squares[self.id]

    @property
    def outcome(self):
        return self.mirror.racer.outcome

    @property
    def result(self):
        return next(row for row in self.state.results.rows if row.entrant.seat == self.id)

    def heard(self, kind, since=0):
        return [event for event in map(decode_event, self.received[since:]) if isinstance(event, kind)]

    def hear(self, data):
        self.received.append(data)
        self.player.receive(decode_event(data), self.stage.now)

    def says(self, *commands):
        """All in one batch. Returns the code of the refusal, if there is one."""
        before = len(self.received)
        self.stage.outbox.extend((self, command) for command in commands)
        self.stage.settle()
        return next((refused.code for refused in self.heard(Refused, before)), None)

    def configures(self, **settings):
        return self.says(say.Configure(replace(self.state.settings, **settings)))

    def steps(self, direction=RIGHT, stamp=None):
        """With no regard for the rules, as a changed client might."""
        race = self.stage.room.races
        self._steps_in[race] += 1
        stamp = max(0, self.stage.time) if stamp is None else stamp
        return self.says(say.Step(race, self._steps_in[race], direction, stamp))

    def runs(self, steps=None):
        """Down the shortest path at full pace, by default to the granary."""
        race = self.stage.room.race
        for _ in range(race.depths.steps_from(self.square) if steps is None else steps):
            self.steps(race.depths.downhill(self.square))
            self.stage.wait(race.rules.pace / SECOND)

    def drops(self):
        self.stage.room.drop(self.seat, self.stage.now)
        self.stage.settle()

    def comes_back(self):
        self.hear(encode(Welcome(self.id, self.seat.token, "main", self.stage.now)))
        self.stage.room.come_back(self.seat, self.stage.now)
        self.stage.settle()

    def leaves(self):
        self.stage.room.leave(self.seat, self.stage.now)
        self.stage.settle()


class Stage:
    def __init__(self, name="main", registry=None):
        self.room = Room(name, registry or RoomRegistry(), Random(1))
        self.now = 1000 * SECOND
        self.outbox = deque()
        self.does_jobs = True
        self.slow_loaders = set()
        self._audience = Audience(self.room)
        self._guests = {}

    @property
    def time(self):
        return self.room.race.clock.read(self.now) if self.room.race else 0

    def join(self, name, *, password="", take_over=False, **traits):
        token = f"token {len(self._guests)}"
        seat = Seat(name, token, **{"view": token, "traits": frozenset([f"on {name}'s machine"]), **traits})
        self.room.join(seat, self.now, password=password, take_over=take_over)
        guest = self._guests[seat] = Guest(self, seat)
        guest.comes_back()
        return guest

    def start(self, maze=None, **settings):
        """Up to the first moment of the race. With no maze given, the settings decide which."""
        owner = self._guests[self.room.seats.owner]
        assert owner.configures(**settings) is None
        assert owner.says(*([say.SetMaze(maze)] if maze else []), say.Start()) is None
        self.wait(3)

    def end(self):
        self._guests[self.room.seats.owner].says(say.EndRace())
        self.wait(0.25)

    def wait(self, seconds):
        until = self.now + round(seconds * SECOND)
        while self.room.deadline is not None and self.room.deadline <= until:
            self.now = self.room.deadline
            self.room.advance(self.now)
            self.settle()
        self.now = until

    def settle(self):
        """Until nobody has anything more to say."""
        while True:
            while self.outbox:
                guest, command = self.outbox.popleft()
                if not (isinstance(command, say.Loaded) and guest in self.slow_loaders):
                    handle(self.room, guest.seat, decode_command(encode(command)), self.now)
            for event, seats in self._audience.news():
                for seat in seats:
                    self._guests[seat].hear(encode(event))
            if self.does_jobs and self.room.jobs:
                self.do_job()
            elif not self.outbox:
                return

    def do_job(self, *, succeeds=True):
        do(self.room.jobs.pop(), self.room, self.now, succeeds=succeeds)
        self.settle()


def do(job, room, now, *, succeeds=True):
    if isinstance(job, Archive):
        room.archived(job, pack_replay(job.replay), now, stored=succeeds)
    else:
        room.built(job, job() if succeeds else None, now)
