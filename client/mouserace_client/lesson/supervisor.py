"""Runs a job in a child process, within limits of time and memory. That guards against mistakes, not malice.

The limits are watched from outside, which works alike on every system.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Generator, Iterator
from contextlib import suppress
from queue import Empty, SimpleQueue
from time import monotonic
from typing import Literal, NamedTuple

import psutil

from mouserace_client.lesson import child
from mouserace_client.processes import APART

CHECK_EVERY_S = 0.05
MEGABYTE = 2**20
WAITING_SHARE = 0.5
"""Time that is not spent computing counts this much, so that a busy machine fails nobody."""

Ending = Literal["time", "memory", "exit"]
_CLOSED = object()


class Limits(NamedTuple):
    seconds: float = 3
    """Of the processor, from one report to the next."""
    megabytes: int = 512


class Supervisor:
    def __init__(self, job: child.Job, limits: Limits) -> None:
        self.ending: Ending = "exit"
        """Why the reports ended, or are about to."""
        self._job = job
        self._limits = limits
        self._stopped_at: float | None = None

    def stop(self) -> None:
        """From any thread."""
        self._stopped_at = self._stopped_at or monotonic()

    def reports(self) -> Generator[object, None, None]:
        """Starts the process, and yields what the job reports. Closing the iterator ends the process."""
        if self._stopped_at:
            return
        process, inbox = _start(), SimpleQueue[object]()
        assert process.stdin
        threading.Thread(target=_read, args=[process, inbox], daemon=True).start()
        try:
            with suppress(OSError, psutil.Error):  # it has ended
                process.stdin.write(pickle.dumps(self._job))
                process.stdin.flush()
                if isinstance(pid := inbox.get(), int):
                    yield from self._watch(process, psutil.Process(pid), inbox)
        finally:
            _kill(process)

    def _watch(
        self, process: psutil.Popen, worker: psutil.Process, inbox: SimpleQueue[object]
    ) -> Iterator[object]:
        since, used = monotonic(), _processor_time(worker)
        while not (self._stopped_at and monotonic() > self._stopped_at + 2 * child.STOP_WITHIN_S):
            with suppress(Empty):
                if (report := inbox.get(timeout=CHECK_EVERY_S)) is _CLOSED:
                    return
                yield report
                since, used = monotonic(), _processor_time(worker)
            seconds = max(_processor_time(worker) - used, (monotonic() - since) * WAITING_SHARE)
            megabytes = _megabytes(worker)
            if not self._stopped_at and (
                megabytes > self._limits.megabytes or seconds > self._limits.seconds
            ):
                self.ending = "memory" if megabytes > self._limits.megabytes else "time"
                self.stop()
            if megabytes > 2 * self._limits.megabytes:
                return  # with no last report, which would come too late
            if self._stopped_at and process.stdin:
                process.stdin.close()


def _start() -> psutil.Popen:
    return psutil.Popen(
        [sys.executable, "-P", "-X", "utf8", "-m", child.__name__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=os.environ | {"PYTHONHASHSEED": "0"},  # so that a set of strings keeps its order
        **APART,
    )


def _read(process: psutil.Popen, inbox: SimpleQueue[object]) -> None:
    assert process.stdout
    with suppress(EOFError, OSError, pickle.UnpicklingError), process.stdout:
        while True:
            inbox.put(pickle.load(process.stdout))
    inbox.put(_CLOSED)


def _processor_time(worker: psutil.Process) -> float:
    """0 once it has ended, while its last reports may still be waiting."""
    with suppress(psutil.Error):
        return sum(worker.cpu_times()[:2])
    return 0


def _megabytes(worker: psutil.Process) -> float:
    with suppress(psutil.Error):
        return float(worker.memory_info().rss / MEGABYTE)
    return 0


def _kill(process: psutil.Popen) -> None:
    family: list[psutil.Process] = [process]
    with suppress(psutil.Error):
        family += process.children(recursive=True)
    for member in family:
        with suppress(psutil.Error):
            member.kill()
    process.wait()
    if process.stdin:
        with suppress(OSError):
            process.stdin.close()
