"""How much one connection may send, and how often an address may guess at passwords."""

from mouserace.protocol import commands
from mouserace.rules.clock import SECOND

MAX_BYTES_BEFORE_HELLO = 16 * 1024
BYTES_PER_SECOND = 1536 * 1024
"""Whoever sends more is only read more slowly, since a player may open huge mazes in a row."""
CREDITS_PER_SECOND = 450
"""A player who steps, paints, points and clicks as fast as a window allows, all at once, spends 375."""
CREDITS = 2500
"""Enough for the steps of a whole minute away, sent at once."""

FRAME_COST = 1
"""For a control frame or a fragment."""
MALFORMED_COST = 50
_USUAL_COST = 20
_COSTS: dict[type[commands.Command], int] = {
    commands.Step: 1,
    commands.Stand: 1,
    commands.Point: 1,
    commands.UseTrick: 2,
    commands.Paint: 2,
    commands.Place: 2,
    commands.Ping: 3,
}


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


def cost_of(command: commands.Command) -> int:
    return _COSTS.get(type(command), _USUAL_COST)


class Limits:
    __slots__ = ("_bytes", "_bytes_before_hello", "_credits")

    def __init__(self) -> None:
        self._credits = TokenBucket(CREDITS_PER_SECOND, CREDITS)
        self._bytes = TokenBucket(BYTES_PER_SECOND, BYTES_PER_SECOND)
        self._bytes_before_hello = 0

    def can_afford(self, credits: int, now: int) -> bool:
        return self._credits.spend(credits, now) >= 0

    def allows_before_hello(self, size: int) -> bool:
        self._bytes_before_hello += size
        return self._bytes_before_hello <= MAX_BYTES_BEFORE_HELLO

    def seconds_to_rest_after(self, size: int, now: int) -> float:
        """How long to stop reading after this many bytes came at once."""
        return max(0, -self._bytes.spend(size, now) / BYTES_PER_SECOND)


FREE_GUESSES = 5
GUESSES_PER_SECOND = 0.2


class PasswordRateLimiter:
    """A bucket of tries for each address that has guessed wrong lately."""

    def __init__(self) -> None:
        self._left: dict[str, TokenBucket] = {}

    def may_guess(self, address: str, now: int) -> bool:
        return address not in self._left or self._left[address].spend(0, now) >= 1

    def missed(self, address: str, now: int) -> None:
        self._left.setdefault(address, TokenBucket(GUESSES_PER_SECOND, FREE_GUESSES)).spend(1, now)

    def forget_refilled(self, now: int) -> None:
        self._left = {who: left for who, left in self._left.items() if left.spend(0, now) < FREE_GUESSES}
