"""When a room's news is sent: at once while the server can afford it, in batches as load rises."""

from mouserace_server.edge.allowance import Allowance

WRITES_PER_SECOND = 12_000
"""About a fifth of a core: the system calls are most of what a move costs."""
LONGEST_BATCH_S = 0.016

_TIMER_TICK_S = 0.001


class Dispatch:
    def __init__(self) -> None:
        self._writes = Allowance(WRITES_PER_SECOND, most=WRITES_PER_SECOND * LONGEST_BATCH_S)

    def wrote(self, count: int, now: int) -> None:
        self._writes.spend(count, now)

    def delay(self, now: int) -> float:
        """Seconds to wait: as long as it takes to pay off the writes made beyond the allowance."""
        debt_s = -self._writes.spend(0, now) / WRITES_PER_SECOND
        return debt_s if debt_s >= _TIMER_TICK_S else 0
