"""When a room's next step should arrive. A running mouse keeps its pace, so a batch need not wait blindly."""

from mouserace.rules.clock import MILLISECOND

LATE = 2 * MILLISECOND
"""A step that is later than this is no longer waited for."""


class Rhythm:
    def __init__(self) -> None:
        self._stamps: dict[int, int] = {}
        self._due: dict[int, int] = {}

    def next_after(self, seat: int, stamp: int, time: int) -> int:
        """Notes a step that arrived at `time`, and returns when the next is due from any mouse."""
        # By its stamps, which the network's jitter leaves alone.
        soonest = self._due[seat] = time + stamp - self._stamps.get(seat, stamp)
        self._stamps[seat] = stamp
        overdue = time - LATE
        for due in self._due.values():
            if overdue < due < soonest:
                soonest = due
        return soonest

    def forget(self, seat: int) -> None:
        self._stamps.pop(seat, None)
        self._due.pop(seat, None)
