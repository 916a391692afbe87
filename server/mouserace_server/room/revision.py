"""One maze and the edits made on it, with each player's own undo and redo."""

from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass, field

from mouserace.mazes.maze import Maze
from mouserace.mazes.recipe import Recipe
from mouserace.protocol.events import Painted
from mouserace.rules.edits import edited

MAX_EDITS = 200
"""For each player."""


@dataclass(slots=True)
class Edit:
    """A change to make. Making it gives the edit that takes it back."""

    floor: set[int] = field(default_factory=set)
    wall: set[int] = field(default_factory=set)
    start: int | None = None
    granaries: tuple[int, ...] | None = None
    stroke: int | None = None

    def __bool__(self) -> bool:
        return bool(self.floor or self.wall or self.granaries) or self.start is not None

    @property
    def size(self) -> int:
        return len(self.floor) + len(self.wall)


History = defaultdict[int, deque[Edit]]
"""A stack for each seat."""


class MazeRevision:
    def __init__(self, maze: Maze, author: int | None, recipe: Recipe | None) -> None:
        self.maze = self._as_laid = maze
        self.author = author
        """Who may take the whole sheet back. None means anyone."""
        self.hinted_views: set[str] = set()
        self.undo: History = defaultdict(lambda: deque(maxlen=MAX_EDITS))
        self.redo: History = defaultdict(lambda: deque(maxlen=MAX_EDITS))
        self.changes: list[Painted] = []
        """Those that the players have yet to be told."""
        self._recipe = recipe

    @property
    def is_drawn_on(self) -> bool:
        return self.maze != self._as_laid

    @property
    def recipe(self) -> Recipe | None:
        return None if self.is_drawn_on else self._recipe

    def stacks(self, *, apart_from: int | None = None) -> Iterator[deque[Edit]]:
        for history in (self.undo, self.redo):
            yield from (stack for seat, stack in history.items() if seat != apart_from)

    def draw(self, seat: int, edit: Edit) -> bool:
        """Returns whether anything changed."""
        back = self._make(seat, edit)
        if not back:
            return False
        stack = self.undo[seat]
        if stack and edit.stroke is not None and stack[-1].stroke == edit.stroke:
            stack[-1].floor |= back.floor - stack[-1].wall
            stack[-1].wall |= back.wall - stack[-1].floor
        else:
            back.stroke = edit.stroke
            stack.append(back)
        self.redo.pop(seat, None)
        return True

    def take_back(self, seat: int, source: History, target: History) -> bool:
        """Make the latest edit in `source` that still changes anything, if there is one."""
        stack = source[seat]
        while stack:
            if back := self._make(seat, stack.pop()):
                target[seat].append(back)
                return True
        return False

    def forget(self, seat: int) -> None:
        self.undo.pop(seat, None)
        self.redo.pop(seat, None)
        if self.author == seat:
            self.author = None

    def _make(self, seat: int, edit: Edit) -> Edit:
        old = self.maze
        start = old.start if edit.start is None else edit.start
        granaries = edit.granaries or old.granaries
        if start in granaries:
            start, granaries = old.start, old.granaries
        markers = {start, *granaries}
        # Unchanged squares too: the painter drew ahead of the server, and may have drawn wrong.
        change = Painted(list(edit.floor | markers), list(edit.wall - markers), start, granaries)
        self.changes.append(change)
        back = Edit(
            floor={square for square in change.wall if old.is_floor(square)},
            wall={square for square in change.floor if not old.is_floor(square)},
            start=None if start == old.start else old.start,
            granaries=None if granaries == old.granaries else old.granaries,
        )
        if back:
            self.maze = edited(old, change.floor, change.wall, start, granaries)
            self._claim(seat, back)
        return back

    def _claim(self, seat: int, change: Edit) -> None:
        """What one player changes, the others' undo and redo leave alone from then on."""
        squares = change.floor | change.wall
        for stack in self.stacks(apart_from=seat):
            for edit in stack:
                edit.floor -= edit.floor & squares
                edit.wall -= edit.wall & squares
                # A marker that went back to a square walled up since would open it again.
                if change.start is not None or edit.start in change.floor:
                    edit.start = None
                if change.granaries or not change.floor.isdisjoint(edit.granaries or ()):
                    edit.granaries = None
