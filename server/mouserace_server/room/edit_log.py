"""One log of edits, which gives each player's own undo and the owner's way back through everybody's."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator
from dataclasses import dataclass, field
from itertools import accumulate, count, pairwise
from typing import NamedTuple

from mouserace.mazes.maze import Contents, Maze
from mouserace.mazes.recipe import Recipe
from mouserace.mazes.strokes import within_limits
from mouserace.rules.clock import MILLISECOND
from mouserace.rules.refusals import Reason, Refusal
from mouserace_server.room.shelf import Label

MAX_SQUARES = 80_000
"""In everybody's inverses together."""
EDIT_OVERHEAD = 20
"""Each edit counts as this many squares more, which bounds the length of the log."""
MOST_VERSIONS, FEWEST_VERSIONS = 256, 12
VERSIONS_AREA = 2**21
"""Large mazes keep as many versions as fit in this many squares, down to the fewest."""
STROKE_GAP = 500 * MILLISECOND
"""A stroke that rests for longer, while someone else draws, begins a new version."""


@dataclass(frozen=True, eq=False)
class MazeSource:
    """Where a maze came from. Everything drawn from it has the same source."""

    recipe: Recipe | None = None
    hinted: set[int] = field(default_factory=set)
    """The seats that were shown the route, of this maze or of anything drawn from it."""
    plots: dict[int, int] = field(default_factory=dict)
    """For a quilt, the plot that each seat built in."""
    label: Label = field(default_factory=Label)


class Version(NamedTuple):
    maze: Maze
    source: MazeSource
    original: Maze
    """The maze before anybody drew on it."""

    def with_contents(self, squares: Contents) -> Version:
        return Version(self.maze.with_contents(squares), self.source, self.original)


@dataclass(slots=True, eq=False)
class Edit:
    """Sets some squares, or replaces the whole maze. An undo is an edit too, and redo takes that back."""

    number: int
    author: int | None
    source: MazeSource
    result: Version | None
    """The maze as the edit left it, for the owner to go back to. Old results are thinned out."""
    is_undo: bool = False
    stroke: int | None = None
    squares: Contents = field(default_factory=dict)
    inverse: Contents = field(default_factory=dict)
    """What those squares held before. Empty once the edit cannot be taken back."""
    replaced: Version | None = None
    """The inverse of a replacement."""
    has_author_left: bool = False


