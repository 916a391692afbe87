"""The grid of cells that every algorithm carves, and the post-processing that they all share.

*Cells* are the squares an even number of rows and columns from the start, and are always floor.
A *link* is the square between two cells. An algorithm opens links until the cells form a tree.
"""

from collections.abc import Callable, Iterator

from mouserace.mazes.frame import Frame
from mouserace.mazes.maze import FLOOR, WALL, Maze

Chance = Callable[[], float]
"""`Random.random`, the only method whose sequence Python keeps the same from version to version."""

Chamber = tuple[range, range]
"""Its rows and its columns of cells."""

STUB_SHARE = 0.5


class Lattice:
    def __init__(self, rows: int, cols: int, start: int) -> None:
        self.frame = Frame(rows, cols)
        self.stride = self.frame.stride
        self.start = self.frame.spot(start)
        start_row, start_col = divmod(start, cols)
        self.cell_rows = range(start_row % 2, rows, 2)
        self.cell_cols = range(start_col % 2, cols, 2)
        self.floor = bytearray(self.frame.size)
        for row in self.cell_rows:
            self.open_line(self._cells_in(row))

    def cells(self) -> Iterator[int]:
        for row in self.cell_rows:
            yield from self._cells_in(row)

    def links(self) -> Iterator[int]:
        for row in self.cell_rows:
            cells = self._cells_in(row)
            yield from range(cells[0] + 1, cells[-1], 2)
            if row != self.cell_rows[-1]:
                yield from self._cells_in(row + 1)

    def notes(self, blank: bytes | bytearray) -> bytearray:
        """A byte for each spot, for an algorithm's own use. `carving` overrides this to log the writes."""
        return bytearray(blank)

    def chambers(self) -> list[Chamber]:
        """A stack that holds the whole lattice as one chamber. `carving` overrides this to log splits."""
        return [(self.cell_rows, self.cell_cols)]

    def open_line(self, spots: range) -> None:
        self.floor[spots.start : spots.stop : spots.step] = bytes([FLOOR]) * len(spots)

    def open_loops(self, percent: int, chance: Chance) -> None:
        """Open that share of the closed links, rounded up so that asking for loops always gives one."""
        closed = [link for link in self.links() if self.floor[link] == WALL]
        wanted = -(-len(closed) * percent // 100)
        for passed, link in enumerate(closed):
            if chance() * (len(closed) - passed) < wanted:
                self.floor[link] = FLOOR
                wanted -= 1

    def finish(self, chance: Chance) -> Maze:
        rows, cols = self.frame.rows, self.frame.cols
        self._open_stubs(chance)
        self._join_granary(chance)
        squares = b"".join([self.floor[row] for row in self.frame.row_slices()])
        [start] = self.frame.squares([self.start])
        return Maze.from_squares(rows, cols, squares, start, [rows * cols - 1])

    def _cells_in(self, row: int) -> range:
        left = row * self.stride
        return range(left + self.cell_cols.start, left + self.cell_cols.stop, 2)

    def _open_stubs(self, chance: Chance) -> None:
        """An edge that the cells miss would be solid wall, so give it dead ends one square long."""
        edges = [list(self._cells_in(row)) for row in (0, self.frame.rows - 1) if row not in self.cell_rows]
        for col in (0, self.frame.cols - 1):
            if col not in self.cell_cols:
                edges.append([row * self.stride + col for row in self.cell_rows])
        for stubs in edges:
            self.floor[stubs[int(chance() * len(stubs))]] = FLOOR
            for stub in stubs:
                if chance() < STUB_SHARE:
                    self.floor[stub] = FLOOR

    def _join_granary(self, chance: Chance) -> None:
        row, col = self.frame.rows - 1, self.frame.cols - 1
        granary = row * self.stride + col
        self.floor[granary] = FLOOR
        if row not in self.cell_rows and col not in self.cell_cols:
            # The nearest cell is diagonal to it. Opening both squares between them would make a loop.
            sides = (FLOOR, WALL) if chance() < 0.5 else (WALL, FLOOR)
            self.floor[granary - 1], self.floor[granary - self.stride] = sides
