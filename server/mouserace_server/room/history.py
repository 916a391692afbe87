"""The room's maze as it stood after each stroke, whoever drew it, so that the owner can go back."""

from collections import Counter
from typing import NamedTuple

from mouserace.mazes.maze import Maze
from mouserace_server.room.revision import MazeSource

MOST_KEPT = 256
FEWEST_KEPT = 12
MAX_BYTES = 256 * 1024
"""Large mazes keep fewer snapshots, down to the fewest."""


class Snapshot(NamedTuple):
    maze: Maze
    source: MazeSource
    author: int | None


class History:
    """Going back loses nothing: an edit made there is added after all that had followed."""

    def __init__(self) -> None:
        self._snapshots: list[Snapshot] = []
        self._current = -1
        self.largest_area = 0

    @property
    def latest_author(self) -> int | None:
        return self._snapshots[self._current].author

    def add(self, snapshot: Snapshot, *, continues_stroke: bool = False) -> None:
        snapshots = self._snapshots
        if self._current < len(snapshots) - 1:
            snapshots.append(snapshots[self._current])
        elif continues_stroke:
            snapshot = snapshot._replace(author=snapshots.pop().author)
        snapshots.append(snapshot)
        self.largest_area = max(self.largest_area, snapshot.maze.area)
        most = max(FEWEST_KEPT, min(MOST_KEPT, 8 * MAX_BYTES // self.largest_area))
        if len(snapshots) > most:
            self._thin_out(most * 3 // 4)
        self._current = len(self._snapshots) - 1

    def step(self, way: int) -> Snapshot | None:
        """One back for -1, or one forward for 1."""
        if not 0 <= self._current + way < len(self._snapshots):
            return None
        self._current += way
        return self._snapshots[self._current]

    def _thin_out(self, keep: int) -> None:
        """Authors share the space evenly, so that nobody's flood pushes out what the others drew.

        Snapshots at which an author stopped, or a maze was replaced, go last. Of the rest, the oldest go.
        """
        snapshots, counts = self._snapshots, Counter[tuple[bool, int | None]]()
        ranks = {len(snapshots) - 1: (False, 0)}
        for index in reversed(range(len(snapshots) - 1)):
            this, following = snapshots[index : index + 2]
            is_midway = this.author == following.author and this.source is following.source
            counts[is_midway, this.author] += 1
            ranks[index] = is_midway, counts[is_midway, this.author]
        self._snapshots = [snapshots[index] for index in sorted(sorted(ranks, key=ranks.__getitem__)[:keep])]
        self.largest_area = max(snapshot.maze.area for snapshot in self._snapshots)
