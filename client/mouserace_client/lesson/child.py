"""The process that a script runs in. It reads one job, reports on it, and stops when its input closes."""

import os
import pickle
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from types import FrameType
from typing import BinaryIO, Protocol

STOP_WITHIN_S = 0.5

Report = Callable[[object], None]


class Job(Protocol):
    def run(self, report: Report) -> None:
        """Each report starts the time limit again."""

    def stop(self, report: Report, frame: FrameType | None) -> None:
        """A last report, from another thread. `frame` is where `run` has got to."""


def take_standard_output() -> BinaryIO:
    """For the caller alone. Whatever else is printed, by any means, goes to standard error."""
    sys.stdout.flush()
    own = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return own


def _main() -> None:
    orders, reports, lock = os.fdopen(os.dup(0), "rb"), take_standard_output(), threading.Lock()
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)  # so that input() fails at once

    def report(message: object) -> None:
        with lock, suppress(OSError):
            reports.write(pickle.dumps(message))
            reports.flush()

    def stop_when_told(main: int) -> None:
        orders.read()
        threading.Timer(STOP_WITHIN_S, os._exit, [0]).start()
        job.stop(report, sys._current_frames().get(main))

    job: Job = pickle.load(orders)
    threading.Thread(target=stop_when_told, args=[threading.get_ident()], daemon=True).start()
    report(os.getpid())  # on Windows, the process that was started may only be a launcher
    job.run(report)
    os._exit(0)  # without waiting for any threads that the script has started


if __name__ == "__main__":
    _main()
