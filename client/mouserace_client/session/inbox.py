"""Holds a room's messages back, in order, while a race is being stored."""

from collections.abc import Callable

Delivery = Callable[[], None]


class Inbox:
    def __init__(self) -> None:
        self._held: list[Delivery] | None = None

    def put(self, deliver: Delivery) -> None:
        if self._held is None:
            deliver()
        else:
            self._held.append(deliver)

    def hold(self) -> Callable[[], None]:
        """Everything waits until what this returns is first called."""
        held = self._held = self._held or []

        def release() -> None:
            if self._held is held:
                self._held = None
                for waiting in held:
                    self.put(waiting)

        return release
