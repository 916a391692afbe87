"""The room's maze, and every way to change it and to change it back."""

from collections import deque
from collections.abc import Iterable
from typing import Literal

from mouserace.mazes.depths import DepthMap
from mouserace.mazes.maze import Maze
from mouserace.mazes.recipe import Recipe
from mouserace.rules.clock import MILLISECOND
from mouserace.rules.games.game import Game
from mouserace.rules.refusals import Reason, Refusal
from mouserace_server.room.history import History, Snapshot
from mouserace_server.room.news import NewsLog
from mouserace_server.room.revision import MazeRevision, MazeSource
from mouserace_server.room.undo import Edit, UndoStacks

MAX_REVISIONS = 8
STROKE_GAP = 500 * MILLISECOND
"""A stroke that rests for longer, while someone else draws, counts as a new one in the history."""


class Drawing:
    """The room's maze and its undo history. Replacing it stacks a new revision, which can be undone too."""

    def __init__(self, news: NewsLog) -> None:
        self.edition = 0
        """Goes up whenever the whole maze has to be sent again."""
        self._news = news
        self._revisions: deque[MazeRevision] = deque(maxlen=MAX_REVISIONS)
        self._undone: list[MazeRevision] = []
        self._history = History()
        self._strokes: dict[int, tuple[int, int]] = {}
        """Each painter's latest stroke, and when they last added to it."""
        self._solved: tuple[Maze, DepthMap] | None = None

    @property
    def is_blank(self) -> bool:
        return not self._revisions

    @property
    def _revision(self) -> MazeRevision:
        if not self._revisions:
            raise Refusal(Reason.NO_MAZE)
        return self._revisions[-1]

    @property
    def maze(self) -> Maze:
        return self._revision.maze

    @property
    def source(self) -> MazeSource:
        return self._revision.source

    @property
    def recipe(self) -> Recipe | None:
        return self._revision.recipe

    def recipe_in(self, game: type[Game]) -> Recipe | None:
        return self._revision.recipe_in(game)

    @property
    def depths(self) -> DepthMap | None:
        """None until the maze as it now stands has been solved."""
        return self._solved[1] if self._solved and self._solved[0] is self.maze else None

    @property
    def largest_area(self) -> int:
        """Of any maze that could be brought back."""
        return max([self._history.largest_area, *(each.maze.area for each in self._every_revision())])

    def solve(self, maze: Maze, depths: DepthMap) -> None:
        if maze is self.maze:
            self._solved = maze, depths

    def replace(
        self,
        maze: Maze,
        author: int | None,
        recipe: Recipe | None = None,
        shaped_for: type[Game] | None = None,
    ) -> None:
        source = MazeSource(maze, recipe, shaped_for)
        for earlier in self._every_revision():
            if earlier.maze == maze:
                source.hinted.update(earlier.source.hinted)
        self._stack_up(source, author)
        self._take_snapshot(author)

    def paint(self, seat: int, squares: Iterable[int], *, floor: bool, stroke: int, now: int) -> None:
        edit = Edit(floor=set(squares), stroke=stroke) if floor else Edit(wall=set(squares), stroke=stroke)
        self._draw(seat, edit, now)

    def place(self, seat: int, marker: Literal["start", "granary"], square: int, now: int) -> None:
        self._draw(seat, Edit(start=square) if marker == "start" else Edit(granaries=(square,)), now)

    def _draw(self, seat: int, edit: Edit, now: int) -> None:
        if not self._revision.draw(seat, edit):
            return
        self._undone.clear()
        stroke, painted_at = self._strokes.get(seat, (-1, 0))
        is_unbroken = now - painted_at < STROKE_GAP or self._history.latest_author == seat
        snapshot = Snapshot(self.maze, self._revision.source, seat)
        self._history.add(snapshot, continues_stroke=edit.stroke == stroke and is_unbroken)
        self._strokes[seat] = -1 if edit.stroke is None else edit.stroke, now

    def undo(self, seat: int) -> None:
        revision = self._revision
        if not revision.take_back(seat, "undo", "redo"):
            if revision.author not in (seat, None) or len(self._revisions) < 2:
                raise Refusal(Reason.NOTHING_TO_UNDO)
            if revision.is_drawn_on:
                raise Refusal(Reason.DRAWN_ON_SINCE)
            self._undone.append(self._revisions.pop())
            self.edition += 1
        self._take_snapshot(seat)

    def redo(self, seat: int) -> None:
        if not self._revision.take_back(seat, "redo", "undo"):
            if not self._undone or self._undone[-1].author not in (seat, None):
                raise Refusal(Reason.NOTHING_TO_REDO)
            self._revisions.append(self._undone.pop())
            self.edition += 1
        self._take_snapshot(seat)

    def step_through_history(self, seat: int, way: int) -> None:
        """Undo (-1) or redo (1) the latest stroke or replacement, whoever made it."""
        snapshot = self._history.step(way)
        if snapshot is None:
            raise Refusal(Reason.NOTHING_TO_UNDO if way < 0 else Reason.NOTHING_TO_REDO)
        if snapshot.source is self._revision.source:
            self.edition += 1
        else:
            self._stack_up(snapshot.source, seat)
        self._revision.maze = snapshot.maze
        self._strokes.clear()

    def forget(self, seat: int) -> None:
        """A maze put up by someone who has left can be undone by anyone."""
        self._strokes.pop(seat, None)
        for revision in self._every_revision():
            revision.forget(seat)

    def _stack_up(self, source: MazeSource, author: int | None) -> None:
        if self._revisions and author is not None:
            self._revision.stacks.clear(author, "redo")
        if len(self._revisions) > 1:  # strokes can be undone one replacement back, which bounds their memory
            self._revisions[-2].stacks = UndoStacks()
        self._undone.clear()
        self._revisions.append(MazeRevision(source, author, self._news))
        self._solved = None
        self.edition += 1

    def _take_snapshot(self, author: int | None) -> None:
        self._history.add(Snapshot(self.maze, self._revision.source, author))
        self._strokes.clear()

    def _every_revision(self) -> list[MazeRevision]:
        return [*self._revisions, *self._undone]
