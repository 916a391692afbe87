"""The room's maze as players edit it, with each player's own undo and redo."""

from collections import defaultdict, deque
from collections.abc import Iterator
from dataclasses import dataclass, field

from msgspec.structs import replace

from mouserace.mazes.depths import DepthMap
from mouserace.mazes.maze import Maze
from mouserace.mazes.recipe import Recipe
from mouserace.protocol.events import Painted
from mouserace.protocol.refusals import Reason, Refusal

MAX_SHEETS = 8
MAX_EDITS = 200
"""For each player."""
MAX_REMEMBERED_SQUARES = 60_000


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


History = defaultdict[int, deque[Edit]]


def _history() -> History:
    return defaultdict(lambda: deque(maxlen=MAX_EDITS))


@dataclass(slots=True, eq=False)
class Sheet:
    """One maze and the edits made on it. Replacing the maze lays a new sheet over the old one."""

    maze: Maze
    author: int | None
    recipe: Recipe | None
    """What generates this maze, until somebody draws on it."""
    hinted_views: set[str] = field(default_factory=set)
    undo: History = field(default_factory=_history)
    redo: History = field(default_factory=_history)

    def stacks(self, *, apart_from: int | None = None) -> Iterator[deque[Edit]]:
        for history in (self.undo, self.redo):
            yield from (stack for seat, stack in history.items() if seat != apart_from)


class Drawing:
    def __init__(self) -> None:
        self._sheets: deque[Sheet] = deque(maxlen=MAX_SHEETS)
        self._lifted: list[Sheet] = []
        self.edition = 0
        """Goes up whenever the whole maze has to be sent again."""
        self.depths: DepthMap | None = None
        self.changes: list[Painted] = []

    @property
    def is_blank(self) -> bool:
        return not self._sheets

    @property
    def sheet(self) -> Sheet:
        if not self._sheets:
            raise Refusal(Reason.NO_MAZE)
        return self._sheets[-1]

    @property
    def largest_area(self) -> int:
        return max((sheet.maze.area for sheet in (*self._sheets, *self._lifted)), default=0)

    def lay(self, maze: Maze, author: int | None, recipe: Recipe | None = None) -> None:
        sheet = Sheet(maze, author, recipe)
        for earlier in self._sheets:
            if earlier.maze == maze:
                sheet.hinted_views |= earlier.hinted_views
        self._sheets.append(sheet)
        self._lifted.clear()
        self._turn_sheet()

    def draw(self, seat: int, edit: Edit) -> None:
        back = self._make(seat, edit)
        if not back:
            return
        stack = self.sheet.undo[seat]
        if stack and edit.stroke is not None and stack[-1].stroke == edit.stroke:
            stack[-1].floor |= back.floor - stack[-1].wall
            stack[-1].wall |= back.wall - stack[-1].floor
        else:
            back.stroke = edit.stroke
            stack.append(back)
        self.sheet.redo.pop(seat, None)
        self._lifted.clear()
        self._forget_oldest()

    def undo(self, seat: int) -> None:
        sheet = self.sheet
        if self._take_back(seat, sheet.undo, sheet.redo):
            return
        if sheet.author != seat or len(self._sheets) < 2:
            raise Refusal(Reason.NOTHING_TO_UNDO)
        if any(any(stack) for stack in sheet.undo.values()):
            raise Refusal(Reason.DRAWN_ON_SINCE)
        self._lifted.append(self._sheets.pop())
        self._turn_sheet()

    def redo(self, seat: int) -> None:
        if self._take_back(seat, self.sheet.redo, self.sheet.undo):
            return
        if not self._lifted or self._lifted[-1].author != seat:
            raise Refusal(Reason.NOTHING_TO_REDO)
        self._sheets.append(self._lifted.pop())
        self._turn_sheet()

    def _take_back(self, seat: int, source: History, target: History) -> bool:
        stack = source[seat]
        while stack:
            if back := self._make(seat, stack.pop()):
                target[seat].append(back)
                return True
        return False

    def _make(self, seat: int, edit: Edit) -> Edit:
        sheet = self.sheet
        old = sheet.maze
        start = old.start if edit.start is None else edit.start
        granaries = edit.granaries or old.granaries
        if start in granaries:
            start, granaries = old.start, old.granaries
        markers = {start, *granaries}
        back = Edit(
            floor={square for square in edit.wall - markers if old.is_floor(square)},
            wall={square for square in edit.floor | markers if not old.is_floor(square)},
            start=None if start == old.start else old.start,
            granaries=None if granaries == old.granaries else old.granaries,
        )
        if back:
            sheet.maze = replace(old.painted(floor=back.wall), start=start, granaries=granaries).painted(
                wall=back.floor
            )
            sheet.recipe = self.depths = None
            self._claim(seat, back)
        # Unchanged squares too: the painter drew ahead of the server, and may have drawn wrong.
        self.changes.append(Painted(list(edit.floor | markers), list(edit.wall - markers), start, granaries))
        return back

    def _claim(self, seat: int, change: Edit) -> None:
        """What one player changes, the others' undo and redo leave alone from then on."""
        squares = change.floor | change.wall
        for stack in self.sheet.stacks(apart_from=seat):
            for edit in stack:
                edit.floor -= edit.floor & squares
                edit.wall -= edit.wall & squares
                if change.start is not None:
                    edit.start = None
                if change.granaries is not None:
                    edit.granaries = None

    def _forget_oldest(self) -> None:
        stacks = [stack for sheet in self._sheets for stack in sheet.stacks()]
        remembered = sum(len(edit.floor) + len(edit.wall) for stack in stacks for edit in stack)
        for stack in stacks:
            while stack and remembered > MAX_REMEMBERED_SQUARES:
                oldest = stack.popleft()
                remembered -= len(oldest.floor) + len(oldest.wall)

    def _turn_sheet(self) -> None:
        self.edition += 1
        self.depths = None
        self.changes.clear()
