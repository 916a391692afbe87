"""The shelf on disk: `ID.maze` is an ordinary maze file, and `ID.card` has its keeper, best and dare."""

import logging
import time
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec.structs import replace

from mouserace.files import own_text, plain_text
from mouserace.files.atomic import write_atomically
from mouserace.files.contents import Contents
from mouserace.files.notes import NOTE_LENGTH, Notes
from mouserace.files.questions import NO_ANSWERS, settle
from mouserace.protocol.shelf import MazeNotes
from mouserace.storage.folders import data_folder
from mouserace.text import plain
from mouserace_server.edge.write_behind import WriteBehind
from mouserace_server.room.shelf import Kept

DELETED_KEPT_S = 30 * 24 * 3600

log = logging.getLogger(__name__)


class _Card(msgspec.Struct, frozen=True):
    kept: Kept
    """With the maze, so that a server starts without parsing a file that has not changed."""
    stamp: tuple[int, int]
    """That file's date and size."""


class ShelfFolder(WriteBehind[Kept | None]):
    """Saving None erases a maze."""

    def __init__(self) -> None:
        super().__init__(self._write_maze, "The shelf cannot be saved, and will not outlast this server.")
        self._folder = data_folder() / "shelf"

    def load(self) -> dict[str, Kept]:
        """By id, oldest first. It also erases what was deleted long ago."""
        found = []
        for path in self._folder.glob("*.maze"):
            try:
                changed_at, kept = path.stat().st_mtime, _read(path)
                path.stem.encode()  # an id has to be text
            except (OSError, ValueError) as error:
                log.warning("%a is left off the shelf. %s", path.name, error)
                continue
            if kept.is_deleted and time.time() > changed_at + DELETED_KEPT_S:
                self.save(path.stem, None)
            else:
                found.append((changed_at, path.stem, kept))
        return {maze_id: kept for _, maze_id, kept in sorted(found)}

    def _write_maze(self, maze_id: str, kept: Kept | None) -> None:
        path = self._folder / f"{maze_id}.maze"
        if kept is None:
            path.unlink(missing_ok=True)
            path.with_suffix(".card").unlink(missing_ok=True)
        else:
            self._folder.mkdir(parents=True, exist_ok=True)
            write_atomically(path, own_text.write(kept.maze, notes=Notes(*kept.notes.as_written())))
            write_atomically(path.with_suffix(".card"), _card_for(path, kept))


def _stamp(path: Path) -> tuple[int, int]:
    status = path.stat()
    return status.st_mtime_ns, status.st_size


def _card_for(path: Path, kept: Kept) -> bytes:
    return msgspec.msgpack.encode(_Card(kept, _stamp(path)))


def _read(path: Path) -> Kept:
    """The maze file has the last word. One with no card is the host's."""
    card = None
    with suppress(OSError, ValueError):
        card = msgspec.msgpack.decode(path.with_suffix(".card").read_bytes(), type=_Card)
    if card and card.stamp == _stamp(path):
        return card.kept
    contents = Contents(path.read_bytes())
    reader = next((each for each in (own_text, plain_text) if each.recognises(contents)), None)
    if reader is None:
        raise ValueError("It is not a maze in text.")
    reading = reader.read(contents)
    maze, notes = settle(reading, NO_ANSWERS), reading.notes
    kept = card.kept if card else Kept(maze, MazeNotes(plain(path.stem)[:NOTE_LENGTH]))
    kept = kept if kept.maze.without_lone_burrows() == maze else Kept(maze, keeper=kept.keeper)
    kept = replace(kept, notes=MazeNotes.as_read(notes._replace(name=notes.name or kept.notes.name)))
    with suppress(OSError):
        path.with_suffix(".card").write_bytes(_card_for(path, kept))
    return kept
