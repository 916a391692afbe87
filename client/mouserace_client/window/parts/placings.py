"""The table of a race's results."""

from mouserace.protocol.events import State
from mouserace.rules.cup import Cup
from mouserace.rules.results import Result, Results
from mouserace_client import wording
from mouserace_client.language import _
from mouserace_client.window.art import icons
from mouserace_client.window.art.looks import look_of
from mouserace_client.window.parts.ranking import describe_teams, draw_place
from mouserace_client.window.parts.roster import ROOMY, cut_face, help_notes
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.rect import Rect
from mouserace_client.window.ui.theme import UNIT
from mouserace_client.window.ui.widgets import Ui

FEW = 10
"""More results than this go in two columns."""
LINES = 15


def describe_placings(ui: Ui, area: Rect, state: State, own: set[int]) -> None:
    results = state.results
    assert results
    describe_teams(ui, area, results.teams, 32)
    count, seats = len(results.rows), state.seats
    columns = 1 if count <= FEW or results.plots else 2  # a quilt takes half of the screen
    cells = [_cells(row, state.cup, results) for row in results.rows]
    widths = {
        heading: 12
        + max(
            ui.width_of(heading, theme.TINY),
            ui.width_of(max((cell[heading] for cell in cells), key=len), theme.BODY, bold=True),
        )
        for heading in cells[0]
    }
    top = area.cut_top(20, 2)
    top.cut_right(16 * (count > columns * LINES), 0)
    for strip in top.columns(columns, 2 * UNIT):
        line = strip.inset(UNIT, 0)
        for heading, width in reversed(widths.items()):
            ui.text(line.cut_right(width, 4), heading, theme.TINY, theme.SOFT_INK, align="right")
        if strip.x == top.x and (columns > 1 or count <= FEW):
            ui.text(line, wording.summary_of(results), theme.TINY, theme.SOFT_INK)
        elif places := [row.place for row in results.rows if row.entrant.seat in own]:
            ui.text(line, _("Your place: {place}").format(place=places[0]), theme.SMALL, bold=True)
    height = min(44, area.height / min(LINES, -(-count // columns)) - 0.01)
    size = theme.BODY if height > ROOMY else theme.SMALL
    for (row, cell), place in ui.rows(
        area, "results", [*zip(results.rows, cells, strict=True)], height, columns
    ):
        entrant = row.entrant
        ui.box(
            place, theme.faded(theme.WHEAT, 0.35) if entrant.seat in own else theme.faded(theme.SAND, 0.4), 8
        )
        line = place.inset(UNIT, 0)
        draw_place(ui, line, row.place, size, has_medal=row.has_made_it)
        cut_face(ui, line, look_of(entrant, entrant.role))
        for heading, width in reversed(widths.items()):
            is_main = heading == wording.measure_of(results) and row.has_made_it
            style = (size, theme.INK) if is_main else (theme.SMALL, theme.SOFT_INK)
            ui.text(line.cut_right(width, 4), cell[heading], *style, bold=is_main, align="right")
        if (seat := seats.get(entrant.seat)) and seat.ready and not seat.bot:
            ui.picture((icons.tick,), *line.cut_right(18, 4).centre, 18)
        if notes := ([_("hint")] * row.hinted + help_notes(entrant))[: 3 - columns]:
            ui.tag(line, " · ".join(notes))
        ui.text(line, entrant.name, size, bold=entrant.seat in own)


def _cells(row: Result, cup: Cup, results: Results) -> dict[str, str]:
    """A row's cells by their headings. In a cup the points take the place of the steps."""
    cells = {wording.measure_of(results): wording.outcome_of(row)}
    if results.plots:
        cells = {_("Time"): "–" if row.time is None else wording.race_time(row.time)} | cells
    if cup.round:
        standing = cup.standing_of(row.entrant.seat)
        cells[_("Points")] = f"+{standing.gained}" if standing else ""
        cells[_("In all")] = str(cup.points_of(row.entrant.seat))
    elif row.score is None:
        cells[_("Steps")] = str(row.steps) if row.has_made_it else _("{steps} to go").format(steps=row.to_go)
    return cells
