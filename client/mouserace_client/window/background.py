"""Everything that must not hold up a frame. Answers always come back on the window's thread."""

import threading
from collections import deque
from collections.abc import Callable, Coroutine
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor
from functools import cached_property, partial
from typing import TYPE_CHECKING, Any, TypeVar

from mouserace.problem import Problem, translatable

if TYPE_CHECKING:
    import asyncio

    from mouserace.workers import Workers

T = TypeVar("T")
OnProblem = Callable[[Problem], object]

SMALL_SQUARES = 80 * 80


class Background:
    """Its threads and processes start on first need, so that the start screen waits for none of them."""

    def __init__(self, wake: Callable[[], None], report: OnProblem) -> None:
        self._wake = wake
        self._is_awake = False
        self.report = report
        self._answers: deque[Callable[[], object]] = deque()
        self._disk = ThreadPoolExecutor(1)
        self._small_jobs = ThreadPoolExecutor(1)

    def post(self, answer: Callable[[], object]) -> None:
        """From any thread."""
        self._answers.append(answer)
        if not self._is_awake:
            self._is_awake = True
            self._wake()

    def deliver(self) -> bool:
        """Returns whether there was anything."""
        self._is_awake, had_answers = False, bool(self._answers)
        while self._answers:
            self._answers.popleft()()
        return had_answers

    def on_disk(
        self,
        work: Callable[[], T],
        done: Callable[[T], object] | None = None,
        failed: OnProblem | None = None,
    ) -> Future[T]:
        """In order, one at a time."""
        return self._then(self._disk.submit(work), done, failed)

    def compute(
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

    def on_network(
        self,
        work: Coroutine[Any, Any, T],
        done: Callable[[T], object] | None = None,
        failed: OnProblem | None = None,
    ) -> Future[T]:
        import asyncio

        return self._then(asyncio.run_coroutine_threadsafe(work, self.loop), done, failed)

    @cached_property
    def loop(self) -> "asyncio.AbstractEventLoop":
        import asyncio

        loop = asyncio.new_event_loop()
        threading.Thread(target=loop.run_forever, daemon=True).start()
        return loop

    def finish(self) -> None:
        """Wait for goodbyes to be said and files to be written."""
        import asyncio

        async def drain() -> None:
            if others := asyncio.all_tasks() - {asyncio.current_task()}:
                await asyncio.wait(others, timeout=1)

        self.on_network(drain()).result()
        self._disk.shutdown()
        self._workers.stop()

    @cached_property
    def _workers(self) -> "Workers":
        from mouserace.workers import Workers

        return Workers(2)

    def _then(
        self, future: Future[T], done: Callable[[T], object] | None, failed: OnProblem | None
    ) -> Future[T]:
        future.add_done_callback(
            lambda _: self.post(partial(self._settle, future, done, failed or self.report))
        )
        return future

    def _settle(self, future: Future[T], done: Callable[[T], object] | None, failed: OnProblem) -> None:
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
