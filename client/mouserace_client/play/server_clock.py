"""The server's time, as well as pings can tell it."""

from collections import deque
from statistics import median_low

from mouserace.rules.clock import MILLISECOND
from mouserace.rules.movement import MAX_AHEAD

RECENT_PINGS = 10
"""About ten seconds' worth: in that time a clock that is 0.1% off drifts by 10 ms."""
SAFE_ERROR = MAX_AHEAD - 10 * MILLISECOND
"""How far ahead the clock may be, drift aside, with every stamp still accepted."""


class ServerClock:
    """Add `offset` to the local time to get the server's."""

    def __init__(self) -> None:
        self._pings: deque[tuple[int, int]] = deque(maxlen=RECENT_PINGS)
        self.offset = 0
        self.round_trip_ms = 0

    def restart(self, server_time: int, received: int) -> None:
        """Until the first pong this runs behind by the way here, which is the safe side for stamps."""
        self._pings.clear()
        self.offset, self.round_trip_ms = server_time - received, 0

    def measure(self, sent: int, server_time: int, received: int) -> None:
        self._pings.append((received - sent, server_time - (sent + received) // 2))
        round_trip, offset = min(self._pings)
        # One slow ping may be lopsided by half its length, and must not put stamps ahead of the server.
        self.offset = offset - max(0, round_trip // 2 - SAFE_ERROR)
        latest_trips = [trip for trip, _ in self._pings][-3:]
        self.round_trip_ms = min(60_000, max(0, median_low(latest_trips) // MILLISECOND))
