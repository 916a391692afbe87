"""Does rooms' jobs in threads and processes, so that none holds up another room."""

import asyncio
import logging
import time
from collections.abc import Callable, Coroutine
from concurrent.futures import BrokenExecutor, ThreadPoolExecutor
from typing import Any

from msgspec.structs import replace

from mouserace.mazes.depths import DepthMap
from mouserace.mazes.maze import Maze
from mouserace.problem import Problem
from mouserace.rules.clock import MILLISECOND
from mouserace.storage.records import Records
from mouserace.storage.replay import pack_replay
from mouserace.workers import Workers
from mouserace_server.edge.clock import now
from mouserace_server.edge.limits import TokenBucket
from mouserace_server.edge.saved_rooms import SavedRooms
from mouserace_server.edge.shelf_folder import ShelfFolder
from mouserace_server.room.jobs import Archive, Build, Built
from mouserace_server.room.shelf import Kept

PIECES_COST = 8
"""Among pieces, a square takes about so many times as long."""
SMALL_SQUARES = 48 * 48
IDLE_WORKERS_S = 5
STORE_WAIT_S = 2

log = logging.getLogger(__name__)


class BackgroundWork:
    def __init__(self) -> None:
        self.saved_rooms: SavedRooms | None = None
        self.shelf = ShelfFolder()
        # Two queues, so that an ordinary maze never waits behind huge ones.
        self._quick, self._slow = Workers(1), Workers(1)
        self._in_workers = 0
        self._idle_timer: asyncio.TimerHandle | None = None
        self._inline_time = TokenBucket(per_second=20 * MILLISECOND, most=60 * MILLISECOND)
        self._disk = ThreadPoolExecutor(1)
        self._records = Records()
        self._tasks: set[asyncio.Task[None]] = set()

    def build(self, job: Build, done: Callable[[Built], None]) -> asyncio.Task[None]:
        async def build() -> None:
            answer = None
            try:
                answer = await self._build(job)
            except BrokenExecutor:
                log.warning("The process that was making a maze has been ended.")
            except Exception:
                log.exception("A maze could not be made.")
            done(answer)

        return self._spawn(build())

    def archive(self, job: Archive, done: Callable[[bytes, bool], None]) -> None:
        async def archive() -> None:
            replay = replace(job.replay, played_at=time.time())
            packed = await asyncio.to_thread(pack_replay, replay)
            storing = asyncio.wrap_future(self._disk.submit(self._records.add, replay, packed))
            storing.add_done_callback(_report)
            await asyncio.wait([storing, *self._flush_rooms()], timeout=STORE_WAIT_S)
            done(packed, storing.done() and storing.exception() is None)

        self._spawn(archive())

    def save_room(self, name: str, checkpoint: bytes | None) -> None:
        if self.saved_rooms:
            self.saved_rooms.save(name, checkpoint)

    def save_maze(self, maze_id: str, kept: Kept | None) -> None:
        self.shelf.save(maze_id, kept)

    async def finish_storing(self) -> None:
        pending = [*self._tasks, *self._flush_rooms(), asyncio.wrap_future(self.shelf.flush())]
        await asyncio.wait(pending, timeout=STORE_WAIT_S)

    def stop_workers(self) -> None:
        self._quick.stop()
        self._slow.stop()

    def _flush_rooms(self) -> list[asyncio.Future[None]]:
        return [asyncio.wrap_future(self.saved_rooms.flush())] if self.saved_rooms else []

    def _spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)  # the loop itself holds tasks only weakly
        task.add_done_callback(self._tasks.discard)
        return task

    async def _build(self, job: Build) -> tuple[Maze, DepthMap]:
        """A small maze is built on the spot, which beats starting a process, unless many are asked for."""
        squares, began = job.source.rows * job.source.cols * (PIECES_COST if job.source.pieces else 1), now()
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


def _report(storing: asyncio.Future[None]) -> None:
    if error := storing.exception():
        log.warning(
            "A race was not stored. %s", error, exc_info=None if isinstance(error, Problem) else error
        )
