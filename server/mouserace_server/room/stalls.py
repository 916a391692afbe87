"""When the server itself could not hear its players, so that nobody is blamed for being late.

A stall is the server's if its process stood still, or if guests on several machines all fell silent though
it kept pinging them. A player cannot fake either while any honest guest still answers.
"""

from mouserace.rules.clock import MILLISECOND, SECOND

SHORTEST_STALL = 250 * MILLISECOND
LONGEST_STALL = 65 * SECOND
"""Clients have given up by then."""
LONGEST_RECOVERY = 5 * SECOND
"""After a stall, what was held up gets as long again to arrive, up to this: TCP backs off, or reconnects."""


class Stalls:
    """Works out the server's stalls from when it was awake and when it heard its guests."""

    def __init__(self) -> None:
        self.woke_at = 0
        """When the process last came out of a stall."""
        self._awake_at: int | None = None
        self._heard_at: int | None = None
        """None unless a race is on and several guests are being pinged."""
        self._began_at = self._ended_at = self._recovered_at = 0

    def note_awake(self, now: int) -> None:
        """To be called many times a second, and before a room does anything."""
        if self._awake_at is not None and now - self._awake_at > SHORTEST_STALL:
            self._note_stall(self._awake_at, now)
            self.woke_at = now
        self._awake_at = now

    def note_heard(self, now: int) -> None:
        """Something came over the network, so the server's link is up."""
        if self._heard_at is not None:
            if now - self._heard_at > SHORTEST_STALL:
                self._note_stall(self._heard_at, now)
            self._heard_at = now

    def expect_to_hear(self, is_expected: bool, now: int) -> None:
        if not is_expected:
            self._heard_at = None
        elif self._heard_at is None:
            self._heard_at = now

    def silence(self, now: int) -> int:
        return 0 if self._heard_at is None else now - self._heard_at

    def heard_until(self, now: int) -> int:
        """The time up to which players have had a fair chance to be heard. Usually that is `now`."""
        silence = self.silence(now)
        until = now - silence if silence > SHORTEST_STALL else now
        if until < self._recovered_at:
            until = min(until, self._began_at)
        return max(until, now - LONGEST_STALL)

    def length(self, now: int) -> int:
        """Of the stall that is going on or being recovered from, or 0."""
        is_ongoing = self.silence(now) > SHORTEST_STALL
        return max(0, (now if is_ongoing else self._ended_at) - self.heard_until(now))

    def _note_stall(self, began_at: int, now: int) -> None:
        self._began_at = min(began_at, self._began_at) if began_at < self._recovered_at else began_at
        self._ended_at = now
        self._recovered_at = max(self._recovered_at, now + min(now - began_at, LONGEST_RECOVERY))
