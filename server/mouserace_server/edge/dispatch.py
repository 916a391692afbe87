"""When a room's news is sent: at once while the server has time to spare, in batches as load rises.

System calls are most of what a move costs, and only fewer messages make them fewer.
"""

import asyncio
from collections.abc import Callable

from mouserace.rules.clock import MILLISECOND, SECOND
from mouserace_server.edge.clock import now

LIGHT_LOAD = 0.2
"""The share of a core up to which nothing waits."""
LONGEST_BATCH = 36 * MILLISECOND
"""At full load. At half load it is a quarter of that."""
TICK = 4 * MILLISECOND


class Dispatch:
    def __init__(self) -> None:
        self.patience = 0
        """How long news may wait for more to go with it."""
        self._batches: dict[Callable[[], None], int] = {}
        self._is_ticking = self._is_hurrying = False

    def gauge(self, load: float) -> None:
        self.patience = round(LONGEST_BATCH * min(load, 1) ** 2) if load > LIGHT_LOAD else 0

    def put_off(self, send: Callable[[], None], time: int, more_at: int | None) -> None:
        """Calls `send` once for a whole batch. If more news is known to come too late for it, why wait?"""
        ends = self._batches.setdefault(send, time + self.patience)
        if more_at is not None and more_at > ends:
            self._batches[send] = time
            if not self._is_hurrying:
                self._is_hurrying = True
                asyncio.get_running_loop().call_soon(self._hurry)  # what has arrived already goes along
        elif not self._is_ticking:
            self._tick_later()

    def _hurry(self) -> None:
        self._is_hurrying = False
        self._send_what_is_due()

    def _tick_later(self) -> None:
        self._is_ticking = True
        asyncio.get_running_loop().call_later(TICK / SECOND, self._tick)

    def _tick(self) -> None:
        self._is_ticking = False
        self._send_what_is_due()
        if self._batches and not self._is_ticking:
            self._tick_later()

    def _send_what_is_due(self) -> None:
        time = now()
        for send in [send for send, ends in self._batches.items() if ends <= time]:
            del self._batches[send]
            send()
