from collections import Counter
from functools import partial
from random import Random
from statistics import fmean

import pytest

from mouserace.rules.clock import MILLISECOND, SECOND
from mouserace_server.edge.channel import FIRST_BUDGET, RoundTrips
from mouserace_server.edge.scheduler import Scheduler
from tests.simulation.network import DOZE, Network


class Clock(Network):
    """Its timers ring only on whole ticks."""

    def __init__(self, tick):
        super().__init__(Random(0))
        self._tick = tick

    def now(self):
        return self.time

    def call_later(self, delay, action):
        self.at(-(-(self.time + delay) // self._tick) * self._tick if delay else self.time, action)


def test_after_a_quiet_moment_24_players_are_told_at_once_and_the_next_waits():
    clock, served = Clock(MILLISECOND), []
    Scheduler(clock, range(25)).queue(partial(served.append, player) for player in range(25))
    clock.run_for(0)
    assert served == list(range(24))
    clock.run_for(MILLISECOND)
    assert served == list(range(25))


@pytest.mark.parametrize("tick_ms", [1, 16], ids=["Linux", "Windows"])
@pytest.mark.parametrize(("players", "budget"), [(64, FIRST_BUDGET), (1000, 54_320)])
def test_players_who_always_have_news_share_the_budget_evenly(tick_ms, players, budget):
    clock, turns = Clock(tick_ms * MILLISECOND), Counter()
    scheduler = Scheduler(clock, range(players))

    def take_turn(player):
        turns[player] += 1
        scheduler.queue([partial(take_turn, player)])

    scheduler.queue(partial(take_turn, player) for player in range(players))
    clock.run_for(SECOND)
    assert turns.total() == pytest.approx(budget, rel=0.03)
    assert max(turns.values()) - min(turns.values()) <= 1


class Air:
    """One queue for all packets. Each message costs two, with its acknowledgement or its pong."""

    def __init__(self, players, packet_us, *, dozing=0, far=0):
        self.clock, self.packet_us = Clock(MILLISECOND), packet_us
        self.scheduler, self.waits = Scheduler(self.clock, range(players)), []
        self._free_at, self._dozing, self._far = 0, range(dozing), range(dozing, dozing + far)
        self._links = [RoundTrips() for _ in range(players)]
        order = Random(0).sample(range(players), players)
        for player in order:  # each is told of the lobby first
            self._send(player)
            self.clock.run_for(DOZE // 7)
        self.scheduler.queue(partial(self._take_turn, player) for player in order)

    def after(self, seconds):
        """The share of the channel that is used in the next two seconds, and the mean queue in ms."""
        self.clock.run_for(seconds * SECOND)
        self.waits = []
        self.clock.run_for(2 * SECOND)
        return len(self.waits) * self.packet_us / SECOND, fmean(self.waits) / MILLISECOND

    def _take_turn(self, player):
        self._send(player)
        self.scheduler.queue([partial(self._take_turn, player)])

    def _send(self, player):
        channel, link, now = self.scheduler.channel, self._links[player], self.clock.time
        wait = max(0, self._free_at - now)
        self._free_at = now + min(wait, SECOND // 2) + 2 * self.packet_us  # beyond that, packets are lost
        self.waits.append(wait)
        if channel.should_ping(link, now):
            back = now + 2 * wait + MILLISECOND + 200 * MILLISECOND * (player in self._far)
            back += -back % DOZE * (player in self._dozing)
            self.clock.at(back, lambda: channel.answered(link, self.clock.time))


@pytest.mark.parametrize("packet_us", [60, 190, 380, 700])
@pytest.mark.parametrize(("players", "dozing", "far"), [(16, 0, 0), (64, 0, 0), (32, 1, 1), (32, 14, 2)])
def test_the_budget_soon_fills_any_channel_but_not_its_queue_whoever_is_slow(packet_us, players, dozing, far):
    used, queue_ms = Air(players, packet_us, dozing=dozing, far=far).after(4)
    assert 0.8 < used <= 1.01
    assert queue_ms < 5


def test_the_budget_follows_a_channel_that_changes():
    air = Air(32, 60)
    for packet_us in (60, 380, 100):
        air.packet_us = packet_us
        used, queue_ms = air.after(4)
        assert (0.8 < used <= 1.01, queue_ms < 5) == (True, True)
