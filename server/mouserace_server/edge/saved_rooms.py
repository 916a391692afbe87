"""Rooms' checkpoints on disk, for the next server with the same port and password."""

import asyncio
import logging
import os
import shutil
import time
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from mouserace.files.atomic import write_atomically
from mouserace.storage.folders import data_folder
from mouserace.storage.keys import digest
from mouserace_server.room.checkpoints import Checkpoint, unpack_checkpoint

CUP_KEPT_S = 30 * 60
ROOM_KEPT_S = 120
"""For a room with no drawing, and no cup under way."""
HEARTBEAT_S = 20

log = logging.getLogger(__name__)


class SavedRooms:
    """A file for each room. The folder's date says when its server was last alive."""

    def __init__(self, port: int, password: str) -> None:
        # A token gets past the server's password, so tokens must not outlive a change of it.
        self._folder = data_folder() / "rooms" / f"{port}-{digest(password)[:8]}"
        self._disk = ThreadPoolExecutor(1)
        self._unwritten: dict[str, bytes | None] = {}
        self._has_warned = False

    def load(self) -> list[Checkpoint]:
        """Also deletes what is too old to carry on from, whichever server left it."""
        for folder in self._folder.parent.glob("*"):
            if _age_s(folder) > CUP_KEPT_S:
                shutil.rmtree(folder, ignore_errors=True)
        is_recent, rooms = _age_s(self._folder) < ROOM_KEPT_S, []
        for path in self._folder.glob("*.room"):
            with suppress(OSError, ValueError):
                saved = unpack_checkpoint(path.read_bytes())
                if is_recent or saved.series.cup.is_under_way or saved.has_drawing:
                    rooms.append(saved)
                else:
                    path.unlink()
        return rooms

    def save(self, name: str, checkpoint: bytes | None) -> None:
        """None deletes it. If the disk is slow, only a room's latest checkpoint is written."""
        self._unwritten[name] = checkpoint
        self._disk.submit(self._write, name)

    def flush(self) -> Future[None]:
        return self._disk.submit(lambda: None)

    async def keep_fresh(self) -> None:
        while True:
            self._disk.submit(os.utime, self._folder)  # which fails harmlessly until a room is saved
            await asyncio.sleep(HEARTBEAT_S)

    def _write(self, name: str) -> None:
        if name not in self._unwritten:
            return
        checkpoint, path = self._unwritten.pop(name), self._folder / f"{digest(name)[:32]}.room"
        try:
            if checkpoint is None:
                path.unlink(missing_ok=True)
            else:
                self._folder.mkdir(parents=True, exist_ok=True)
                write_atomically(path, checkpoint, private=True)
        except OSError as error:
            if not self._has_warned:
                log.warning("Rooms cannot be saved, and will not outlast this server. %s", error)
            self._has_warned = True


def _age_s(folder: Path) -> float:
    with suppress(OSError):
        return time.time() - folder.stat().st_mtime
    return 0
