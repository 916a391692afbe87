"""Writes to the disk from a thread, so that no room waits for it."""

import logging
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor

log = logging.getLogger(__name__)


class WriteBehind[T]:
    """If the disk is slow, only the latest value for each name is written. A failure is logged once."""

    def __init__(self, write: Callable[[str, T], object], warning: str) -> None:
        self.disk = ThreadPoolExecutor(1)
        self._write = write
        self._warning = warning
        self._unwritten: dict[str, T] = {}
        self._has_warned = False

    def save(self, name: str, value: T) -> None:
        self._unwritten[name] = value
        self.disk.submit(self._write_latest, name)

    def flush(self) -> Future[None]:
        return self.disk.submit(lambda: None)

    def _write_latest(self, name: str) -> None:
        try:
            if name in self._unwritten:
                self._write(name, self._unwritten.pop(name))
        except OSError as error:
            if not self._has_warned:
                log.warning("%s %s", self._warning, error)
            self._has_warned = True
