"""A token bucket."""

from mouserace.rules.clock import SECOND


class TokenBucket:
    """Refills at `per_second` up to `most`, and can be overdrawn by as much again."""

    __slots__ = ("_left", "_most", "_per_microsecond", "_then")

    def __init__(self, per_second: float, most: float) -> None:
        self._per_microsecond = per_second / SECOND
        self._most = self._left = most
        self._then = 0

    def spend(self, amount: float, now: int) -> float:
        """Returns what is left, which is negative when overdrawn."""
        left = self._left + (now - self._then) * self._per_microsecond
        if left > self._most:
            left = self._most
        left -= amount
        self._left = left if left > -self._most else -self._most
        self._then = now
        return left
