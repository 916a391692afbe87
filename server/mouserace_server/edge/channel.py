"""Finds how many messages a second the network carries, from how soon players answer pings.

A full Wi-Fi channel lengthens everybody's round trip together, which a slow or dozing phone does not. So
a few messages in a row carry a ping, and the quicker answers say how long the queue in the air is.
"""

from collections.abc import Sized
from dataclasses import dataclass

from mouserace.rules.clock import FOR_EVER, MILLISECOND, SECOND

FIRST_BUDGET, LEAST_BUDGET, MOST_BUDGET = 2000, 400, 12_000
"""Messages a second."""
PINGS, ANSWERS = 8, 3
"""For each measurement: how many are sent, and how many of the first answers count."""
MEASURE_EVERY, MESSAGES_BETWEEN = 60 * MILLISECOND, 160
"""At least. Pongs take up the channel too, so a slow one is measured less often."""
OVERDUE = 200 * MILLISECOND
"""With too few answers by then, the queue is taken to be that long."""
PING_LOST_AFTER = 2 * SECOND
LEAST_QUEUE = 2 * MILLISECOND
QUEUE_SHARE = 0.07
"""The queue may cost this share of the time between a player's turns. Beyond it, fewer turns are quicker."""
GROWTH, MOST_GROWTH = 0.05, 0.2
"""For each calm second so far, so that the budget creeps near the limit and soon finds a distant one."""
LEAST_CUT, MOST_CUT = 0.015, 0.4
DRAIN_TIME = 150 * MILLISECOND
"""A cut is deep enough to empty the queue in about this long."""
SLOWER_BY, SLOW_FOR = 30 * MILLISECOND, 10 * SECOND
"""A player who answers this late while the channel is calm is left out of measurements for this long."""


@dataclass(slots=True, eq=False)
class RoundTrips:
    """Of one player's link."""

    shortest: int = FOR_EVER
    pinged_at: int | None = None
    skipped_until: int = 0


class Channel:
    def __init__(self, players: Sized) -> None:
        self.budget: float = FIRST_BUDGET
        """Messages a second."""
        self.is_budget_spent = False
        """Somebody has had to wait for their turn since the last measurement."""
        self._players = players
        self._began_at = self._messages = self._pings_left = 0
        self._calm = 0.0
        """For how many seconds the whole budget has been used, with no queue."""
        self._is_measuring = False
        self._slowest = 0
        """The longest of the pinged links' shortest round trips."""
        self._calm_since = FOR_EVER
        self._queues: list[int] = []
        """How much later than its shortest each answer to this measurement came."""

    def should_ping(self, link: RoundTrips, now: int) -> bool:
        """To be asked for each message that crosses the network. If so, a ping must go with it."""
        self._messages += 1
        elapsed = now - self._began_at
        if self._is_measuring and elapsed > self._slowest + OVERDUE:
            self._is_measuring = False
            if self._pings_left <= PINGS - ANSWERS:
                self._adjust(OVERDUE)
        if not self._is_measuring and elapsed >= self._period():
            self._is_measuring = self._messages * SECOND >= 0.8 * LEAST_BUDGET * elapsed
            self._pings_left, self._queues = PINGS * self._is_measuring, []
            self._began_at, self._messages, self._slowest = now, 0, 0
        is_first = link.shortest == FOR_EVER  # which finds the round trip of an empty channel
        is_free = link.pinged_at is None or now > link.pinged_at + PING_LOST_AFTER
        if not (is_free and (is_first or (self._pings_left and now >= link.skipped_until))):
            return False
        self._pings_left, link.pinged_at = max(0, self._pings_left - 1), now
        self._slowest = max(self._slowest, 0 if is_first else link.shortest)
        return True

    def answered(self, link: RoundTrips, now: int) -> None:
        if (pinged_at := link.pinged_at) is None:
            return
        link.pinged_at, link.shortest = None, min(link.shortest, now - pinged_at)
        queue = now - pinged_at - link.shortest
        if self._is_measuring and pinged_at >= self._began_at:
            self._queues.append(queue)
            if len(self._queues) == ANSWERS:
                self._adjust(max(self._queues))
        elif self._calm_since <= pinged_at and queue > SLOWER_BY:
            link.skipped_until = now + SLOW_FOR

    def _period(self) -> float:
        return max(MEASURE_EVERY, MESSAGES_BETWEEN * SECOND / self.budget)

    def _adjust(self, queue: int) -> None:
        self._is_measuring = False
        bearable = max(LEAST_QUEUE, QUEUE_SHARE * len(self._players) * SECOND / self.budget)
        if queue > bearable:
            self._calm, self._calm_since = 0, FOR_EVER
            self.budget *= 1 - min(MOST_CUT, LEAST_CUT + (queue - bearable) / DRAIN_TIME)
        else:
            self._calm_since = min(self._calm_since, self._began_at)
            self._calm = (self._calm + self._period() / SECOND) * self.is_budget_spent
            self.budget *= 1 + min(MOST_GROWTH, GROWTH * self._calm)
        self.budget, self.is_budget_spent = max(LEAST_BUDGET, min(MOST_BUDGET, self.budget)), False
