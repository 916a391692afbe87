"""One maze as it was generated or opened, and the edits made on it since."""

from dataclasses import dataclass, field

from mouserace.mazes.maze import Maze
from mouserace.mazes.recipe import Recipe
from mouserace.protocol.events import Painted
from mouserace.rules.edits import edited
from mouserace.rules.games.game import Game
from mouserace_server.room.news import NewsLog, Notice
from mouserace_server.room.undo import Edit, Stack, UndoStacks


@dataclass(frozen=True, eq=False)
class MazeSource:
    """A maze before any edits."""

    maze: Maze
    recipe: Recipe | None = None
    shaped_for: type[Game] | None = None
    hinted: set[str] = field(default_factory=set)
    """The devices that have seen the route, of this maze or of anything drawn from it."""


class MazeRevision:
    """A maze and its edits. Each edit goes into the news; assigning to `maze` does not."""

    def __init__(self, source: MazeSource, author: int | None, news: NewsLog) -> None:
        self.source = source
        self.maze = source.maze
        self.author = author
        """Who may take the whole maze back. None means anyone."""
        self.stacks = UndoStacks()
        self._news = news

    @property
    def is_drawn_on(self) -> bool:
        return self.maze != self.source.maze

    @property
    def recipe(self) -> Recipe | None:
        return None if self.is_drawn_on else self.source.recipe

    def recipe_in(self, game: type[Game]) -> Recipe | None:
        """None if the maze was made for another game, since this one may shape the recipe differently."""
        return self.recipe if self.source.shaped_for is game else None

    def draw(self, seat: int, edit: Edit) -> bool:
        """Returns whether anything changed."""
        if not (back := self._make(edit)):
            return False
        back.stroke = edit.stroke
        self.stacks.clear(seat, "redo")
        self.stacks.push(seat, "undo", back)
        return True

    def take_back(self, seat: int, source: Stack, target: Stack) -> bool:
        """Make the latest edit in `source` that still changes anything, if there is one."""
        while (edit := self.stacks.pop(seat, source)) is not None:
            if edit and (back := self._make(edit)):
                self.stacks.push(seat, target, back)
                return True
        return False

    def forget(self, seat: int) -> None:
        self.stacks.clear(seat, "undo")
        self.stacks.clear(seat, "redo")
        if self.author == seat:
            self.author = None

    def _make(self, edit: Edit) -> Edit:
        """Returns the edit that takes it back."""
        old = self.maze
        start = old.start if edit.start is None else edit.start
        granaries = edit.granaries or old.granaries
        if start in granaries:
            start, granaries = old.start, old.granaries
        markers = {start, *granaries}
        # Unchanged squares too: the painter drew ahead of the server, and may have drawn wrong.
        change = Painted(list(edit.floor | markers), list(edit.wall - markers), start, granaries)
        self._news.add(Notice(change), len(change.floor) + len(change.wall))
        back = Edit(
            floor={square for square in change.wall if old.is_floor(square)},
            wall={square for square in change.floor if not old.is_floor(square)},
            start=None if start == old.start else old.start,
            granaries=None if granaries == old.granaries else old.granaries,
        )
        if back:
            self.maze = edited(old, change.floor, change.wall, start, granaries)
        return back
