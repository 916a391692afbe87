"""Patchwork's whole quilt, with the makers' names on their plots."""

from collections.abc import Sequence

from mouserace.protocol.events import BuildState
from mouserace.rules.clock import SECOND
from mouserace.rules.results import Results
from mouserace_client import wording
from mouserace_client.language import _
from mouserace_client.session.session import Session
from mouserace_client.window.art import icons
from mouserace_client.window.art.looks import Look, look_of
from mouserace_client.window.board.board import Board
from mouserace_client.window.parts.roster import draw_face
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.rect import Rect
from mouserace_client.window.ui.widgets import Ui

Maker = tuple[str, Look]


def describe_growing_quilt(ui: Ui, area: Rect, session: Session, board: Board, building: BuildState) -> None:
    seats = session.state.seats
    board.draw(ui, area)
    ui.layer()
    for seat, square in session.mirror.cursors.items():
        if seat in seats and square < board.maze.area:
            ui.disc(*board.point(square), max(4, board.camera.size * 0.5), theme.INK, outline=5)
            ui.disc(
                *board.point(square), max(3, board.camera.size * 0.5 - 1), look_of(seats[seat]).fur, outline=3
            )
    for plot in building.plots:
        rect = _rect_of(board, plot.corner, plot.side)
        makers = sorted(
            (seats[seat] for seat in plot.makers if seat in seats), key=lambda s: s.id not in session.seats
        )
        is_own = not session.seats.isdisjoint(plot.makers)
        if makers:
            ui.box(rect.inset(-3), look_of(makers[0]).fur, 6, outline=5 if is_own else 2.5)
        if rect.width >= 70:
            _draw_names(ui, rect.moved(0, -12), [(seat.name, look_of(seat)) for seat in makers], most=1)
        elif is_own:
            draw_face(ui, look_of(makers[0]), rect.x + 2, rect.y + 2, 26)
        if makers and all(seat.ready or seat.bot for seat in makers) and not all(seat.bot for seat in makers):
            size = min(44, max(16, rect.width / 5))
            ui.picture((icons.tick,), rect.right - size / 2, rect.bottom - size / 2, size)


def describe_raced_quilt(ui: Ui, area: Rect, board: Board, results: Results) -> None:
    """The redder a plot, the longer it held the others up. The one that scored most has a crown."""
    maze = board.maze
    area = area.centred(area.width, min(area.height, 28 + area.width * (maze.rows + 1.4) / (maze.cols + 1.4)))
    ui.text(area.cut_top(26, 2), _("Time lost in each plot"), theme.LARGE, bold=True, align="center")
    board.pieces.follow(None)
    board.draw(ui, area)
    ui.layer()
    least, *_others, most = sorted(plot.lost for plot in results.plots)
    best = max(1, *(plot.points for plot in results.plots))
    for number, plot in enumerate(results.plots, start=1):
        rect, has_crown = _rect_of(board, plot.corner, plot.side), plot.points == best
        ui.box(rect, theme.faded(theme.BARN, 0.55 * (plot.lost - least) / (most - least or 1)), 4)
        ui.box(rect.inset(-3), theme.WHEAT if has_crown else theme.PAPER, 6, outline=5 if has_crown else 1.5)
        size, inside = _name_size(rect), rect.inset(0, 1)
        words = _("{seconds} s").format(seconds=f"{plot.lost / SECOND:.1f}")
        if plot.points and rect.width > 150:
            words += f" · {wording.points(plot.points)}"
        width = ui.width_of(words, size, bold=True) + 16 + 22 * has_crown
        pill = inside.cut_bottom(size + 8, 0).centred(min(rect.width, width), size + 8)
        ui.box(pill, theme.INK, 12)
        if has_crown:
            ui.picture((icons.crown,), pill.cut_left(22, 0).centre[0] + 4, pill.centre[1], 20)
        ui.text(pill, words, size, theme.WHITE, bold=True, align="center")
        makers = [row.entrant for row in results.rows if row.entrant.plot == number]
        fit = max(1, int(inside.height // (size + 5)))
        _draw_names(ui, inside, [(who.name, look_of(who)) for who in makers], most=fit)


def _rect_of(board: Board, corner: int, side: int) -> Rect:
    (x, y), size = board.point(corner), board.camera.size
    return Rect(x - size / 2, y - size / 2, side * size, side * size)


def _name_size(plot: Rect) -> int:
    return theme.LARGE if plot.width > 200 else theme.SMALL if plot.width > 130 else theme.TINY


def _draw_names(ui: Ui, plot: Rect, makers: Sequence[Maker], *, most: int) -> None:
    """From the top of `plot` downward. The last one shown counts those who are left out."""
    size, shown = _name_size(plot), makers[:most]
    for line, (name, look) in enumerate(shown):
        more = f"+{len(makers) - most}" if line == most - 1 and makers[most:] else ""
        width = min(plot.width, ui.width_of(f"{name} {more}", size, bold=True) + 14)
        pill = Rect(plot.centre[0] - width / 2, plot.y + line * (size + 5), width, size + 4)
        ui.box(pill.inset(-1), theme.INK, 12)
        ui.box(pill, theme.mixed(look.fur, theme.WHITE, 0.45), 11)
        inside = pill.inset(5, 0)
        if more:
            inside.cut_right(ui.text(inside, more, size, align="right"), 2)
        ui.text(inside, name, size, bold=True, align="center")
