"""One evening in a room: random play and mishaps, and then calm, in which everything must come right."""

import logging

from msgspec.structs import replace

from mouserace.mazes.recipe import Recipe
from mouserace.protocol import commands as say
from mouserace.rules.clock import MILLISECOND, SECOND
from mouserace.rules.settings import RACING
from tests.simulation.client import Client
from tests.simulation.host import Host
from tests.simulation.invariants import check_agreement
from tests.simulation.network import Network
from tests.simulation.whims import Whims, any_settings

TURNS = 50
PAUSES_MS = (0, 0, 20, 200, 200, 600, 600, 1500)
FRAME = 100 * MILLISECOND
SETTLING_TIME = 4 * SECOND
"""Longer than any stall of one link."""


class Reraise(logging.Handler):
    """The server logs a room's fault and carries on, but a history must stop at it."""

    def emit(self, record):
        raise record.exc_info[1]


class History:
    def __init__(self, random):
        self._random = random
        self._network = Network(random)
        self._host = Host(self._network, random)
        self._clients = [Client(n, self._network, self._host, random) for n in range(random.randint(1, 4))]
        self._owner = self._clients[0]
        if random.random() < 0.15:  # so that late finishes often arrive together
            for client in self._clients:
                client.holds_steps_back = True

    def run(self):
        """Returns a tally of what happened."""
        log, handler = logging.getLogger("mouserace_server"), Reraise(logging.ERROR)
        log.addHandler(handler)
        try:
            self._gather()
            self._owner.player.send(say.Configure(any_settings(self._random)))
            if self._network.chance(0.05):  # by chance alone, a player's cat hardly ever meets a mouse
                chase = say.Configure(any_settings(self._random, game="cat", party=False))
                for command in (
                    chase,
                    say.SetCat(self._owner.player.mirror.seat, True),
                    say.AddBot("easy"),
                    say.Start(),
                ):
                    self._owner.player.send(command)
            for _ in range(TURNS):
                self._take_a_turn()
            self._network.is_calm = True
            self._gather()
            self._check_agreement()
            self._end_the_race()
            self._go_back_through_every_drawing()
            self._start_another_race()
        finally:
            log.removeHandler(handler)
        return self._host.tally

    def _gather(self):
        self._network.run_for(SETTLING_TIME)
        for client in self._clients:
            client.connect()
        self._network.run_for(SETTLING_TIME)

    def _take_a_turn(self):
        random, network, host = self._random, self._network, self._host
        client = random.choice([self._owner, *self._clients])
        if not client.is_in:
            client.connect()
        elif network.chance(0.08):
            random.choice((client.drop, client.drop, client.crash, client.leave, client.stop_reading))()
        elif network.chance(0.06):
            client.hold()
        else:
            Whims(random, client.player, client.now).follow()
        if network.chance(0.012):
            host.kill_and_restart()
        elif network.chance(0.1 if host.room and host.room.phase.name in RACING else 0.01):
            self._stall(random.choice((host.process, host.uplink)), random.choice((1, 3, 10)) * SECOND)
        elif network.chance(0.005):
            self._sleep(random.sample(self._clients, random.randint(0, len(self._clients))))
        self._play_for(random.choice(PAUSES_MS) * MILLISECOND)
        for client in self._clients:
            client.drive()

    def _play_for(self, duration):
        for frame in range(0, duration, FRAME):
            self._network.run_for(min(FRAME, duration - frame))
            for client in self._clients:
                if not client.holds_steps_back:
                    client.drive()

    def _stall(self, gate, duration):
        gate.close()
        self._play_for(duration)
        self._host.auditor.stalled(until=self._network.time)
        gate.open()

    def _sleep(self, sleepers):
        """Long enough for bots' seats to expire and still mice to be retired. It costs people nothing."""
        self._network.run_for(SETTLING_TIME)
        room = self._host.room
        sleepers = [client for client in sleepers if client.is_in]
        before = room and (room.seats.owner, room.access.locked, room.access.has_password)
        people = [seat for seat in room.seats if not seat.bot] if room else []
        for client in sleepers:
            client.drop()
        self._network.run_for(65 * SECOND)
        if people:
            assert room is self._host.room and all(seat.id in room.seats for seat in people), (
                "a sleeper lost a seat"
            )
            assert (room.access.locked, room.access.has_password) == before[1:], "sleep opened a door"
            assert before[0] not in people or room.seats.owner is before[0], "a sleeper lost the crown"
            self._host.tally["long_sleeps"] += len(sleepers)

    def _end_the_race(self):
        """Whatever state the room was left in, its host can get it back and end its race."""
        self._owner_says(say.TakeOver())
        while self._host.room.workshop:
            self._network.run_for(SECOND)
        if self._host.room.phase.name == "preparing":
            self._network.run_for(5 * SECOND)
        if self._host.room.phase.name in RACING:
            self._owner_says(say.EndRace(), wait=3 * SECOND)
            assert self._host.room.phase.name == "results"

    def _go_back_through_every_drawing(self):
        room, wanted = self._host.room, set(self._host.auditor.drawings)
        if not wanted:
            return
        self._owner_says(say.Configure(any_settings(self._random, fog=False, keep_maze=False, party=False)))
        self._host.tally["drawings_got_back"] += len(wanted)
        wanted.discard(room.drawing.maze)
        for step in (say.Undo(anyone=True), say.Redo(anyone=True)):
            edition = None
            while wanted and edition != room.drawing.edition:
                edition = room.drawing.edition
                self._owner_says(step, wait=10 * MILLISECOND)
                wanted.discard(self._owner.player.mirror.maze)
        assert not wanted, "an earlier drawing cannot be got back"

    def _start_another_race(self):
        room = self._host.room
        races, owner = room.races, self._owner.player.mirror.seat
        roomy = say.Configure(replace(room.settings, recipe=Recipe(7, 7), keep_maze=False))
        self._owner_says(say.Watch(False), say.SetCat(owner, False), roomy, say.Start("new"))
        while room.workshop:
            self._network.run_for(SECOND)
        self._network.run_for(SECOND // 2)
        assert (room.phase.name, room.races) == ("countdown", races + 1)

    def _owner_says(self, *commands, wait=SECOND):
        for command in commands:
            self._owner.player.send(command)
        self._network.run_for(wait)
        self._check_agreement()

    def _check_agreement(self):
        assert self._owner.is_in
        for client in self._clients:
            if client.is_in:
                check_agreement(client.player, self._host.room, self._network.time)
