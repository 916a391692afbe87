"""Slowing down those who guess at passwords."""

from mouserace_server.edge.token_bucket import TokenBucket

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
