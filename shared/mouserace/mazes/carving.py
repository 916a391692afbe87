"""The generators as demonstrations. The real ones run, on a lattice that logs what they write."""

from collections.abc import Iterable
from typing import Any, NamedTuple, Self

from mouserace.mazes.algorithms import BORDERING
from mouserace.mazes.demonstration import Demonstration, Shade
from mouserace.mazes.generate import generate
from mouserace.mazes.lattice import Chamber, Chance, Lattice
from mouserace.mazes.maze import FLOOR, WALL, Maze
from mouserace.mazes.recipe import Algorithm, Recipe


class _Write(NamedTuple):
    is_note: bool
    spot: int
    value: int


class _Split(NamedTuple):
    one: Chamber
    other: Chamber


_Log = list[_Write | _Split]


def show_carving(recipe: Recipe) -> Demonstration:
    """Of the very maze that the recipe gives, which is one of several candidates."""
    candidates: dict[Maze, _LoggingLattice] = {}

    class Candidate(_LoggingLattice):
        def finish(self, chance: Chance) -> Maze:
            candidates[maze := super().finish(chance)] = self
            return maze

    maze = generate(recipe, Candidate)
    return _LogReader(candidates[maze], maze, recipe.algorithm).read()


class _LoggedBytes(bytearray):
    def __init__(self, blank: bytes | bytearray, log: _Log, *, is_note: bool) -> None:
        super().__init__(blank)
        self._log, self._is_note = log, is_note

    def __setitem__(self, spot: Any, value: Any) -> None:
        super().__setitem__(spot, value)
        if isinstance(spot, int):  # a whole line is opened only where it is shown open from the start
            self._log.append(_Write(self._is_note, spot, value))


class _LoggedChambers(list[Chamber]):
    log: _Log

    def __iadd__(self, halves: Iterable[Chamber]) -> Self:  # type: ignore[override, misc]
        self.log.append(split := _Split(*halves))
        return super().__iadd__(split)


class _LoggingLattice(Lattice):
    def __init__(self, rows: int, cols: int, start: int) -> None:
        super().__init__(rows, cols, start)
        self.log: _Log = []
        self.floor = _LoggedBytes(self.floor, self.log, is_note=False)

    def notes(self, blank: bytes | bytearray) -> bytearray:
        return _LoggedBytes(blank, self.log, is_note=True)

    def chambers(self) -> list[Chamber]:
        stack = _LoggedChambers(super().chambers())
        stack.log = self.log
        return stack


class _LogReader:
    """Turns a log into steps. A cell is shown as wall until a passage reaches it."""

    def __init__(self, lattice: _LoggingLattice, maze: Maze, algorithm: Algorithm) -> None:
        self._lattice, self._algorithm = lattice, algorithm
        self._links = set(lattice.links())
        self._trail = [lattice.start] if algorithm == "depth-first" else []
        self._lit: list[int] = []
        whole = lattice.cell_rows, lattice.cell_cols
        opened = set(
            lattice.frame.squares(self._spots_in(whole) if algorithm == "division" else [lattice.start])
        )
        self._shown = Demonstration(maze, bytes(square in opened for square in range(maze.area)))

    def read(self) -> Demonstration:
        log, tree = self._lattice.log, sum(1 for _ in self._lattice.cells()) - 1
        for entry, following in zip(log, [*log[1:], None], strict=True):
            if isinstance(entry, _Split):
                continue
            if isinstance(following, _Split):
                self._divide(following, door=entry.spot)
            elif entry.is_note:
                self._follow_note(entry)
            elif entry.spot in self._links and self._algorithm != "division" and tree:
                tree -= 1
                self._join(entry.spot)
            else:
                self._touch_up(entry)
        self._clear_up()
        return self._shown

    def _join(self, link: int) -> None:
        lattice = self._lattice
        step = 1 if link // lattice.stride in lattice.cell_rows else lattice.stride
        cells = link - step, link + step
        if self._algorithm != "depth-first":
            self._trail = []
            self._add(dict.fromkeys((link, *cells), "floor"), link, counts=True)
            return
        while self._trail[-1] not in cells:
            self._back_up()
        onward = sum(cells) - self._trail[-1]
        self._trail += link, onward
        self._add(dict.fromkeys(self._trail[-3:], "active"), onward, counts=True)

    def _back_up(self) -> None:
        left = self._trail.pop(), self._trail.pop()
        self._add(dict.fromkeys(left, "floor"), self._trail[-1])

    def _follow_note(self, note: _Write) -> None:
        if self._algorithm == "wilson":
            self._walk(note.spot, self._lattice.frame.steps[note.value])
        elif note.value == BORDERING:
            self._add({note.spot: "waiting"})

    def _walk(self, cell: int, step: int) -> None:
        """Wilson's random walk. Coming back onto itself rubs out the loop."""
        trail, link, onward = self._trail or [cell], cell + step, cell + 2 * step
        if onward in trail:
            kept = trail.index(onward) + 1
            self._trail = trail[:kept]
            self._add(dict.fromkeys(trail[kept:], "wall"), onward)
        else:
            self._trail = [*trail, link, onward]
            self._add(dict.fromkeys((cell, link, onward), "active"), onward)

    def _divide(self, split: _Split, door: int) -> None:
        (rows, cols), (other_rows, other_cols) = split
        chamber = self._spots_in((range(rows[0], other_rows[-1] + 1), range(cols[0], other_cols[-1] + 1)))
        wall = set(chamber).difference(self._spots_in(split.one), self._spots_in(split.other), [door])
        changes: dict[int, Shade] = dict.fromkeys(self._lit, "floor")
        changes.update(dict.fromkeys(chamber, "active"))
        changes.update(dict.fromkeys(wall, "wall"))
        self._lit = [spot for spot in chamber if spot not in wall]
        self._add(changes, door, counts=True)

    def _touch_up(self, write: _Write) -> None:
        """Loops, stubs along the edges, and the way into the granary."""
        self._clear_up()
        shade: dict[int, Shade] = {WALL: "wall", FLOOR: "floor"}
        self._add({write.spot: shade[write.value]}, write.spot)

    def _clear_up(self) -> None:
        while len(self._trail) > 1:
            self._back_up()
        if lit := self._trail + self._lit:
            self._trail, self._lit = [], []
            self._add(dict.fromkeys(lit, "floor"))

    def _spots_in(self, chamber: Chamber) -> list[int]:
        rows, cols = (range(side[0], side[-1] + 1) for side in chamber)
        return [row * self._lattice.stride + col for row in rows for col in cols]

    def _add(self, changes: dict[int, Shade], head: int | None = None, *, counts: bool = False) -> None:
        squares = self._lattice.frame.squares
        by_square = dict(zip(squares(list(changes)), changes.values(), strict=True))
        self._shown.add(by_square, None if head is None else squares([head])[0], counts=counts)