class EditLog:
    def __init__(self) -> None:
        self.largest_area = 0
        self._edits: list[Edit] = []
        self._position = -1
        """Of the edit whose result is on show: the last, unless the owner has gone back."""
        self._numbers = count()
        self._changed_by = defaultdict[MazeSource, dict[int, tuple[int | None, int]]](dict)
        """For each square, who changed it last, and the number of their first edit since anybody else did."""
        self._latest: dict[int | None, Edit] = {}
        """Each author's latest edit that was not an undo or a redo."""
        self._painted_at: dict[int, int] = {}
        """When each stroke last grew, for the seats whose strokes may still change the last result."""
        self._square_count = self._version_count = 0

    @property
    def is_empty(self) -> bool:
        return not self._edits

    @property
    def current(self) -> Version:
        if self._edits and (version := self._edits[self._position].result):
            return version
        raise Refusal(Reason.NO_MAZE)

    def versions(self) -> Iterator[Version]:
        """All that could be brought back, oldest first."""
        return (version for edit in self._edits for version in (edit.replaced, edit.result) if version)

    def replace(self, author: int | None, version: Version) -> None:
        replaced = self.current if self._edits else None
        self._latest[author] = edit = self._append(author, version)
        edit.replaced = replaced
        self._painted_at.clear()
        self._trim()

    def draw(self, seat: int, squares: Contents, held: Contents, stroke: int | None, now: int) -> None:
        """`held` is what the squares hold now. More of the seat's latest stroke joins that stroke's edit."""
        before, edit, last = self.current, self._latest.get(seat), self._edits[-1]
        after = before.with_contents(squares)
        is_same_stroke = edit and stroke is not None and (stroke, before.source) == (edit.stroke, edit.source)
        if not (edit and edit.inverse and is_same_stroke):
            self._latest[seat] = edit = self._append(seat, after)
            edit.stroke = stroke
        elif seat in self._painted_at and (last.author == seat or now - self._painted_at[seat] < STROKE_GAP):
            last.result = after
        else:  # one undo for its author, but another step for the owner
            self._append(seat, after)
        self._painted_at[seat] = now
        self._record(edit, squares, held)
        self._trim()

    def take_back(self, seat: int, *, is_undo: bool) -> Contents:
        """Undoes the seat's latest edit, or redoes its latest undo. Returns the squares that this sets."""
        before = self.current
        for edit in self._edits_to_take_back(seat, is_undo=is_undo):
            if edit.replaced and edit.result:
                if before.maze != edit.result.maze:
                    raise Refusal(Reason.DRAWN_ON_SINCE if is_undo else Reason.NOTHING_TO_REDO)
                back = self._append(seat, edit.replaced)
                squares, edit.replaced, back.replaced = {}, None, before
            elif squares := within_limits(before.maze, self._take_inverse(edit)):
                back = self._append(seat, before.with_contents(squares))
                self._record(back, squares, before.maze.contents(squares))
            else:
                continue
            back.is_undo, back.stroke = is_undo, edit.stroke
            self._painted_at.clear()
            self._trim()
            return squares
        raise Refusal(Reason.NOTHING_TO_UNDO if is_undo else Reason.NOTHING_TO_REDO)

    def step(self, way: int) -> None:
        """Shows the version before (-1) or after (1), whoever made it."""
        for position in range(self._position + way, len(self._edits) if way > 0 else -1, way):
            if self._edits[position].result:
                self._position = position
                self._painted_at.clear()
                return
        raise Refusal(Reason.NOTHING_TO_UNDO if way < 0 else Reason.NOTHING_TO_REDO)

    def forget(self, seat: int) -> None:
        self._latest.pop(seat, None)
        self._painted_at.pop(seat, None)
        for edit in self._edits:
            if edit.author == seat:
                edit.squares, edit.inverse, edit.has_author_left = {}, {}, True

    def _append(self, author: int | None, result: Version) -> Edit:
        added = [(author, result)]
        if self._position < len(self._edits) - 1:  # keep what the owner went back over, and go on from a copy
            added.insert(0, (self._edits[self._position].author, self.current))
        self._edits += (Edit(next(self._numbers), who, version.source, version) for who, version in added)
        self._position = len(self._edits) - 1
        self._square_count += EDIT_OVERHEAD * len(added)
        self._version_count += len(added)
        self.largest_area = max(self.largest_area, result.maze.area)
        return self._edits[-1]

    def _record(self, edit: Edit, squares: Contents, held: Contents) -> None:
        changed_by, claim = self._changed_by[edit.source], (edit.author, edit.number)
        for square in squares:
            if square in changed_by and changed_by[square][0] == edit.author:
                edit.inverse.setdefault(square, held[square])
            else:
                edit.inverse[square], changed_by[square] = held[square], claim
        edit.squares |= squares
        self._square_count += len(squares)

    def _edits_to_take_back(self, seat: int, *, is_undo: bool) -> Iterator[Edit]:
        """Newest first. Anybody can take back a replacement whose author is not here."""
        source, latest = self.current.source, self._latest.get(seat)
        for edit in reversed(self._edits):
            if not is_undo and latest and edit.number < latest.number:
                return  # a new edit ends what could be redone
            is_allowed = edit.author in (seat, None) or edit.has_author_left
            if is_allowed and edit.source is source and edit.is_undo != is_undo:
                yield edit

    def _take_inverse(self, edit: Edit) -> Contents:
        """Leaves out squares that have changed since. Only a stroke can be taken back in part."""
        squares, inverse, edit.squares, edit.inverse = edit.squares, edit.inverse, {}, {}
        changed_by, untouched = self._changed_by[edit.source], Contents()
        for square, held in self.current.maze.contents(inverse).items():
            author, since = changed_by[square]
            if held == squares[square] and author == edit.author and since <= edit.number:
                untouched[square] = inverse[square]
        if edit.stroke is None:
            return untouched if untouched == inverse else {}
        return {square: old for square, old in untouched.items() if old != squares[square]}

    def _trim(self) -> None:
        """Goes down to three quarters of a limit, so that most edits need no trim."""
        most = max(FEWEST_VERSIONS, min(MOST_VERSIONS, VERSIONS_AREA // self.largest_area))
        if self._version_count > most:
            self._thin_out_results(most * 3 // 4)
        if self._square_count > MAX_SQUARES:
            self._drop_inverses(MAX_SQUARES * 3 // 4)

    def _thin_out_results(self, keep: int) -> None:
        """Replacements, and results at which an author stopped, go last."""
        edits = [edit for edit in self._edits if edit.result]
        midway = {
            edit
            for edit, following in pairwise(edits)
            if edit.author == following.author and edit.source is following.source and not edit.replaced
        }
        for edit in _beyond_fair_share(dict.fromkeys(edits, 1), keep, midway):
            edit.result = edit.replaced = None
        self._version_count = min(keep, len(edits))
        kept = (version for edit in edits for version in (edit.replaced, edit.result) if version)
        self.largest_area = max(version.maze.area for version in kept)

    def _drop_inverses(self, keep: int) -> None:
        sizes = {edit: EDIT_OVERHEAD + len(edit.inverse) for edit in self._edits if edit.inverse}
        for edit in _beyond_fair_share(sizes, keep):
            edit.squares, edit.inverse = {}, {}
            del sizes[edit]
        self._square_count = sum(sizes.values())
        self._edits = [edit for edit in self._edits if edit.inverse or edit.result]
        self._position = len(self._edits) - 1
        changed_by, self._changed_by = self._changed_by, defaultdict(dict)
        for edit in sizes:
            claims = map(changed_by[edit.source].__getitem__, edit.inverse)
            self._changed_by[edit.source].update(zip(edit.inverse, claims, strict=True))


def _beyond_fair_share(sizes: dict[Edit, int], budget: int, first_to_go: Container[Edit] = ()) -> list[Edit]:
    """The edits that do not fit. Whoever has most loses their oldest, so a flood costs only its author."""
    used, ranks = Counter[tuple[bool, int | None]](), dict[Edit, tuple[bool, int]]()
    for edit in reversed(sizes):
        goes_first = edit in first_to_go
        used[goes_first, edit.author] += sizes[edit]
        ranks[edit] = goes_first, used[goes_first, edit.author]
    ranked = sorted(ranks, key=ranks.__getitem__)
    totals = accumulate(sizes[edit] for edit in ranked)
    return [edit for edit, total in zip(ranked, totals, strict=True) if total > budget]
