"""Which part of a maze is on screen, and how large."""

from mouserace_client.window.ui.rect import Rect

FRAME = 0.7
"""The hedge around the maze, in squares."""
LEGIBLE_PIXELS = 11
FOLLOWING_UNITS = 24
LARGEST_PIXELS = 160
TILED_PIXELS = 4
"""From this size up a square is a whole number of pixels, and hedges are drawn as hedges."""
ZOOM_STEP = 1.25


class Camera:
    def __init__(self, rows: int, cols: int) -> None:
        self._rows, self._cols = rows, cols
        self._row, self._col = rows / 2, cols / 2
        self._chosen: float | None = None
        """The size of a square that the player has zoomed to, in layout units."""
        self._scale = 1.0
        self._fitting = 1.0
        self.area = Rect(0, 0, 1, 1)
        self.pixels = 1.0
        """The size of a square."""
        self.origin = (0, 0)
        """The pixel at the top left of the first square."""

    @property
    def size(self) -> float:
        return self.pixels / self._scale

    @property
    def shows_all(self) -> bool:
        return self.pixels <= self._fitting

    def aim(self, area: Rect, scale: float, follow: list[tuple[float, float]] | None = None) -> None:
        """With mice to follow, stay close enough to play, yet far enough to hold them all."""
        self.area, self._scale = area, scale
        self._fitting = self._pixels_to_hold(self._rows + 2 * FRAME, self._cols + 2 * FRAME)
        wanted = self._fitting if self._chosen is None else self._chosen * scale
        if follow:
            rows, cols = zip(*follow, strict=True)
            self._row, self._col = (min(rows) + max(rows) + 1) / 2, (min(cols) + max(cols) + 1) / 2
            if self._chosen is None and self._fitting < LEGIBLE_PIXELS * max(1, scale / 1.5):
                wanted = FOLLOWING_UNITS * scale
            if len(follow) > 1:
                wanted = min(
                    wanted, self._pixels_to_hold(max(rows) - min(rows) + 8, max(cols) - min(cols) + 8)
                )
        self.pixels = _whole(min(LARGEST_PIXELS, max(self._fitting, wanted)))
        self._row = self._within(self._row, self._rows, area.height)
        self._col = self._within(self._col, self._cols, area.width)
        x, y = area.centre
        self.origin = round(x * scale - self._col * self.pixels), round(y * scale - self._row * self.pixels)

    def close_in(self, area: Rect, scale: float, top: int, left: int, side: int) -> None:
        """In place of `aim`: just the block of squares that has this corner."""
        self._scale, self.pixels = scale, _whole(min(area.width, area.height) * scale / side)
        x, y = (round(middle * scale - side * self.pixels / 2) for middle in area.centre)
        self.area = Rect(x / scale, y / scale, side * self.size, side * self.size)
        self.origin = round(x - left * self.pixels), round(y - top * self.pixels)

    def zoom(self, notches: float, around: tuple[float, float] | None = None) -> None:
        x, y = around or self.area.centre
        row, col = self.position_at(x, y)
        size = self.size * ZOOM_STEP**notches + (notches > 0 and self.pixels >= TILED_PIXELS) / self._scale
        self._chosen = max(self._fitting, min(LARGEST_PIXELS, size * self._scale)) / self._scale
        self.aim(self.area, self._scale)
        new_x, new_y = self.point(row - 0.5, col - 0.5)
        self.pan(x - new_x, y - new_y)

    def reset_zoom(self) -> None:
        self._chosen = None

    def pan(self, across: float, down: float) -> None:
        self._row -= down / self.size
        self._col -= across / self.size
        self.aim(self.area, self._scale)

    def point(self, row: float, col: float) -> tuple[float, float]:
        """The centre of a square, in layout units."""
        x, y = self.origin
        return (x + (col + 0.5) * self.pixels) / self._scale, (y + (row + 0.5) * self.pixels) / self._scale

    def position_at(self, x: float, y: float) -> tuple[float, float]:
        return (y * self._scale - self.origin[1]) / self.pixels, (
            x * self._scale - self.origin[0]
        ) / self.pixels

    def square_at(self, x: float, y: float) -> tuple[int, int]:
        """Its row and column, which may lie outside the maze."""
        row, col = self.position_at(x, y)
        return int(row // 1), int(col // 1)

    def bring_into_view(self, row: int, col: int) -> None:
        x, y = self.point(row, col)
        if not self.area.inset(self.size).contains(x, y):
            self.pan(self.area.centre[0] - x, self.area.centre[1] - y)

    def extent(self) -> Rect:
        """The part of the area that the maze and its frame cover."""
        left, top = self.point(-0.5 - FRAME, -0.5 - FRAME)
        right, bottom = self.point(self._rows - 0.5 + FRAME, self._cols - 0.5 + FRAME)
        left, top = max(left, self.area.x), max(top, self.area.y)
        return Rect(left, top, min(right, self.area.right) - left, min(bottom, self.area.bottom) - top)

    def _pixels_to_hold(self, rows: float, cols: float) -> float:
        return _whole(min(self.area.height / rows, self.area.width / cols) * self._scale)

    def _within(self, centre: float, squares: int, units: float) -> float:
        reach = units / self.size / 2 - FRAME
        return squares / 2 if 2 * reach >= squares else max(reach, min(squares - reach, centre))


def _whole(pixels: float) -> float:
    return int(pixels) if pixels >= TILED_PIXELS else pixels
