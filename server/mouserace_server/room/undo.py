"""Each player's own undo and redo. What one player changes, the others' undo leaves alone from then on."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

MAX_EDITS = 200
"""For each player."""
MAX_SQUARES = 60_000
"""In everyone's edits together."""

_START, _GRANARIES = -1, -2
"""Who last moved a marker is kept as if the marker were a square."""

Stack = Literal["undo", "redo"]


@dataclass(slots=True)
class Edit:
    """A change to make. Making it gives the edit that takes it back."""

    floor: set[int] = field(default_factory=set)
    wall: set[int] = field(default_factory=set)
    start: int | None = None
    granaries: tuple[int, ...] | None = None
    stroke: int | None = None
    serial: int = 0

    def __bool__(self) -> bool:
        return bool(self.floor or self.wall or self.granaries) or self.start is not None

    @property
    def size(self) -> int:
        return len(self.floor) + len(self.wall)

    def squares(self) -> list[int]:
        """Those that it changes, and its markers."""
        markers = {_START: self.start, _GRANARIES: self.granaries}
        return [*self.floor, *self.wall, *(key for key, moved in markers.items() if moved is not None)]


class UndoStacks:
    """Clashes between players are settled when an edit is undone, so making one never walks the history."""

    def __init__(self) -> None:
        self._stacks = defaultdict[tuple[int, Stack], deque[Edit]](deque)
        self._sizes = Counter[tuple[int, Stack]]()
        self._size = self._serial = 0
        self._authors: dict[int, tuple[int, int]] = {}
        """For each square, who changed it last, and the serial since which nobody else has."""

    def push(self, seat: int, which: Stack, back: Edit) -> None:
        """`back` takes back a change just made. It joins the one before if both are of one stroke."""
        back.serial = self._serial = self._serial + 1
        for square in back.squares():
            if self._authors.get(square, (None,))[0] != seat:
                self._authors[square] = seat, back.serial
        key, stack = (seat, which), self._stacks[seat, which]
        if stack and back.stroke is not None and stack[-1].stroke == back.stroke:
            earlier, size = stack[-1], stack[-1].size
            earlier.floor |= back.floor - earlier.wall
            earlier.wall |= back.wall - earlier.floor
            earlier.serial = back.serial
            self._count(key, earlier.size - size)
        else:
            stack.append(back)
            self._count(key, back.size)
        self._trim(key)

    def pop(self, seat: int, which: Stack) -> Edit | None:
        """The latest edit, less whatever others have changed since. That may leave it empty."""
        if not (stack := self._stacks.get((seat, which))):
            return None
        edit = stack.pop()
        self._count((seat, which), -edit.size)

        def is_untouched(squares: Iterable[int]) -> bool:
            authors = (self._authors.get(square, (seat, 0)) for square in squares)
            return all(since <= edit.serial for _, since in authors)

        # A marker that went back to a square walled up since would open it again.
        keeps_start = edit.start is not None and is_untouched([_START, edit.start])
        keeps_granaries = edit.granaries and is_untouched([_GRANARIES, *edit.granaries])
        return Edit(
            {square for square in edit.floor if is_untouched([square])},
            {square for square in edit.wall if is_untouched([square])},
            edit.start if keeps_start else None,
            edit.granaries if keeps_granaries else None,
        )

    def clear(self, seat: int, which: Stack) -> None:
        self._stacks.pop((seat, which), None)
        self._size -= self._sizes.pop((seat, which), 0)

    def _count(self, key: tuple[int, Stack], squares: int) -> None:
        self._sizes[key] += squares
        self._size += squares

    def _trim(self, key: tuple[int, Stack]) -> None:
        if len(self._stacks[key]) > MAX_EDITS:
            self._count(key, -self._stacks[key].popleft().size)
        # From whoever has most, so that one player's flood does not cost the others their undo.
        while self._size > MAX_SQUARES:
            ((most, _),) = self._sizes.most_common(1)
            self._count(most, -self._stacks[most].popleft().size)
        if len(self._authors) > 2 * MAX_SQUARES:
            edits = (edit for stack in self._stacks.values() for edit in stack)
            self._authors = {square: self._authors[square] for edit in edits for square in edit.squares()}
