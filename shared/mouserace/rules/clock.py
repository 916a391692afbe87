"""The race clock. Times are whole microseconds, because floats miss the pace by a hair."""

from typing import Annotated

import msgspec

SECOND = 1_000_000
MILLISECOND = 1_000
COUNTDOWN = 3 * SECOND
FOR_EVER = 2**53

Time = Annotated[int, msgspec.Meta(ge=-(2**53), le=2**53)]


class RaceClock(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Race time as a function of the server's time. It is negative during the countdown."""

    at: Time
    since: Time | None
    """The server time from which the clock runs on from `at`, or None while it is paused."""

    def read(self, now: int) -> int:
        return self.at if self.since is None or now < self.since else self.at + now - self.since

    def is_running(self, now: int) -> bool:
        return self.since is not None and now >= self.since

    def reaches(self, time: int) -> int | None:
        """The server time at which the clock will read `time`, or None while it is paused."""
        return None if self.since is None else self.since + time - self.at
