"""The mazes that a server keeps, and whose they are. `edge/shelf_folder.py` has them on disk."""

from dataclasses import dataclass, field

import msgspec

from mouserace.mazes.maze import Maze
from mouserace.protocol.shelf import Finish, MazeNotes, Run
from mouserace.rules.refusals import Reason, Refusal

HOST = ""
"""As a keeper."""
MOST_FOR_GUESTS, MOST_FOR_A_GUEST = 300, 30
LARGEST_FOR_GUESTS = 256 * 256


class Kept(msgspec.Struct, frozen=True):
    maze: Maze
    notes: MazeNotes = MazeNotes()
    keeper: str = HOST
    """The device of the guest whose maze it is."""
    best: Finish | None = None
    run: Run | None = None
    """Its maker's."""
    is_dare: bool = False
    is_deleted: bool = False

    @property
    def finish(self) -> Finish | None:
        return Finish(self.run.name, self.run.time) if self.run else None

    @property
    def dare(self) -> Run | None:
        return self.run if self.is_dare else None


@dataclass
class Label:
    """What ties a room's drawing to the shelf."""

    notes: MazeNotes = field(default_factory=MazeNotes)
    copies: dict[str, str] = field(default_factory=dict)
    """An id for each keeper. Whoever draws has a copy of their own, so that nobody overwrites another's."""


class Shelf:
    def __init__(self) -> None:
        self.mazes: dict[str, Kept] = {}
        """By id, with the latest change last."""
        self.unsaved: dict[str, Kept | None] = {}
        """For the disk. None erases a maze."""

    def put(self, maze_id: str, kept: Kept) -> None:
        """Raises a Refusal if it is a guest's, and there is no room for it."""
        if kept.keeper != HOST and maze_id not in self.mazes:
            self._make_room(kept)
        self.mazes.pop(maze_id, None)
        self.mazes[maze_id] = self.unsaved[maze_id] = kept

    def copies_of(self, label: Label, maze: Maze) -> dict[str, Kept]:
        """Those that are still this very maze, by id."""
        found = ((maze_id, self.mazes.get(maze_id)) for maze_id in label.copies.values())
        return {
            maze_id: kept for maze_id, kept in found if kept and not kept.is_deleted and kept.maze == maze
        }

    def _make_room(self, new: Kept) -> None:
        """Only a maze that was deleted gives way."""
        guests = {maze_id: kept for maze_id, kept in self.mazes.items() if kept.keeper != HOST}
        own = {maze_id: kept for maze_id, kept in guests.items() if kept.keeper == new.keeper}
        if new.maze.area > LARGEST_FOR_GUESTS:
            raise Refusal(Reason.SHELF_FULL)
        if len(own) >= MOST_FOR_A_GUEST or len(guests) >= MOST_FOR_GUESTS:
            full = own if len(own) >= MOST_FOR_A_GUEST else guests
            oldest = next((maze_id for maze_id, kept in full.items() if kept.is_deleted), None)
            if oldest is None:
                raise Refusal(Reason.SHELF_FULL)
            del self.mazes[oldest]
            self.unsaved[oldest] = None
