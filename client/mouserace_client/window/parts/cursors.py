"""The editors' cursors on the maze."""

from mouserace.protocol.events import SeatState
from mouserace_client.window.art.looks import look_of
from mouserace_client.window.board.camera import Camera
from mouserace_client.window.board.strokes import Position
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.rect import Rect
from mouserace_client.window.ui.widgets import Ui


def draw_cursor(ui: Ui, camera: Camera, seat: SeatState, position: Position, *, is_named: bool) -> None:
    size, (x, y) = max(8, camera.size) + 4, camera.point(*position)
    outline = Rect(x - size / 2, y - size / 2, size, size)
    ui.box(outline.inset(-1.5), theme.INK, 6, outline=5)
    ui.box(outline, look_of(seat).fur, 5, outline=2.5)
    if is_named:
        width, area = min(130, ui.width_of(seat.name, theme.TINY) + 14), camera.area
        label = Rect(min(x + size / 2, area.right - width), min(y + size / 2, area.bottom - 20), width, 20)
        ui.box(label, look_of(seat).fur, 8)
        ui.text(label.inset(6, 0), seat.name, theme.TINY, align="center")
