"""A byte for each square, mirrored in a texture."""

from collections.abc import Iterable

from pyglet.image import Texture

from mouserace.mazes.maze import unpacked
from mouserace_client.window.ui.textures import new_texture, upload


class Grid:
    def __init__(self, rows: int, cols: int, *, smooth: bool = False) -> None:
        self._rows, self._cols = rows, cols
        self._is_smooth = smooth
        self._texture: Texture | None = None
        self._values = bytearray(rows * cols)
        self._stale_rows = set(range(rows))

    def __getitem__(self, square: int) -> int:
        return self._values[square]

    def __setitem__(self, square: int, value: int) -> None:
        self._values[square] = value
        self._stale_rows.add(square // self._cols)

    def set_each(self, squares: Iterable[int], value: int) -> None:
        for square in squares:
            self[square] = value

    def set_all(self, values: bytes) -> None:
        self._values[:] = values
        self._stale_rows = {0, self._rows - 1}

    def add_bits(self, bits: bytes, value: int) -> None:
        """Gives `value` to each square whose bit is 1. Every square must have either that or 0."""
        size = len(self._values)
        added = int.from_bytes(unpacked(bits, size)) * value
        self.set_all((int.from_bytes(self._values) | added).to_bytes(size))

    def texture(self) -> Texture:
        if self._texture is None:
            self._texture = new_texture(self._cols, self._rows, grey=True, smooth=self._is_smooth)
        if self._stale_rows:
            first, last = min(self._stale_rows), max(self._stale_rows) + 1
            rows = bytes(memoryview(self._values)[first * self._cols : last * self._cols])
            upload(self._texture, 0, first, self._cols, last - first, rows, grey=True)
            self._stale_rows.clear()
        return self._texture
