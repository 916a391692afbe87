"""How a lone player did: stars, their time, and what it should be measured against."""

from mouserace.rules.results import Result
from mouserace_client import wording
from mouserace_client.language import _
from mouserace_client.play import solo
from mouserace_client.window.art import icons
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.rect import Rect
from mouserace_client.window.ui.widgets import Ui


def describe_stars(
    ui: Ui, area: Rect, result: Result, age: float, *, perfect: int, best: int | None, streak: int
) -> None:
    """`best` is this player's record on this maze from before the race."""
    notes = [_("Perfect time: {time}").format(time=wording.race_time(perfect))]
    if best is not None:
        is_beaten = result.sets_records and result.time is not None and result.time - result.wait < best
        note = _("New best! It was {time}") if is_beaten else _("Your best: {time}")
        notes.append(note.format(time=wording.race_time(best)))
    if streak > 1:
        notes.append(_("{count} in a row").format(count=streak))
    ui.text(area.cut_bottom(28), "  ·  ".join(notes), theme.SMALL, theme.SOFT_INK, align="center")
    if area.height > 150:
        size = theme.TITLE if result.time is None else theme.HUGE
        ui.text(area.cut_bottom(60, 0), wording.outcome_of(result), size, bold=True, align="center")
    side, (x, y) = min(104, area.height - 12), area.centre
    for number in range(3):
        spot = x + (number - 1) * side * 1.05, y + (-6 if number == 1 else 6)
        shown_for = age - 0.2 - 0.25 * number
        ui.picture((icons.star, False), *spot, side)
        if number < solo.stars(result, perfect) and shown_for > 0:
            ui.picture((icons.star, True), *spot, side, zoom=1 + max(0, 1 - shown_for * 5) ** 2 * 0.7)
        if shown_for < 0.3:
            ui.animate()
