"""The room's maze. Replacing it lays a new sheet over the old one, so that this too can be undone."""

from collections import deque

from mouserace.mazes.depths import DepthMap
from mouserace.mazes.maze import Maze
from mouserace.mazes.recipe import Recipe
from mouserace.rules.refusals import Reason, Refusal
from mouserace_server.room.revision import Edit, MazeRevision

MAX_SHEETS = 8
MAX_REMEMBERED_SQUARES = 60_000
"""For everyone's undo and redo together."""


class Drawing:
    def __init__(self) -> None:
        self._sheets: deque[MazeRevision] = deque(maxlen=MAX_SHEETS)
        self._lifted: list[MazeRevision] = []
        self._solved: tuple[Maze, DepthMap] | None = None
        self.edition = 0
        """Goes up whenever the whole maze has to be sent again."""

    @property
    def is_blank(self) -> bool:
        return not self._sheets

    @property
    def revision(self) -> MazeRevision:
        if not self._sheets:
            raise Refusal(Reason.NO_MAZE)
        return self._sheets[-1]

    @property
    def depths(self) -> DepthMap | None:
        """None until the maze as it now stands has been solved."""
        return self._solved[1] if self._solved and self._solved[0] is self.revision.maze else None

    @property
    def largest_area(self) -> int:
        return max((sheet.maze.area for sheet in self._every_sheet()), default=0)

    def solve(self, maze: Maze, depths: DepthMap) -> None:
        if maze is self.revision.maze:
            self._solved = maze, depths

    def lay(self, maze: Maze, author: int | None, recipe: Recipe | None = None) -> None:
        sheet = MazeRevision(maze, author, recipe)
        for earlier in self._every_sheet():
            if earlier.maze == maze:
                sheet.hinted_views |= earlier.hinted_views
        if self._sheets and author is not None:
            self.revision.redo.pop(author, None)
        self._lifted.clear()
        self._sheets.append(sheet)
        self._solved = None
        self.edition += 1

    def draw(self, seat: int, edit: Edit) -> None:
        if self.revision.draw(seat, edit):
            self._lifted.clear()
            self._forget_oldest()

    def undo(self, seat: int) -> None:
        sheet = self.revision
        if sheet.take_back(seat, sheet.undo, sheet.redo):
            return
        if sheet.author not in (seat, None) or len(self._sheets) < 2:
            raise Refusal(Reason.NOTHING_TO_UNDO)
        if sheet.is_drawn_on:
            raise Refusal(Reason.DRAWN_ON_SINCE)
        self._lifted.append(self._sheets.pop())
        self.edition += 1

    def redo(self, seat: int) -> None:
        sheet = self.revision
        if sheet.take_back(seat, sheet.redo, sheet.undo):
            return
        if not self._lifted or self._lifted[-1].author not in (seat, None):
            raise Refusal(Reason.NOTHING_TO_REDO)
        self._sheets.append(self._lifted.pop())
        self.edition += 1

    def forget(self, seat: int) -> None:
        """A maze laid by someone who has left can be undone by anyone."""
        for sheet in self._every_sheet():
            sheet.forget(seat)

    def _every_sheet(self) -> list[MazeRevision]:
        return [*self._sheets, *self._lifted]

    def _forget_oldest(self) -> None:
        """From whoever has most, so that one player's flood does not cost the others their undo."""
        stacks = [stack for sheet in self._sheets for stack in sheet.stacks()]
        sizes = [sum(edit.size for edit in stack) for stack in stacks]
        while sum(sizes) > MAX_REMEMBERED_SQUARES:
            most = sizes.index(max(sizes))
            sizes[most] -= stacks[most].popleft().size
