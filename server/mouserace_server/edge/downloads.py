"""Sends the guest page's files. During a race they trickle, or they would fill the air ahead of the moves."""

import asyncio
from collections import deque
from collections.abc import Callable
from typing import Protocol

SLICE_BYTES = 4200
"""Three packets."""
SLICE_EVERY_S = 0.01


class Recipient(Protocol):
    @property
    def is_open(self) -> bool: ...

    def write(self, data: bytes, /) -> None: ...
    def finish(self) -> None: ...


class Downloads:
    """First come, first served, so that each guest waits only for those who were earlier."""

    def __init__(self, is_racing: Callable[[], bool]) -> None:
        self._is_racing = is_racing
        self._queue: deque[tuple[Recipient, memoryview]] = deque()
        self._is_scheduled = False

    def send(self, recipient: Recipient, data: bytes) -> None:
        self._queue.append((recipient, memoryview(data)))
        if not self._is_scheduled:
            self._send_some()

    def _send_some(self) -> None:
        is_racing, budget = self._is_racing(), SLICE_BYTES
        while self._queue and (budget > 0 or not is_racing):
            recipient, rest = self._queue.popleft()
            size = budget if is_racing else len(rest)
            if recipient.is_open:
                recipient.write(bytes(rest[:size]))
                budget -= max(SLICE_BYTES // 2, min(size, len(rest)))  # a connection's own packets count too
                if rest[size:]:
                    self._queue.appendleft((recipient, rest[size:]))
                else:
                    recipient.finish()
        self._is_scheduled = is_racing and budget < SLICE_BYTES
        if self._is_scheduled:
            asyncio.get_running_loop().call_later(SLICE_EVERY_S, self._send_some)
