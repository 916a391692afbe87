"""Rooms' checkpoints on disk, for the next server with the same port and password."""

import asyncio
import os
import shutil
import time
from contextlib import suppress
from pathlib import Path

from mouserace.files.atomic import write_atomically
from mouserace.storage.folders import data_folder
from mouserace.storage.keys import digest
from mouserace_server.edge.write_behind import WriteBehind
from mouserace_server.room.checkpoints import Checkpoint, unpack_checkpoint

CUP_KEPT_S = 30 * 60
ROOM_KEPT_S = 120
"""For a room with no drawing, and no cup under way."""
HEARTBEAT_S = 20


class SavedRooms(WriteBehind[bytes | None]):
    """A file for each room. The folder's date says when its server was last alive. None deletes a room."""

    def __init__(self, port: int, password: str) -> None:
        super().__init__(self._write_room, "Rooms cannot be saved, and will not outlast this server.")
        # A token gets past the server's password, so tokens must not outlive a change of it.
        self._folder = data_folder() / "rooms" / f"{port}-{digest(password)[:8]}"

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

    async def keep_fresh(self) -> None:
        while True:
            self.disk.submit(os.utime, self._folder)  # which fails harmlessly until a room is saved
            await asyncio.sleep(HEARTBEAT_S)

    def _write_room(self, name: str, checkpoint: bytes | None) -> None:
        path = self._folder / f"{digest(name)[:32]}.room"
        if checkpoint is None:
            path.unlink(missing_ok=True)
        else:
            self._folder.mkdir(parents=True, exist_ok=True)
            write_atomically(path, checkpoint, private=True)


def _age_s(folder: Path) -> float:
    with suppress(OSError):
        return time.time() - folder.stat().st_mtime
    return 0
