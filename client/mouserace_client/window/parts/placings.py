"""The table of a race's results."""

from mouserace.protocol.events import State
from mouserace.rules.cup import Cup
from mouserace.rules.results import Result, Results
from mouserace_client import wording
from mouserace_client.language import _
from mouserace_client.window.art import icons
from mouserace_client.window.parts.roster import ROOMY, draw_mark, helps
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.rect import Rect
from mouserace_client.window.ui.theme import UNIT
from mouserace_client.window.ui.widgets import Ui

FEW = 10
"""More results than this go in two columns."""
LINES = 15


def describe_placings(ui: Ui, area: Rect, state: State, own: set[int], *, is_cup: bool) -> None:
    results = state.results
    assert results
    count, seats = len(results.rows), state.seats
    columns = 1 if count <= FEW else 2
    headings = [_("Points")] * is_cup + [_("Steps"), _("Time")]
    cells = [_cells(row, state.cup, results)[-len(headings) :] for row in results.rows]
    widths = [
        max(ui.width_of(text, theme.SMALL, bold=True) for text in {column[0], max(column, key=len)}) + 12
        for column in zip(headings, *cells, strict=True)
    ]
    top = area.cut_top(20, 2)
    top.cut_right(16 * (count > 2 * LINES), 0)
    for strip in top.columns(columns, 2 * UNIT):
        line = strip.inset(UNIT, 0)
        for heading, width in zip(headings, widths, strict=True):
            ui.text(line.cut_right(width, 4), heading, theme.TINY, theme.SOFT_INK, align="right")
        if strip.x == top.x:
            ui.text(
                line,
                _("Shortest route: {steps} steps").format(steps=results.shortest),
                theme.TINY,
                theme.SOFT_INK,
            )
        elif places := [row.place for row in results.rows if row.entrant.seat in own]:
            ui.text(line, _("Your place: {place}").format(place=places[0]), theme.SMALL, bold=True)
    height = min(44, area.height / min(LINES, -(-count // columns)) - 0.01)
    size = theme.BODY if height > ROOMY else theme.SMALL
    for (row, (*figures, time)), place in ui.rows(
        area, "results", list(zip(results.rows, cells, strict=True)), height, columns
    ):
        line = draw_place(
            ui,
            place,
            row.place,
            row.entrant.number,
            is_own=row.entrant.seat in own,
            has_medal=row.time is not None,
        )
        for figure, width in zip(figures, widths, strict=False):
            ui.text(line.cut_right(width, 4), figure, theme.SMALL, theme.SOFT_INK, align="right")
        colour = theme.SOFT_INK if row.time is None else theme.INK
        ui.text(line.cut_right(widths[-1]), time, size, colour, bold=row.time is not None, align="right")
        if (seat := seats.get(row.entrant.seat)) and seat.ready and not seat.bot:
            ui.picture((icons.tick,), *line.cut_right(18, 4).centre, 18)
        if notes := helps(row.entrant) + [_("hint")] * row.hinted:
            ui.tag(line, " · ".join(notes))
        ui.text(line, row.entrant.name, size, bold=row.entrant.seat in own)


def draw_place(ui: Ui, row: Rect, place: int, number: int, *, is_own: bool, has_medal: bool) -> Rect:
    """Begins a line with a place and a mouse. Returns the rest of it."""
    ui.box(row, theme.faded(theme.WHEAT, 0.35) if is_own else theme.faded(theme.SAND, 0.4), 8)
    line = row.inset(UNIT, 0)
    rank = line.cut_left(26, 4)
    if has_medal and place <= len(theme.MEDALS):
        ui.disc(*rank.centre, min(14, row.height / 2 - 1), theme.MEDALS[place - 1])
    ui.text(rank, str(place), theme.BODY if row.height > ROOMY else theme.SMALL, bold=True, align="center")
    draw_mark(ui, line, number)
    return line


def _cells(row: Result, cup: Cup, results: Results) -> list[str]:
    extra = row.steps - results.shortest
    steps = f"{row.steps} (+{extra})" if extra else str(row.steps)
    return [
        f"{cup.points_of(row.entrant.seat)} (+{row.points(len(results.rows))})",
        _("{steps} to go").format(steps=row.to_go) if row.time is None else steps,
        wording.outcome_of(row),
    ]
