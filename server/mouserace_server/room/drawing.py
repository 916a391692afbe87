"""The room's maze, and every way to change it and to change it back."""

from collections.abc import Iterable
from typing import Literal

from mouserace.mazes.depths import DepthMap
from mouserace.mazes.maze import FLOOR, GRANARY, START, Contents, Maze
from mouserace.mazes.recipe import Recipe
from mouserace.protocol.events import Painted
from mouserace_server.room.edit_log import EditLog, MazeSource, Version
from mouserace_server.room.news import NewsLog, Notice
from mouserace_server.room.verdicts import Verdict, verdict_on


class Drawing:
    def __init__(self, news: NewsLog) -> None:
        self.edition = 0
        """Goes up whenever the whole maze has to be sent again."""
        self.verdict: Verdict | None = None
        """On the maze as it was last solved."""
        self._news = news
        self._log = EditLog()
        self._solved: tuple[Maze, DepthMap] | None = None

    @property
    def is_blank(self) -> bool:
        return self._log.is_empty

    @property
    def maze(self) -> Maze:
        return self._log.current.maze

    @property
    def source(self) -> MazeSource:
        return self._log.current.source

    @property
    def recipe(self) -> Recipe | None:
        return self.source.recipe if self.maze == self._log.current.original else None

    @property
    def is_drawn(self) -> bool:
        """By hand, or opened: no recipe would make it again."""
        return not self.is_blank and self.recipe is None

    @property
    def depths(self) -> DepthMap | None:
        """None until the maze as it now stands has been solved."""
        return self._solved[1] if self._solved and self._solved[0] is self.maze else None

    @property
    def largest_area(self) -> int:
        """Of any maze that could be brought back."""
        return self._log.largest_area

    def solve(self, maze: Maze, depths: DepthMap) -> None:
        if maze is self.maze:
            self._solved, self.verdict = (maze, depths), verdict_on(maze, depths)

    def replace(self, maze: Maze, author: int | None, recipe: Recipe | None = None) -> None:
        source = MazeSource(recipe)
        self._log.replace(author, Version(maze, source, maze))
        for earlier, last_drawn in {each.source: each.maze for each in self._log.versions()}.items():
            if last_drawn == maze:
                source.hinted.update(earlier.hinted)
        self._solved = self.verdict = None
        self.edition += 1

    def draw(
        self, seat: int, touched: Iterable[int], changes: Contents, *, stroke: int | None, now: int
    ) -> None:
        """Everybody is told of all the `touched` squares, since the painter may have drawn them wrongly."""
        held = self.maze.contents(touched)
        if changes := {square: new for square, new in changes.items() if new != held[square]}:
            self._log.draw(seat, changes, held, stroke, now)
        self._announce(held | changes)

    def place(self, seat: int, marker: Literal["start", "granary"], square: int, now: int) -> None:
        maze = self.maze
        wanted, old = (START, (maze.start,)) if marker == "start" else (GRANARY, maze.granaries)
        is_under_other_marker = square not in old and square in (maze.start, *maze.granaries)
        if old != (square,) and not is_under_other_marker:
            changes = dict.fromkeys(old, FLOOR) | {square: wanted}
            self._log.draw(seat, changes, maze.contents(changes), None, now)
        self._announce({square: FLOOR})

    def undo(self, seat: int) -> None:
        self._take_back(seat, is_undo=True)

    def redo(self, seat: int) -> None:
        self._take_back(seat, is_undo=False)

    def step_through_history(self, seat: int, way: int) -> None:
        """Undo (-1) or redo (1) the latest stroke or replacement, whoever made it."""
        self._log.step(way)
        self.edition += 1

    def forget(self, seat: int) -> None:
        """A maze put up by someone who has left can be undone by anyone."""
        self._log.forget(seat)

    def _take_back(self, seat: int, *, is_undo: bool) -> None:
        if squares := self._log.take_back(seat, is_undo=is_undo):
            self._announce(squares)
        else:  # it was a replacement
            self.edition += 1

    def _announce(self, squares: Contents) -> None:
        painted = Painted.of(squares, self.maze)
        self._news.add(Notice(painted), len(squares) + len(painted.granaries))
