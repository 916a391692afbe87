"""Simulated time, and links that delay, doze or hold messages, keep their order, and can die."""

from heapq import heappop, heappush
from itertools import count

from mouserace.rules.clock import MILLISECOND, SECOND

DOZE = 307 * MILLISECOND
"""A radio that is saving power passes packets only this often."""


class Network:
    def __init__(self, random):
        self.time = 500 * SECOND
        self.is_calm = False
        """Nothing new is late or goes wrong."""
        self._random = random
        self._agenda = []
        self._order = count()

    def at(self, time, action, *arguments):
        heappush(self._agenda, (time, next(self._order), action, arguments))

    def run_for(self, duration):
        until = self.time + duration
        while self._agenda and self._agenda[0][0] <= until:
            self.time, _, action, arguments = heappop(self._agenda)
            action(*arguments)
        self.time = until

    def chance(self, share):
        return not self.is_calm and self._random.random() < share

    def soon(self, usual_ms):
        """A time after a delay of up to `usual_ms`, or rarely after a stall."""
        longest = 0 if self.is_calm else 2 * SECOND if self.chance(0.02) else usual_ms * MILLISECOND
        return self.time + int(self._random.random() * longest)


class Link:
    def __init__(self, network, lag_ms, *, dozes=False):
        self.is_alive = True
        self._beacon = DOZE if dozes else 1
        self._network, self._lag_ms = network, lag_ms
        self._last_arrival = {"up": 0, "down": 0}

    def carry(self, way, receiver, *arguments):
        due = self._network.soon(self._lag_ms)
        due += 0 if self._network.is_calm else -due % self._beacon
        arrival = self._last_arrival[way] = max(self._last_arrival[way], due)
        self._network.at(arrival, self._arrive, receiver, arguments)

    def hold(self, ways, duration):
        for way in ways:
            self._last_arrival[way] = max(self._last_arrival[way], self._network.time + duration)

    def _arrive(self, receiver, arguments):
        if self.is_alive:
            receiver(*arguments)


class Gate:
    """Lets actions through, or holds them in order until it opens again."""

    def __init__(self):
        self._held = None

    def run(self, action, *arguments):
        if self._held is None:
            action(*arguments)
        else:
            self._held.append((action, arguments))

    def close(self):
        self._held = []

    def open(self):
        for action, arguments in self._held:  # which grows meanwhile, so that nothing overtakes
            action(*arguments)
        self._held = None
