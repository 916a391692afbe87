"""One evening in a room: random play and mishaps, and then calm, in which everything must come right."""

from mouserace.protocol import commands as say
from mouserace.protocol.events import RACING
from mouserace.rules.clock import MILLISECOND, SECOND
from tests.simulation.client import Client
from tests.simulation.edge import Edge
from tests.simulation.invariants import check_agreement
from tests.simulation.network import Network
from tests.simulation.whims import Whims, any_settings

TURNS = 50
PAUSES_MS = (0, 0, 20, 200, 200, 600, 600, 1500)
SETTLING_TIME = 3 * SECOND
"""Longer than any stall."""


class History:
    def __init__(self, random):
        self._random = random
        self._network = Network(random)
        self._edge = Edge(self._network, random)
        self._room = self._edge.room
        self._clients = [Client(n, self._network, self._edge, random) for n in range(random.randint(1, 4))]
        self._host = self._clients[0]

    def run(self):
        """Returns a tally of what happened."""
        self._gather()
        self._host.player.send(say.Configure(any_settings(self._random)))
        for _ in range(TURNS):
            self._take_a_turn()
        self._network.is_calm = True
        self._gather()
        self._check_agreement()
        self._reach_the_next_race()
        return self._edge.tally

    def _gather(self):
        self._network.run_for(SETTLING_TIME)
        for client in self._clients:
            client.connect()
        self._network.run_for(SETTLING_TIME)

    def _take_a_turn(self):
        random, network = self._random, self._network
        client = random.choice([self._host, *self._clients])
        if not client.is_in:
            client.connect()
        elif network.chance(0.06):
            random.choice((client.drop, client.drop, client.crash, client.leave))()
        else:
            Whims(random, client.player, client.now).follow()
        is_long_lull = network.chance(0.005)  # in which seats expire and still mice are retired
        network.run_for(65 * SECOND if is_long_lull else random.choice(PAUSES_MS) * MILLISECOND)
        for client in self._clients:
            client.drive()

    def _reach_the_next_race(self):
        """Whatever state the room was left in, its host can end the race and run another."""
        room = self._room
        self._host_says(say.TakeOver())
        if room.phase == "preparing":
            self._network.run_for(5 * SECOND)
        if room.phase in RACING:
            self._host_says(say.EndRace())
            assert room.phase == "results"
        races = room.races
        self._host_says(say.Watch(False), say.Start("new"))
        assert (room.phase, room.races) == ("countdown", races + 1)

    def _host_says(self, *commands):
        for command in commands:
            self._host.player.send(command)
        self._network.run_for(SECOND)
        self._check_agreement()

    def _check_agreement(self):
        assert self._host.is_in
        for client in self._clients:
            if client.is_in:
                check_agreement(client.player, self._room)
