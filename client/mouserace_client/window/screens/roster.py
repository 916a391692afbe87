"""A player's line in a list."""

from mouserace.protocol.events import SeatState
from mouserace.rules.race import Entrant
from mouserace_client.language import _
from mouserace_client.window.art import mice
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.rect import Rect
from mouserace_client.window.ui.widgets import Ui

ROOMY = 34


def draw_mark(ui: Ui, row: Rect, number: int) -> None:
    """The mouse's face, and its number where there is room, cut from the left of `row`."""
    fur = theme.fur(number)
    if row.height > ROOMY:
        x, y = row.cut_left(36, 6).centre
        ui.picture((mice.mouse_face, fur), x - 2, y - 1, 32)
        ui.picture((mice.number_badge, fur, number), x + 12, y + 8, 17)
    else:
        ui.picture((mice.mouse_face, fur), *row.cut_left(24, 6).centre, 24)


def helps(player: SeatState | Entrant) -> list[str]:
    """What everyone should know about a player."""
    notes = [_("bot")] * player.bot + [_("aid")] * player.aid
    if player.head_start:
        notes.append(_("+{seconds} s").format(seconds=player.head_start))
    return notes
