"""A player in a list: their face, their name, and what everyone should know about them."""

from mouserace.protocol.events import SeatState
from mouserace.rules.racers import Entrant
from mouserace_client.language import _
from mouserace_client.play.mirror import SLOW_PING_MS
from mouserace_client.session.session import Session
from mouserace_client.window.art import hats, marks
from mouserace_client.window.art.looks import Look
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.rect import Rect
from mouserace_client.window.ui.widgets import Ui

ROOMY = 34


def draw_face(ui: Ui, look: Look, x: float, y: float, size: float, *, zoom: float = 1) -> None:
    """With its hat and its mark, on its team's colour."""
    if look.team:
        ui.disc(x, y + size * 0.04, size * 0.56 * zoom, theme.TEAMS[look.team])
    ui.picture((look.body.face, look.fur), x, y, size, zoom=zoom)
    if look.hat:
        ui.picture((hats.hat, look.hat), x, y - size * 0.33 * zoom, size * 0.56, zoom=zoom)
    if look.number:
        mark = marks.mark, look.number, look.fur
        ui.picture(mark, x + size * 0.42 * zoom, y + size * 0.28 * zoom, max(13, size * 0.3), zoom=zoom)


def cut_face(ui: Ui, row: Rect, look: Look) -> None:
    """From the left of `row`."""
    size = round(min(56, row.height * 0.8))
    x, y = row.cut_left(size * 1.2, 6).centre
    draw_face(ui, look, x - size * 0.08, y + size * 0.03, size)


def help_notes(player: SeatState | Entrant) -> list[str]:
    notes = [_("help +{steps}").format(steps=player.handicap)] * (player.handicap > 0)
    return notes + [_("aid")] * player.aid + [_("bot")] * player.bot


def link_notes(session: Session, seat: int) -> list[str]:
    """Nothing while the link is good."""
    if seat in session.state.seats and session.state.seats[seat].away:
        return [_("away")]
    ping = 0 if session.player.is_down else session.mirror.pings.get(seat, 0)
    return [_("slow link: {ping} ms").format(ping=ping)] if ping >= SLOW_PING_MS else []


def draw_name(
    ui: Ui, row: Rect, name: str, notes: list[str], *, is_own: bool, size: int = theme.SMALL
) -> None:
    """Notes that do not fit are left out, last first."""
    notes = notes[:] if row.height > ROOMY else []
    while notes[1:] and ui.width_of(" · ".join(notes), theme.TINY) > row.width * 1.1:
        notes.pop()
    if notes:
        row = row.centred(row.width, min(row.height, size + 28))
        colour = theme.BARN if _("away") in notes else theme.SOFT_INK
        ui.text(row.cut_bottom(20, -3), " · ".join(notes), theme.TINY, colour)
    ui.text(row, name, size, bold=is_own)
