"""Worker processes for large jobs. A thread will not do: it would hold the GIL from everything else.

Nor will ProcessPoolExecutor: it cannot end a job under way, hangs if a worker dies in mid-answer, and leaves
a 12 MB resource tracker running for good.
"""

import os
import pickle
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor
from contextlib import suppress
from queue import SimpleQueue
from typing import TypeVar, cast

T = TypeVar("T")


class Workers:
    """A pool that starts on first need, and again after it was stopped."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._pool: _Pool | None = None

    def submit(self, work: Callable[[], T]) -> Future[T]:
        self._pool = self._pool or _Pool(self._most)
        return self._pool.threads.submit(self._pool.do, work)

    def stop(self) -> None:
        """Jobs that wait are cancelled, and those under way fail with BrokenExecutor."""
        if self._pool:
            self._pool.stop()
            self._pool = None


class _Pool:
    """Each thread starts one process, and waits for its answers."""

    def __init__(self, most: int) -> None:
        self.threads = ThreadPoolExecutor(most)
        self._processes: dict[int, subprocess.Popen[bytes]] = {}
        self._lock = threading.Lock()
        self._is_stopped = False

    def do(self, work: Callable[[], T]) -> T:
        job, process = pickle.dumps(work), self._own_process()
        assert process.stdin and process.stdout
        try:
            pickle.dump(job, process.stdin)
            process.stdin.flush()
            answer, error = pickle.load(process.stdout)
        except (OSError, ValueError, EOFError, pickle.UnpicklingError) as cause:
            _end(process)
            raise BrokenExecutor("the worker process has ended") from cause
        if error:
            raise error
        return cast(T, answer)

    def stop(self) -> None:
        self.threads.shutdown(wait=False, cancel_futures=True)
        with self._lock:
            self._is_stopped = True
        for process in self._processes.values():
            threading.Thread(target=_end, args=[process]).start()

    def _own_process(self) -> "subprocess.Popen[bytes]":
        thread = threading.get_ident()
        with self._lock:
            if self._is_stopped:
                raise BrokenExecutor("the workers were stopped")
            if thread not in self._processes or self._processes[thread].poll() is not None:
                self._processes[thread] = subprocess.Popen(
                    [sys.executable, "-P", "-m", __name__], stdin=subprocess.PIPE, stdout=subprocess.PIPE
                )
            return self._processes[thread]


def _end(process: "subprocess.Popen[bytes]") -> None:
    with suppress(OSError), process:
        process.kill()


def _take_jobs(jobs: SimpleQueue[bytes]) -> None:
    """Ends the process, even in mid-job, once its parent has gone."""
    # Not sys.stdin, since a thread that holds its lock would abort the interpreter's exit.
    with suppress(EOFError, pickle.UnpicklingError), os.fdopen(os.dup(sys.stdin.fileno()), "rb") as pipe:
        while True:
            jobs.put(pickle.load(pipe))
    os._exit(0)


def _work() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        signal.signal(signal.SIGPIPE, signal.SIG_DFL)
        os.nice(10)
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    jobs = SimpleQueue[bytes]()
    threading.Thread(target=_take_jobs, args=[jobs], daemon=True).start()
    while True:
        try:
            answers.write(pickle.dumps((pickle.loads(jobs.get())(), None)))
        except Exception as error:
            answers.write(pickle.dumps((None, error)))
        answers.flush()


if __name__ == "__main__":
    _work()
