"""When a room's news is sent: at once while the server can afford it, in batches as load rises."""

import asyncio
from collections import deque
from collections.abc import Callable

from mouserace.rules.clock import MILLISECOND, SECOND
from mouserace_server.edge.allowance import Allowance
from mouserace_server.edge.clock import now

SENDING_TIME = 280 * MILLISECOND
"""In each second. System calls are most of what a move costs, and only fewer messages make them fewer."""
LONGEST_BATCH = 32 * MILLISECOND
TICK = 2 * MILLISECOND
"""Batches that end this close together are sent together, because waking up costs as much as a send."""


class Dispatch:
    """Batches last as long as the sending time is overdrawn, which settles where it just suffices."""

    def __init__(self) -> None:
        self._time = Allowance(SENDING_TIME, most=LONGEST_BATCH)
        self._batches: deque[tuple[float, Callable[[], None]]] = deque()

    def sent(self, began: int, ended: int) -> None:
        self._time.spend(ended - began, ended)

    def put_off(self, send: Callable[[], None]) -> bool:
        """Returns whether `send` will be called later. If not, there is time to send at once."""
        time = now()
        debt = -self._time.spend(0, time)
        if debt < TICK:
            return False
        if not self._batches:
            self._tick_later()
        self._batches.append((time + debt, send))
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
