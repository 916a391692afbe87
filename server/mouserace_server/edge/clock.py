"""The server's clock and timers."""

import asyncio
from collections.abc import Callable
from time import perf_counter_ns
from typing import Protocol

from mouserace.rules.clock import MILLISECOND, SECOND

SHORTEST_STALL = 500 * MILLISECOND
_BOOT = perf_counter_ns()


def now() -> int:
    """Microseconds."""
    return (perf_counter_ns() - _BOOT) // 1000


class Timer(Protocol):
    def cancel(self) -> None: ...


class Clock(Protocol):
    """Handed to whatever runs rooms, so that a simulation can run them on its own time."""

    def now(self) -> int: ...
    def call_later(self, delay: int, action: Callable[[], object]) -> Timer: ...


class LoopClock:
    now = staticmethod(now)

    def call_later(self, delay: int, action: Callable[[], object]) -> Timer:
        return asyncio.get_running_loop().call_later(delay / SECOND, action)


class Watchdog:
    """Notices that the server's own process has stood still, as when the host's laptop slept."""

    def __init__(self, on_stall: Callable[[int], object]) -> None:
        """`on_stall` is given the time at which it began."""
        self._on_stall = on_stall
        self._awake_at: int | None = None
        self.woke_at = 0

    def note_awake(self, now: int) -> None:
        """To be called many times a second, and before a room does anything."""
        before, self._awake_at = self._awake_at, now
        if before is not None and now - before > SHORTEST_STALL:
            self.woke_at = now
            self._on_stall(before)
