"""Holds a room's events back at the two moments when the window must not see them yet."""

from collections.abc import Callable, Hashable
from functools import partial

from mouserace.protocol.events import Event, State, Welcome

MAX_GREETING = 64

Delivery = Callable[[], None]


class Inbox:
    def __init__(self) -> None:
        self._greetings: dict[Hashable, list[Delivery]] = {}
        self._held: list[Delivery] | None = None

    def put(self, link: Hashable, event: Event, deliver: Delivery) -> None:
        """A Welcome waits for its State, so that no frame is ever drawn from an empty mirror."""
        if self._held is not None:
            self._held.append(partial(self.put, link, event, deliver))
            return
        if isinstance(event, Welcome):
            self._greetings[link] = []
        if link not in self._greetings:
            deliver()
        elif isinstance(event, State):
            for waiting in (*self._greetings.pop(link), deliver):
                waiting()
        elif len(self._greetings[link]) < MAX_GREETING:
            self._greetings[link].append(deliver)

    def hold(self) -> Callable[[], None]:
        """Everything waits until what this returns is first called."""
        held = self._held = self._held or []

        def release() -> None:
            if self._held is held:
                self._held = None
                for waiting in held:
                    waiting()

        return release
