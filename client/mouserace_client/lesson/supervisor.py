"""Watches a script's process from outside, and ends it if it computes, waits or grows without end.

No limit goes by the clock, which would fail good scripts on a busy machine.
"""

import os
import sys
import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from queue import Empty, SimpleQueue
from typing import Any, Self

import msgspec
import psutil

from mouserace.workers import LAST_WORDS_S, Parent, Worker
from mouserace_client.lesson.endings import MEGABYTE, MEGABYTES, Ending

LOOK_EVERY_S = 0.05
LEAST_WAIT_S = 3.0
WAITING_SHARE = 0.02
"""A process that uses less than this share of the processor is waiting for something."""
MOST_REPORT_BYTES = 256 * MEGABYTE

_ENVIRONMENT = {"PYTHONUTF8": "1", "PYTHONHASHSEED": "0", "OMP_NUM_THREADS": "1"}
"""So that on any machine files read alike, a set keeps its order, and numpy's idle threads use no time."""


class Supervisor:
    """Runs `job` while its `with` block lasts. The job's reports are msgpack of `report_type`."""

    def __init__(
        self, job: Callable[[Parent], object], report_type: Any, seconds: float, stop: threading.Event
    ) -> None:
        """The job may use `seconds` of the processor between two reports. Any thread may set `stop`."""
        self.ending: Ending = "exit"
        """Why the reports have ended, or are about to."""
        self._decoder = msgspec.msgpack.Decoder(report_type)
        self._seconds, self._stop = seconds, stop
        self._inbox = SimpleQueue[bytes | None]()
        self._looks_left: int | None = None
        """Counts down once the process has been dismissed."""
        self._worker = Worker(_introduce_self, environment=_ENVIRONMENT, is_detached=True)
        self.send = self._worker.send
        self._process: psutil.Process | None = None
        self.send(job)
        if pid := self._worker.receive():
            with suppress(psutil.Error):
                self._process = psutil.Process(int(pid))
        self.send("begin")
        threading.Thread(target=self._read, daemon=True).start()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_error: object) -> None:
        if self._process:
            with suppress(psutil.Error):
                for member in [*self._process.children(recursive=True), self._process]:
                    with suppress(psutil.Error):
                        member.kill()
                self._worker.process.wait()  # Windows cannot delete a folder that a process is in
        self._worker.kill()

    def receive(self) -> Any:
        """Waits for the next report. None if the process has ended, or must be."""
        wait_s = max(self._seconds, LEAST_WAIT_S)
        began, recent = self._usage()[0], deque[float](maxlen=round(wait_s / LOOK_EVERY_S))
        while self._looks_left != 0:
            if self._stop.is_set():
                self._dismiss(self.ending)
            try:
                message = self._inbox.get(timeout=LOOK_EVERY_S)
                return message and self._decoder.decode(message)
            except msgspec.DecodeError, ValueError, RecursionError:
                return None
            except Empty:
                used, megabytes = self._usage()
            if not self._is_held_up():
                recent.append(used)
            if megabytes > MEGABYTES:
                self._dismiss("memory")
            elif used - began > self._seconds:
                self._dismiss("time")
            elif len(recent) == recent.maxlen and used - recent[0] < WAITING_SHARE * wait_s:
                self._dismiss("waiting")
            if self._looks_left:  # memory that still grows cannot wait for last words
                self._looks_left = 0 if megabytes > 2 * MEGABYTES else self._looks_left - 1
        return None

    def _dismiss(self, ending: Ending) -> None:
        if self._looks_left is None:
            self.ending, self._looks_left = ending, round(2 * LAST_WORDS_S / LOOK_EVERY_S)
            self._worker.dismiss()

    def _read(self) -> None:
        for message in iter(partial(self._worker.receive, MOST_REPORT_BYTES), None):
            self._inbox.put(message)
        self._inbox.put(None)

    def _usage(self) -> tuple[float, float]:
        """Seconds of the processor, and megabytes."""
        if self._process:
            with suppress(psutil.Error):
                return sum(self._process.cpu_times()[:2]), self._process.memory_info().rss / MEGABYTE
        return 0, 0

    def _is_held_up(self) -> bool:
        """Whether the machine, and not the script, is why it does not get on. Only Linux tells."""
        if sys.platform == "linux" and self._process:
            with suppress(psutil.Error):
                held_up = psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP, psutil.STATUS_STOPPED
                return self._process.status() in held_up
        return False


def _introduce_self(parent: Parent) -> None:
    """On Windows, the process that the parent started may be only a launcher for this one."""
    job = parent.receive()  # with its imports, which are then not counted against the script
    parent.send(str(os.getpid()).encode())
    parent.receive()  # or a quick job could end before the parent has found its process
    job(parent)
