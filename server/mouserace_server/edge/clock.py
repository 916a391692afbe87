"""The server's clock and timers."""

import asyncio
from collections.abc import Callable
from time import perf_counter_ns
from typing import Protocol

from mouserace.rules.clock import SECOND

_BOOT = perf_counter_ns()


def now() -> int:
    """Microseconds. Not `monotonic`, which ticks every 16 ms on Windows before Python 3.13."""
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
