"""Players' lines in lists."""

from mouserace.protocol.events import RacerState, SeatState
from mouserace.rules.racers import Entrant
from mouserace_client import wording
from mouserace_client.language import _
from mouserace_client.session.session import Session
from mouserace_client.window.art import mice
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.rect import Rect
from mouserace_client.window.ui.widgets import Ui

ROOMY = 34
ALL_IN_VIEW = 8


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
        notes.append(_("{seconds} s head start").format(seconds=player.head_start))
    return notes


def link_notes(session: Session, seat: int) -> list[str]:
    if seat in session.state.seats and session.state.seats[seat].away:
        return [_("away")]
    ping = (
        None if session.destination.is_private or session.player.is_down else session.mirror.pings.get(seat)
    )
    return [] if ping is None else [_("ping {ping} ms").format(ping=max(1, ping))]


def draw_name(ui: Ui, row: Rect, name: str, notes: list[str], *, is_own: bool) -> None:
    """Notes that do not fit are left out, last first, apart from being away."""
    notes = sorted(notes, key=lambda note: note != _("away"))
    while notes[1:] and ui.width_of(" · ".join(notes), theme.TINY) > row.width * 1.1:
        notes.pop()
    if notes:
        colour = theme.BARN if _("away") in notes else theme.SOFT_INK
        ui.text(row.cut_bottom(20, -3), " · ".join(notes), theme.TINY, colour)
    ui.text(row, name, theme.SMALL, bold=is_own)


def describe_racers(ui: Ui, area: Rect, session: Session) -> None:
    """Finishers first, as they come in. In a long list our own mice stay at the top."""
    own, racers = session.seats, session.mirror.racers.values()

    def order(racer: RacerState) -> tuple[bool, bool, int]:
        is_pinned = racer.entrant.seat in own and len(racers) > ALL_IN_VIEW
        return not is_pinned, racer.place is None, racer.place or 0

    for racer, row in ui.rows(area, "racers", sorted(racers, key=order), 44):
        is_own = racer.entrant.seat in own
        ui.box(row, theme.WHITE if is_own else theme.faded(theme.PAPER, 0.7), 8)
        line = row.inset(6, 0)
        draw_mark(ui, line, racer.entrant.number)
        if racer.finish is not None:
            ui.text(
                line.cut_right(30, 2), str(racer.place), theme.LARGE, theme.HEDGE, bold=True, align="center"
            )
            notes = [wording.race_time(racer.finish)]
        elif racer.outcome == "racing":
            notes = helps(racer.entrant) + link_notes(session, racer.entrant.seat)
        else:
            notes = [wording.outcome(racer.outcome)]
        draw_name(ui, line, racer.entrant.name, notes, is_own=is_own)
