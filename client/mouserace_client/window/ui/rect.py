"""Layout by cutting strips off a rectangle. The origin is at the top left."""

from dataclasses import dataclass

from mouserace_client.window.ui.theme import UNIT


@dataclass(slots=True)
class Rect:
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def centre(self) -> tuple[float, float]:
        return self.x + self.width / 2, self.y + self.height / 2

    def contains(self, x: float, y: float) -> bool:
        return self.x <= x < self.right and self.y <= y < self.bottom

    def overlaps(self, other: Rect) -> bool:
        return (
            self.x < other.right and other.x < self.right and self.y < other.bottom and other.y < self.bottom
        )

    def inset(self, across: float = 0, down: float | None = None) -> Rect:
        down = across if down is None else down
        return Rect(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)

    def moved(self, across: float, down: float) -> Rect:
        return Rect(self.x + across, self.y + down, self.width, self.height)

    def centred(self, width: float, height: float) -> Rect:
        return self.inset((self.width - width) / 2, (self.height - height) / 2)

    def cut_top(self, height: float, gap: float = UNIT) -> Rect:
        strip = Rect(self.x, self.y, self.width, height)
        self.y += height + gap
        self.height -= height + gap
        return strip

    def cut_bottom(self, height: float, gap: float = UNIT) -> Rect:
        strip = Rect(self.x, self.bottom - height, self.width, height)
        self.height -= height + gap
        return strip

    def cut_left(self, width: float, gap: float = UNIT) -> Rect:
        strip = Rect(self.x, self.y, width, self.height)
        self.x += width + gap
        self.width -= width + gap
        return strip

    def cut_right(self, width: float, gap: float = UNIT) -> Rect:
        strip = Rect(self.right - width, self.y, width, self.height)
        self.width -= width + gap
        return strip

    def columns(self, count: int, gap: float = UNIT) -> list[Rect]:
        width = (self.width - gap * (count - 1)) / count
        return [Rect(self.x + (width + gap) * number, self.y, width, self.height) for number in range(count)]
