from collections import Counter
from functools import partial
from random import Random

import pytest

from mouserace.rules.clock import MILLISECOND, SECOND
from mouserace_server.edge.scheduler import MESSAGES_PER_SECOND, Scheduler
from tests.simulation.network import Network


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
@pytest.mark.parametrize(("players", "budget"), [(64, MESSAGES_PER_SECOND), (1000, 54_720)])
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
