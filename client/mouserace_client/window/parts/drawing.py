"""What the editor and Patchwork both show: tools, cursors and the server's verdict."""

from mouserace.mazes.pieces import PIECES
from mouserace.protocol.events import Phrase, SeatState
from mouserace_client import wording
from mouserace_client.window.art.looks import look_of
from mouserace_client.window.art.tools import tool_picture
from mouserace_client.window.board.camera import Camera
from mouserace_client.window.parts.tools import ARROW, Position, Tools
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.controls import Control
from mouserace_client.window.ui.rect import Rect
from mouserace_client.window.ui.widgets import Style, Ui

FRAME_S = 0.025
"""Between frames, while a stroke waits to be sent or a direction is held."""


def tool_name(tool: str) -> str:
    return wording.tools()[PIECES[tool].kind if tool in PIECES else tool]


def picture_of(tool: str, tools: Tools) -> str:
    return tools.arrow if tool == ARROW else tool


def describe_tool(
    ui: Ui, control: Control, picture: str, style: Style = "plain", *, left: int | None = None
) -> None:
    """A picture with the control's label under it. `left` is how many are in the hand."""
    face = ui.face(control, style)
    if style == "primary":
        ui.box(face, theme.INK, outline=2)
    inside, is_large = face.inset(2, 3), face.height > 76
    colour = theme.WHITE if style == "go" else theme.INK if control.action else theme.SOFT_INK
    size = theme.SMALL if is_large else theme.TINY
    ui.text(
        inside.cut_bottom(size + 5, 0), control.label, size, colour, bold=style != "plain", align="center"
    )
    opacity = 1 if control.action and left != 0 else 0.3
    ui.picture((tool_picture, picture), *inside.centre, min(inside.width, inside.height) - 4, opacity=opacity)
    if left is not None:
        badge = Rect(face.right - 19, face.y - 4, 22, 22)
        ui.box(badge, theme.POND if left else theme.SOFT_INK, 11)
        ui.text(badge, str(left), theme.SMALL, theme.WHITE, bold=True, align="center")


def describe_verdict(ui: Ui, rect: Rect, verdict: Phrase | None) -> None:
    ui.box(rect, theme.INK if verdict is None else theme.HEDGE if verdict.code == "route" else theme.BARN, 14)
    words, inside = wording.said(verdict) or "…", rect.inset(theme.UNIT, 0)
    size = theme.LARGE if ui.width_of(words, theme.LARGE, bold=True) <= inside.width else theme.BODY
    ui.text(inside, words, size, theme.WHITE, bold=True, align="center")


def mark_trouble(ui: Ui, camera: Camera, position: Position) -> None:
    (x, y), radius = camera.point(*position), max(14, camera.size * 0.75)
    ui.disc(x, y, radius + 2, theme.WHITE, outline=8)
    ui.disc(x, y, radius, theme.BARN, outline=4)
    badge = Rect(x + radius * 0.75, y - radius * 0.75, 0, 0).inset(-11)
    ui.box(badge, theme.BARN, 11)
    ui.text(badge, "!", theme.BODY, theme.WHITE, bold=True, align="center")


def draw_cursor(ui: Ui, camera: Camera, seat: SeatState, position: Position, tool: str | None = None) -> None:
    """Our own carries its tool, and anybody else's a name."""
    size, (x, y) = max(8, camera.size) + 4, camera.point(*position)
    outline = Rect(x - size / 2, y - size / 2, size, size)
    ui.box(outline.inset(-1.5), theme.INK, 6, outline=5)
    ui.box(outline, look_of(seat).fur, 5, outline=2.5)
    if tool:
        ui.disc(outline.right + 5, outline.y - 5, 14, theme.WHITE)
        ui.picture((tool_picture, tool), outline.right + 5, outline.y - 5, 22)
    else:
        width, area = min(130, ui.width_of(seat.name, theme.TINY) + 14), camera.area
        label = Rect(min(x + size / 2, area.right - width), min(y + size / 2, area.bottom - 20), width, 20)
        ui.box(label, look_of(seat).fur, 8)
        ui.text(label.inset(6, 0), seat.name, theme.TINY, align="center")
