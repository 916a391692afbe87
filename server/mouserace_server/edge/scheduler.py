"""When news is sent: players are served in turn, within the channel's budget of messages a second.

A Wi-Fi channel runs out of packets long before it runs out of bytes. So a player's turn sends one message
with all that they have missed: at once in a quiet room, and less often the more players are waiting.
"""

from collections import deque
from collections.abc import Callable, Iterable, Sized

from mouserace.rules.clock import MILLISECOND, SECOND
from mouserace_server.edge.channel import Channel
from mouserace_server.edge.clock import Clock

PLAYERS_PER_CHANNEL = 128
TURNS_PER_SECOND = 60
"""Players beyond one channel's worth must be on other channels or cables, so each adds this to the budget."""
BURST = 24
"""How many unused turns are saved up: enough to tell a room of eight of three steps at once."""
LONGEST_CATCH_UP = 20 * MILLISECOND
"""Timers on Windows ring up to 16 ms late, and that time must not be lost to the budget."""

Turn = Callable[[], None]


class Scheduler:
    """One queue of turns for the whole server, first come first served."""

    def __init__(self, clock: Clock, players: Sized) -> None:
        self._clock = clock
        self._players = players
        self.channel = Channel(players)
        self._queue: deque[Turn] = deque()
        self._spent_until = 0.0
        """Each turn uses up a slice of time. Turns can be taken while this is in the past."""
        self._is_scheduled = False

    def queue(self, turns: Iterable[Turn]) -> None:
        """They are taken once all that has arrived is read. So a busy server, too, sends fewer messages."""
        self._queue.extend(turns)
        if not self._is_scheduled:
            self._spent_until = max(self._spent_until, self._clock.now() - BURST * self._interval())
            self._schedule(0)

    def _interval(self) -> float:
        beyond = max(0, len(self._players) - PLAYERS_PER_CHANNEL)
        return SECOND / (self.channel.budget + TURNS_PER_SECOND * beyond)

    def _schedule(self, delay: int) -> None:
        self._is_scheduled = True
        self._clock.call_later(delay, self._serve)

    def _serve(self) -> None:
        now, interval = self._clock.now(), self._interval()
        since = max(self._spent_until, now - max(LONGEST_CATCH_UP, BURST * interval))
        count = min(len(self._queue), round((now - since) / interval))
        self._spent_until = since + count * interval
        try:
            for _ in range(count):
                self._queue.popleft()()
        finally:
            self._is_scheduled = False
            if self._queue:
                self.channel.is_budget_spent = True
                self._schedule(MILLISECOND)
