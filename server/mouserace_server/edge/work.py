"""Doing the jobs that rooms hand out, without holding up other rooms."""

import asyncio
import logging
import time
from concurrent.futures import ThreadPoolExecutor

from msgspec.structs import replace

from mouserace.mazes.depths import DepthMap
from mouserace.mazes.maze import Maze
from mouserace.problem import Problem
from mouserace.rules.clock import MILLISECOND
from mouserace.storage.records import Records
from mouserace.storage.replay import pack_replay
from mouserace.workers import Workers
from mouserace_server.edge.clock import now
from mouserace_server.edge.token_bucket import TokenBucket
from mouserace_server.room.jobs import Archive, Build

SMALL_SQUARES = 48 * 48
IDLE_WORKERS_S = 5
STORE_WAIT_S = 2

log = logging.getLogger(__name__)


class Work:
    def __init__(self) -> None:
        # Two queues, so that an ordinary maze never waits behind huge ones.
        self._quick, self._slow = Workers(1), Workers(1)
        self._in_workers = 0
        self._idle_timer: asyncio.TimerHandle | None = None
        self._inline_time = TokenBucket(per_second=20 * MILLISECOND, most=60 * MILLISECOND)
        self._disk = ThreadPoolExecutor(1)
        self._records = Records()

    async def build(self, job: Build) -> tuple[Maze, DepthMap]:
        """A small maze is built on the spot, which beats starting a process, unless many are asked for."""
        squares, began = job.source.rows * job.source.cols, now()
        if squares <= SMALL_SQUARES and self._inline_time.spend(0, began) > 0:
            answer = job()
            self._inline_time.spend(now() - began, now())
            return answer
        if self._idle_timer:
            self._idle_timer.cancel()
        self._in_workers += 1
        try:
            workers = self._quick if squares <= 16 * SMALL_SQUARES else self._slow
            return await asyncio.wrap_future(workers.submit(job))
        finally:
            self._in_workers -= 1
            if not self._in_workers:
                self._idle_timer = asyncio.get_running_loop().call_later(IDLE_WORKERS_S, self.stop_workers)

    async def archive(self, job: Archive) -> tuple[bytes, bool]:
        """Returns the packed replay, and whether it is safely on disk."""
        replay = replace(job.replay, played_at=time.time())
        packed = await asyncio.to_thread(pack_replay, replay)
        storing = asyncio.wrap_future(self._disk.submit(self._records.add, replay, packed))
        storing.add_done_callback(_report)
        await asyncio.wait([storing], timeout=STORE_WAIT_S)
        return packed, storing.done() and storing.exception() is None

    def stop_workers(self) -> None:
        self._quick.stop()
        self._slow.stop()


def _report(storing: asyncio.Future[None]) -> None:
    if error := storing.exception():
        log.warning(
            "A race was not stored. %s", error, exc_info=None if isinstance(error, Problem) else error
        )
