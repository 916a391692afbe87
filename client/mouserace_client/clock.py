"""This machine's clock."""

from time import perf_counter_ns


def local_time() -> int:
    """Microseconds from an arbitrary moment."""
    return perf_counter_ns() // 1000


def local_seconds() -> float:
    """The same clock, for animations."""
    return perf_counter_ns() / 1e9
