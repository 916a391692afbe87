"""Runs jobs in other processes. A thread will not do: it would hold the GIL, and it cannot be ended.

Nor will ProcessPoolExecutor: it cannot end a job under way, hangs if a worker dies in mid-answer, and leaves
a 12 MB resource tracker running for good.
"""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable, Mapping
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor
from contextlib import suppress
from queue import SimpleQueue
from typing import IO, Any, BinaryIO, cast

LAST_WORDS_S = 0.5
NO_CONSOLE = 0
"""Flags for `Popen`. On Windows, the child then has no console and does not hear our Ctrl+C."""
if sys.platform == "win32":
    NO_CONSOLE = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP

_LENGTH_BYTES = 4


class Worker:
    """A process that calls `job`. It answers in bytes, so the caller chooses how far to trust them."""

    def __init__(
        self,
        job: Callable[[Parent], object],
        *,
        environment: Mapping[str, str] | None = None,
        is_detached: bool = False,
    ) -> None:
        """It never hears our terminal's Ctrl+C. If detached, it cannot write to that terminal either."""
        self.process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL if is_detached else None,
            env={**os.environ, **(environment or {})},
            creationflags=NO_CONSOLE,
            start_new_session=is_detached,
            process_group=None if is_detached else 0,  # on Linux, `nice` counts only within one session
        )
        assert self.process.stdin and self.process.stdout
        self._orders, self._answers = self.process.stdin, self.process.stdout
        self.send(job)

    def send(self, order: object) -> None:
        _write_message(self._orders, pickle.dumps(order))

    def receive(self, most_bytes: int = sys.maxsize) -> bytes | None:
        """Waits for an answer. None once the process has ended, or if the answer is too long."""
        return _read_message(self._answers, most_bytes)

    def dismiss(self) -> None:
        """The process ends itself, after any last words."""
        with suppress(OSError):
            self._orders.close()

    def kill(self) -> None:
        with suppress(OSError), self.process:
            self.process.kill()
            self.dismiss()


class Parent:
    """What a job sees of the process that started it."""

    def __init__(self) -> None:
        self.last_words: Callable[[], object] | None = None
        """Called from another thread, when the parent has dismissed this process or has gone."""
        # Not sys.stdin, since a thread that holds its lock would abort the interpreter's exit.
        orders = os.fdopen(os.dup(0), "rb")
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        self._answers, self._lock = take_standard_output(), threading.Lock()
        self._orders = SimpleQueue[bytes]()
        threading.Thread(target=self._listen, args=[orders], daemon=True).start()

    def receive(self) -> Any:
        return pickle.loads(self._orders.get())

    def send(self, answer: bytes) -> None:
        with self._lock:
            _write_message(self._answers, answer)

    def _listen(self, orders: BinaryIO) -> None:
        while (order := _read_message(orders, sys.maxsize)) is not None:
            self._orders.put(order)
        threading.Timer(LAST_WORDS_S if self.last_words else 0, os._exit, [0]).start()
        if self.last_words:
            self.last_words()


def take_standard_output() -> BinaryIO:
    """For the caller alone. Whatever else is printed, by any means, goes to standard error."""
    sys.stdout.flush()
    own = os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_WRONLY) if sys.stderr is None else 2, 1)
    sys.stdout = sys.stderr
    return own


def _write_message(pipe: IO[bytes], message: bytes) -> None:
    with suppress(OSError, ValueError):  # the other end has gone, which the next read will show
        pipe.write(len(message).to_bytes(_LENGTH_BYTES))
        pipe.write(message)
        pipe.flush()


def _read_message(pipe: IO[bytes], most_bytes: int) -> bytes | None:
    with suppress(OSError, ValueError):
        length = int.from_bytes(pipe.read(_LENGTH_BYTES))
        if 0 < length <= most_bytes and len(message := pipe.read(length)) == length:
            return message
    return None


class Workers:
    """A pool for the game's own functions. It starts on first need, and again after it was stopped."""

    def __init__(self, most: int) -> None:
        self._most = most
        self._pool: _Pool | None = None

    def submit[T](self, work: Callable[[], T]) -> Future[T]:
        self._pool = self._pool or _Pool(self._most)
        return self._pool.threads.submit(self._pool.do, work)

    def stop(self) -> None:
        """Jobs that wait are cancelled, and those under way fail with BrokenExecutor."""
        if self._pool:
            self._pool.stop()
            self._pool = None


class _Pool:
    """Each thread starts one worker, and waits for its answers."""

    def __init__(self, most: int) -> None:
        self.threads = ThreadPoolExecutor(most)
        self._workers: dict[int, Worker] = {}
        self._lock = threading.Lock()
        self._is_stopped = False

    def do[T](self, work: Callable[[], T]) -> T:
        worker = self._own_worker()
        worker.send(work)
        if (message := worker.receive()) is None:
            worker.kill()
            raise BrokenExecutor("the worker process has ended")
        answer, error = pickle.loads(message)
        if error:
            raise error
        return cast(T, answer)

    def stop(self) -> None:
        self.threads.shutdown(wait=False, cancel_futures=True)
        with self._lock:
            self._is_stopped = True
        for worker in self._workers.values():
            threading.Thread(target=worker.kill).start()

    def _own_worker(self) -> Worker:
        thread = threading.get_ident()
        with self._lock:
            if self._is_stopped:
                raise BrokenExecutor("the workers were stopped")
            if thread not in self._workers or self._workers[thread].process.poll() is not None:
                self._workers[thread] = Worker(_answer_calls)
            return self._workers[thread]


def _answer_calls(parent: Parent) -> None:
    if sys.platform != "win32":
        os.nice(10)
    while True:
        try:
            parent.send(pickle.dumps((parent.receive()(), None)))
        except Exception as error:
            parent.send(pickle.dumps((None, error)))


def _do_job() -> None:
    parent = Parent()
    parent.receive()(parent)
    os._exit(0)  # without waiting for any threads that the job has started


if __name__ == "__main__":
    _do_job()
