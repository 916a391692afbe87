"""The server's clock."""

from time import perf_counter_ns

_BOOT = perf_counter_ns()


def now() -> int:
    """Microseconds. Not `monotonic`, which ticks every 16 ms on Windows before Python 3.13."""
    return (perf_counter_ns() - _BOOT) // 1000
