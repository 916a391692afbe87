"""The pieces of a board, as a byte for each square that the ground's shader draws."""

from collections.abc import Iterable, Mapping

from PIL import Image

from mouserace.mazes.maze import Maze
from mouserace.mazes.pieces import CHEESE_SPOT, GATES, KEYS, NO_PIECE, PIECES
from mouserace_client.window.art import pieces
from mouserace_client.window.board.figures import Figure
from mouserace_client.window.board.grid import Grid

TILES = {
    look: number
    for number, look in enumerate([*((sign, False) for sign in PIECES), *((s, True) for s in KEYS + GATES)])
}
"""By a sign, and whether it is unlocked. Tile 0 is bare."""
MOST_KEYS = 12
"""Up to this many are drawn over the ground, and larger than their squares."""


def piece_tiles(side: int) -> Image.Image:
    tiles = Image.new("RGBA", (side * len(TILES), side))
    for (sign, is_unlocked), number in TILES.items():
        if sign != NO_PIECE:
            tiles.paste((pieces.unlocked if is_unlocked else pieces.piece)(side, sign), (number * side, 0))
    return tiles


class Pieces:
    def __init__(self, maze: Maze) -> None:
        self._maze = maze
        self.signs: Mapping[int, str] = {}
        """By square. In fog, those that any player here knows."""
        self.grid: Grid | None = None
        """None until there is a piece, so that other mazes pay nothing."""
        self.locks = 0
        """A bit for each key that lies here or that a gate wants."""
        self.loose_keys: list[int] = []
        """The squares of the keys that are left out of the grid, to be drawn over it."""
        self._held: int | None = None
        self._ajar: set[int] = set()
        self.show(maze.placed())

    def show(self, signs: Mapping[int, str]) -> None:
        if signs != self.signs:
            self.signs = signs
            self._lay()

    def add(self, signs: Mapping[int, str]) -> None:
        if signs:
            self.show({**self.signs, **signs})

    def follow(self, mice: Iterable[Figure] | None) -> None:
        """A key is taken, and its gates open, once all our own mice have it. None is between rounds.

        Any other gate opens for as long as a mouse with its key is near.
        """
        if self.grid is None:
            return
        figures, maze = list(mice or ()), self._maze
        own = [figure.keys for figure in figures if figure.is_own] or [0]
        held = None if mice is None else sum(bit for bit in (1, 2, 4) if all(keys & bit for keys in own))
        if held != self._held:
            self._held = held
            self._lay()
        ajar = {
            square
            for figure in figures
            if (more := figure.keys & ~(held or 0))
            for square in maze.around(figure.square_in(maze), 3 if figure.is_own else 1)
            if PIECES[self.signs.get(square, NO_PIECE)].needs & more
        }
        changed, self._ajar = ajar ^ self._ajar, ajar
        for square in changed:
            self.grid[square] = self._tile(square)

    def is_unlocked(self, square: int) -> bool:
        piece = PIECES[self.signs.get(square, NO_PIECE)]
        return bool((piece.gives | piece.needs) & (self._held or 0) or (piece.needs and square in self._ajar))

    def _tile(self, square: int) -> int:
        sign = self.signs.get(square, NO_PIECE)
        if sign == CHEESE_SPOT and self._held is not None:  # in a round, it would be taken for cheese
            return 0
        return TILES[sign, sign in KEYS + GATES and self.is_unlocked(square)]

    def _lay(self) -> None:
        present = [PIECES[sign] for sign in set(self.signs.values())]
        self.locks = sum({piece.gives | piece.needs for piece in present})
        keys = [at for at, sign in self.signs.items() if sign in KEYS and not self.is_unlocked(at)]
        self.loose_keys = keys if len(keys) <= MOST_KEYS else []
        tiles = bytearray(self._maze.area)
        for square in self.signs.keys() - self.loose_keys:
            tiles[square] = self._tile(square)
        self.grid = self.grid or Grid(self._maze.rows, self._maze.cols)
        self.grid.set_all(bytes(tiles))
