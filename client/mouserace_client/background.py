"""Everything that must not hold up a frame. Answers always come back on the window's thread."""

import asyncio
import threading
from collections import deque
from collections.abc import Callable, Coroutine, Iterator
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor
from functools import partial
from typing import Any, NamedTuple

from mouserace.problem import Problem, translatable
from mouserace.workers import Workers

OnProblem = Callable[[Problem], object]

SMALL_SQUARES = 80 * 80


class Answer(NamedTuple):
    take: Callable[[], object]
    may_show: bool
    """False if it can change nothing on screen, so that it needs no frame."""


class Background:
    """A thread each for the network, the disk and small jobs, and processes for large ones."""

    def __init__(self, wake: Callable[[], None], report: OnProblem) -> None:
        self._wake = wake
        self._is_awake = False
        self.report = report
        self._answers: deque[Answer] = deque()
        self._disk = ThreadPoolExecutor(1)
        self._small_jobs = ThreadPoolExecutor(1)
        self._workers = Workers(2)
        self.loop = asyncio.new_event_loop()
        threading.Thread(target=self.loop.run_forever, daemon=True).start()

    def post(self, take: Callable[[], object], *, may_show: bool = True) -> None:
        """From any thread."""
        self._answers.append(Answer(take, may_show))
        if not self._is_awake:
            self._is_awake = True
            self._wake()

    def answers(self) -> Iterator[Answer]:
        """Those that are waiting, for the window's thread to call."""
        self._is_awake = False
        while self._answers:
            yield self._answers.popleft()

    def call_later(self, seconds: float, action: Callable[[], object]) -> None:
        self.loop.call_soon_threadsafe(self.loop.call_later, seconds, lambda: self.post(action))

    def in_order[T](
        self,
        work: Callable[[], T],
        done: Callable[[T], object] | None = None,
        failed: OnProblem | None = None,
    ) -> Future[T]:
        """For work with files. One job at a time, so that a read sees every write before it."""
        return self._then(self._disk.submit(work), done, failed)

    def compute[T](
        self,
        work: Callable[[], T],
        done: Callable[[T], object],
        failed: OnProblem | None = None,
        *,
        squares: int | None = None,
    ) -> None:
        """In another process, unless `squares` says that it is small."""
        is_small = squares is not None and squares <= SMALL_SQUARES
        self._then((self._small_jobs if is_small else self._workers).submit(work), done, failed)

    def on_network[T](
        self,
        work: Coroutine[Any, Any, T],
        done: Callable[[T], object] | None = None,
        failed: OnProblem | None = None,
    ) -> Future[T]:
        return self._then(asyncio.run_coroutine_threadsafe(work, self.loop), done, failed)

    def finish(self) -> None:
        """Wait for goodbyes to be said and files to be written."""

        async def drain() -> None:
            if others := asyncio.all_tasks() - {asyncio.current_task()}:
                await asyncio.wait(others, timeout=1)

        self.on_network(drain()).result()
        self.finish_writing()

    def finish_writing(self) -> None:
        self._disk.shutdown()
        self._workers.stop()

    def _then[T](
        self, future: Future[T], done: Callable[[T], object] | None, failed: OnProblem | None
    ) -> Future[T]:
        future.add_done_callback(
            lambda _: self.post(partial(self._settle, future, done, failed or self.report))
        )
        return future

    def _settle[T](self, future: Future[T], done: Callable[[T], object] | None, failed: OnProblem) -> None:
        if future.cancelled():
            return
        try:
            answer = future.result()
        except Problem as problem:
            failed(problem)
        except (OSError, BrokenExecutor) as error:
            failed(Problem(translatable("That did not work: {cause}"), cause=error))
        else:
            if done:
                done(answer)
