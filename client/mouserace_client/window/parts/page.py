"""The harvest field behind the menus."""

from mouserace_client.window.art import farm
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.controls import Action
from mouserace_client.window.ui.rect import Rect
from mouserace_client.window.ui.widgets import Ui


def draw_field(ui: Ui) -> None:
    whole = ui.whole
    ui.disc(whole.right - 40, 10, 150, theme.faded(theme.WHEAT, 0.22))
    ui.disc(whole.right - 40, 10, 96, theme.faded(theme.WHEAT, 0.25))
    ui.disc(whole.width * 0.2, whole.bottom + 1420, 1600, theme.SAND)
    ui.disc(whole.width * 0.85, whole.bottom + 1690, 1800, theme.mixed(theme.SAND, theme.WHEAT, 0.4))
    for number, x in enumerate(range(-10, int(whole.width) + 40, 34)):
        ui.picture((farm.wheat,), x, whole.bottom - 14 + 7 * (number * 7 % 3), 64, opacity=0.75)


def draw_page(
    ui: Ui, title: str, back_label: str, back: Action, *, width: float = 1240, kept: float = 520
) -> tuple[Rect, Rect]:
    """The field, a way back and a title. Returns the header, with `kept` of it free, and the body."""
    draw_field(ui)
    body = ui.whole.centred(min(width, ui.whole.width - 4 * theme.UNIT), ui.whole.height - 4 * theme.UNIT)
    header = body.cut_top(theme.CONTROL + 4, 1.5 * theme.UNIT)
    ui.button(header.cut_left(124, 2 * theme.UNIT), back_label, back, "Esc")
    room = min(ui.width_of(title, theme.HEADING, bold=True) + 2, header.width - kept)
    ui.text(header.cut_left(room), title, theme.HEADING, bold=True)
    return header, body
