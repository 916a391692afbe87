"""When a room's news is sent: at once while the server can afford it, in batches as load rises."""

import asyncio
from collections import deque
from collections.abc import Callable

from mouserace.rules.clock import MILLISECOND, SECOND
from mouserace_server.edge.allowance import Allowance
from mouserace_server.edge.clock import now

SENDING_TIME = 450 * MILLISECOND
"""In each second. System calls are most of what a move costs, and only fewer messages make them fewer."""
LONGEST_BATCH = 24 * MILLISECOND
STEADYING = 12
"""Debt for each microsecond of waiting. So that one hiccup does not stretch the next batches."""
TICK = 2 * MILLISECOND
"""Batches that end this close together are sent together, because waking up costs as much as a send."""


class Dispatch:
    """Batches lengthen while the sending time is overdrawn, and so settle where it just suffices."""

    def __init__(self) -> None:
        self._time = Allowance(SENDING_TIME, most=LONGEST_BATCH * STEADYING)
        self._batches: deque[tuple[float, Callable[[], None]]] = deque()

    def sent(self, began: int, ended: int) -> None:
        self._time.spend(ended - began, ended)

    def put_off(self, send: Callable[[], None]) -> bool:
        """Returns whether `send` will be called later. If not, there is time to send at once."""
        time = now()
        wait = -self._time.spend(0, time) / STEADYING
        if wait < TICK:
            return False
        if not self._batches:
            self._tick_later()
        self._batches.append((time + wait, send))
        return True

    def _tick_later(self) -> None:
        asyncio.get_running_loop().call_later(TICK / SECOND, self._tick)

    def _tick(self) -> None:
        batches, next_tick = self._batches, now() + TICK
        while batches and batches[0][0] < next_tick:
            batches[0][1]()
            batches.popleft()
        if batches:
            self._tick_later()
