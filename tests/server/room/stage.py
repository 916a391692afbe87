"""A room with real players, joined by encoded messages that arrive at once, on a clock that tests move."""

from collections import Counter, deque
from itertools import count
from random import Random

from msgspec.structs import replace

from mouserace.mazes.maze import Direction
from mouserace.mazes.strokes import stroke_changes
from mouserace.protocol import commands as say
from mouserace.protocol.events import Refused
from mouserace.protocol.wire import decode_command, decode_events, encode
from mouserace.rules.clock import SECOND
from mouserace.storage.keys import digest
from mouserace.storage.replay import pack_replay
from mouserace_client.play.brush import Brush
from mouserace_client.play.player import Player
from mouserace_server.room import joining
from mouserace_server.room.commands import handle
from mouserace_server.room.jobs import Archive
from mouserace_server.room.quota import Origin
from mouserace_server.room.registry import RoomRegistry
from mouserace_server.room.room import Room
from mouserace_server.room.seats import Seat
from mouserace_server.room.views import Audience, Viewer
from tests.shared.mazes.sketches import sketch

UP, RIGHT, DOWN, LEFT = Direction
PACE = SECOND // 8
CORRIDOR = sketch("S....G")
LONG_CORRIDOR = sketch("S" + "." * 39 + "G")


def paint(drawing, seat, squares, *, floor, stroke, now):
    drawing.draw(seat, squares, stroke_changes(drawing.maze, squares, floor=floor), stroke=stroke, now=now)


class Guest:
    def __init__(self, stage, seat, token):
        self.stage, self.seat, self.token = stage, seat, token
        self.viewer = Viewer(seat, token)
        """None while the link is down."""
        self.is_reading = True
        self.is_silent = False
        """It does not say when its mouse stands still."""
        self.states = []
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

    @property
    def sets_records(self):
        return self.state.results.sets_records(self.result)

    def heard(self, kind, since=0):
        return [
            event for data in self.received[since:] for event in decode_events(data) if type(event) is kind
        ]

    def hear(self, data):
        self.received.append(data)
        for event in decode_events(data):
            self.player.receive(event, self.stage.now)
        self.states.append(self.state)

    def paints(self, stroke, floor, squares):
        """It stays on its way until the stage settles."""
        brush = Brush(self.player)
        brush.paint(stroke, floor, squares)
        brush.flush()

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
        depths = self.stage.room.race.rules.field.depths
        for _ in range(depths.steps_from(self.square) if steps is None else steps):
            self.steps(depths.downhill(self.square))
            self.stage.wait(self.mirror.racer.gait.pace / SECOND)

    def walks(self, poses):
        for pose in poses:
            self.steps(self.stage.room.race.rules.field.maze.way_to(self.mirror.pose_of(self.id), pose))
            self.stage.wait(self.mirror.racer.gait.pace / SECOND)

    def follows_hints(self, steps=10_000):
        """Toward whatever the mouse needs next, at full pace, for as long as it is racing."""
        rules = self.stage.room.race.rules
        for _ in range(steps):
            if not (self.mirror.is_racing and (way := rules.game.way(rules.racers[self.id], 1))):
                return
            self.walks(way)

    def drops(self):
        self.viewer = None
        joining.drop(self.stage.room, self.seat, self.stage.now)
        self.stage.settle()

    def comes_back(self):
        self.viewer = Viewer(self.seat, self.token)
        joining.come_back(self.stage.room, self.seat, self.stage.now)
        self.stage.settle()

    def leaves(self):
        self.viewer = None
        joining.leave(self.stage.room, self.seat, self.stage.now)
        self.stage.settle()


class Stage:
    def __init__(self, name="main", registry=None):
        self.room = Room(name, registry or RoomRegistry(), Random(1))
        self.now = 1000 * SECOND
        self.outbox = deque()
        self.does_jobs = True
        self.slow_loaders = set()
        self._audience = Audience(self.room)
        self._tokens = (f"token {number}" for number in count())
        self._guests = {}

    @property
    def time(self):
        return self.room.race.clock.read(self.now) if self.room.race else 0

    def join(self, name, *, password="", take_over=False, address=None, machine=None, **more):
        """From a machine and an address of their own, unless told otherwise."""
        token = next(self._tokens)
        origin = Origin(address or f"{name}'s address", f"{name}'s machine" if machine is None else machine)
        newcomer = Seat(name, origin, digest(token), **more)
        seat = joining.join(self.room, newcomer, self.now, password=password, take_over=take_over)
        guest = self._guests[seat] = Guest(self, seat, token)
        self.settle()
        return guest

    def start(self, maze=None, **settings):
        """Up to the first moment of the race. With no maze given, the settings decide which."""
        owner = self._guests[self.room.seats.leader]
        assert owner.configures(**settings) is None
        assert owner.says(*([say.SetMaze(maze)] if maze else []), say.Start()) is None
        self.finish_building()
        self.wait(-self.room.race.clock.at / SECOND if self.room.race else 3)

    def finish_building(self):
        for guest in self._guests.values() if self.room.workshop else ():
            guest.says(say.Ready())
        while self.room.workshop:
            self.wait(0.05)

    def end(self):
        self.finish_building()
        self._guests[self.room.seats.leader].says(say.EndRace())
        self.wait(0.25)

    def wait(self, seconds):
        until = self.now + round(seconds * SECOND)
        while self.room.deadline is not None and self.room.deadline <= until:
            self.now = self.room.deadline
            self.room.advance(self.now)
            self._say_who_stands()
        self.now = until
        self._say_who_stands()

    def _say_who_stands(self):
        for guest in self._guests.values():
            if guest.viewer and not guest.is_silent:
                guest.player.stand(self.now)
        self.settle()

    def settle(self):
        """Until nobody has anything more to say."""
        while True:
            while self.outbox:
                guest, command = self.outbox.popleft()
                if not (isinstance(command, say.Loaded) and guest in self.slow_loaders):
                    handle(self.room, guest.seat, decode_command(encode(command)), self.now)
            for guest in self._guests.values():
                self._give_turn(guest)
            if self.does_jobs and self.room.jobs:
                self.do_job()
            elif not (self.outbox or any(map(self._is_behind, self._guests.values()))):
                return

    def do_job(self, *, succeeds=True):
        job = self.room.jobs.pop(0)
        if isinstance(job, Archive):
            self.room.archived(job, pack_replay(job.replay), succeeds, self.now)
        else:
            self.room.built(job, job() if succeeds else None, self.now)
        self.settle()

    def _is_behind(self, guest):
        return guest.viewer and guest.is_reading and guest.viewer.position != self.room.news.end

    def _give_turn(self, guest):
        if guest.viewer and guest.seat.removed_for:
            guest.viewer = None
            guest.hear(encode(Refused(guest.seat.removed_for, final=True)))
        elif self._is_behind(guest) and (message := self._audience.catch_up(guest.viewer, self.now)):
            guest.hear(message)
