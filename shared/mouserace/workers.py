"""Worker processes for large jobs. A thread will not do: it would hold the GIL from everything else."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from multiprocessing.connection import wait
from typing import Any, TypeVar

T = TypeVar("T")

_between_jobs = threading.Lock()
"""Held by a worker while it talks to the pool, which would wait for ever on half an answer."""


class Workers:
    """A pool that starts on first need, and again after it was stopped or broke."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._pool: ProcessPoolExecutor | None = None

    def submit(self, work: Callable[[], T]) -> Future[T]:
        if self._pool is None:
            spawn = multiprocessing.get_context("spawn")
            far_end, self._lifeline = spawn.Pipe(duplex=False)
            self._pool = ProcessPoolExecutor(self._most, spawn, _become_worker, (far_end,))
        try:
            return self._pool.submit(_do, work)
        except BrokenExecutor:
            self.stop()
            return self.submit(work)

    def stop(self) -> None:
        """Jobs that wait are cancelled, and those under way fail with BrokenExecutor."""
        if self._pool is not None:
            self._pool.shutdown(wait=False, cancel_futures=True)
            self._lifeline.close()
            self._pool = None


def _become_worker(lifeline: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(10)
    _between_jobs.acquire()
    threading.Thread(target=_end_with_parent, daemon=True).start()
    threading.Thread(target=_end_when_stopped, args=[lifeline], daemon=True).start()


def _do(work: Callable[[], T]) -> T:
    _between_jobs.release()
    try:
        return work()
    finally:
        _between_jobs.acquire()


def _end_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(0)


def _end_when_stopped(lifeline: Any) -> None:
    wait([lifeline])
    with _between_jobs:
        os._exit(0)
