"""The clock of a server in this process, and of its event loop, which a test can wind forward."""

import asyncio
from time import perf_counter


class SkippingClock:
    """Between skips it runs at the usual rate."""

    def __init__(self, monkeypatch):
        self._ahead, self._held_at = 0, None
        monkeypatch.setattr(asyncio.get_running_loop(), "time", self._read)
        monkeypatch.setattr("mouserace_server.edge.clock.perf_counter_ns", lambda: int(self._read() * 1e9))

    async def skip(self, seconds, *, step=0.05, until=lambda: False):
        """Timers ring and sockets are served on the way. Returns how far it went."""
        began = self._held_at = self._read()
        while (skipped := self._held_at - began) < seconds and not until():
            self._held_at += step
            for _ in range(3):
                await asyncio.sleep(0)
        self._ahead, self._held_at = self._held_at - perf_counter(), None
        return skipped

    def stall(self, seconds):
        """As if the process had stood still."""
        self._ahead += seconds

    def _read(self):
        return self._held_at or perf_counter() + self._ahead
