"""Finding connections that have died, are not being read, or never say hello."""

import random
import secrets

from mouserace.rules.clock import MILLISECOND, SECOND

HELLO_TIME = 5 * SECOND
DOWNLOAD_TIME = 60 * SECOND
PROBE_AFTER = 1200 * MILLISECOND
SILENCE = 4200 * MILLISECOND
READ_CHECK_EVERY = 10 * SECOND
UNREAD_TIME = 20 * SECOND
CLOSING_TIME = 2 * SECOND


class Liveness:
    __slots__ = (
        "_has_read_at",
        "_opened_at",
        "_ping_nonce",
        "_probed_at",
        "_read_check_at",
        "closing_since",
        "heard_at",
        "is_downloading",
    )

    def __init__(self, now: int) -> None:
        self.heard_at = self._opened_at = self._probed_at = now
        self.closing_since: int | None = None
        self.is_downloading = False
        self._note_reading(now)

    def ping(self, now: int) -> bytes:
        """Returns the data for a ping. A pong that echoes it proves that the peer reads what we send."""
        self._probed_at = now
        return self._ping_nonce

    def pong(self, data: bytes, now: int) -> None:
        if data == self._ping_nonce:
            self._note_reading(now)

    def needs_ping(self, now: int) -> bool:
        is_quiet = now - self.heard_at > PROBE_AFTER or now > self._read_check_at
        return is_quiet and now - self._probed_at > PROBE_AFTER

    def is_dead(self, now: int, *, has_seat: bool, awake_since: int) -> bool:
        """Time before `awake_since` does not count: the server itself was stalled, and could hear nothing."""

        def is_overdue(since: int, allowed: int) -> bool:
            return now - max(since, awake_since) > allowed

        if self.closing_since is not None:
            return is_overdue(self.closing_since, CLOSING_TIME)
        if not has_seat:
            return is_overdue(self._opened_at, DOWNLOAD_TIME if self.is_downloading else HELLO_TIME)
        return is_overdue(self.heard_at, SILENCE) or is_overdue(self._has_read_at, UNREAD_TIME)

    def _note_reading(self, now: int) -> None:
        self._has_read_at, self._ping_nonce = now, secrets.token_bytes(4)
        # At random, or a class that joined together would be pinged together, and jam the channel.
        self._read_check_at = now + random.randint(READ_CHECK_EVERY // 2, READ_CHECK_EVERY)
