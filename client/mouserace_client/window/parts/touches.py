"""What pieces do when our own mice meet them: a sound, and a movement on the square."""

from collections import deque
from math import sin
from typing import NamedTuple

from mouserace.mazes.maze import OFFSETS, Direction, Maze
from mouserace.mazes.pieces import ARROWS, PIECES, keys_of, slide_of, square_of
from mouserace_client.clock import local_seconds
from mouserace_client.window.art import pieces
from mouserace_client.window.board.board import Board
from mouserace_client.window.board.figures import figure_size
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.tunes import Tune
from mouserace_client.window.ui.widgets import Ui

TOUCH_S = 0.6
_TUNES: dict[str, Tune] = {tune: tune for tune in ("key", "gate", "arrow", "ice", "burrow")}
"""By the kind of piece."""


class _Touch(NamedTuple):
    square: int
    sign: str
    at: float


class Touches:
    """They come from prediction, so none waits for the server."""

    def __init__(self) -> None:
        self._recent: deque[_Touch] = deque(maxlen=16)
        self._bumps: dict[int, tuple[_Touch, Direction]] = {}
        """By seat: the gate or arrow that is in a mouse's way, and which way that is."""
        self._unheard: set[Tune] = set()

    def step(self, maze: Maze, origin: int, pose: int) -> None:
        """A mouse has gone from one pose to another."""
        square = square_of(pose)
        piece, left = maze.piece_at(square), maze.piece_at(square_of(origin))
        if piece.kind in _TUNES and not piece.gives & keys_of(origin):
            self._recent.append(_Touch(square, maze.pieces[square], local_seconds()))
            if piece.kind != left.kind or piece.kind not in ("arrow", "ice"):  # once for a whole run of them
                self._unheard.add(_TUNES[piece.kind])

    def face(self, seat: int, maze: Maze, pose: int, way: Direction | None) -> None:
        """Notes a bump, if a piece stops this mouse from going the way that it is pushed."""
        here = square_of(pose)
        ahead = None if way is None or slide_of(pose) is not None else maze.beside(here, way)
        if way is None or ahead is None or maze.step(pose, way) is not None:
            self._bumps.pop(seat, None)
            return
        square, old = here if maze.piece_at(here).bars == way else ahead, self._bumps.get(seat)
        if old is None or (old[0].square, old[1]) != (square, way):
            self._bumps[seat] = _Touch(square, maze.pieces[square], local_seconds()), way
            self._unheard.add("locked")

    def push_again(self, seat: int) -> None:
        self._bumps.pop(seat, None)

    def take_tunes(self) -> set[Tune]:
        tunes, self._unheard = self._unheard, set()
        return tunes

    def draw_under_mice(self, ui: Ui, board: Board) -> None:
        for touch in self._recent:
            if (share := max(0, ui.now - touch.at) / TOUCH_S) < 1:
                ui.animate()
                _draw_touch(ui, board, touch, share)
        for touch, _way in self._bumps.values():
            if pop := ui.pop(max(0, ui.now - touch.at)):
                art, spot = (pieces.piece, touch.sign), board.point(touch.square)
                ui.picture(
                    art, *spot, board.camera.size * 1.15, angle=0.4 * sin(ui.now * 50) * pop, zoom=1 + pop
                )

    def draw_wanted_keys(self, ui: Ui, board: Board) -> None:
        for touch, way in self._bumps.values():
            if PIECES[touch.sign].needs:
                _draw_wanted_key(ui, board, touch, way)


def _draw_touch(ui: Ui, board: Board, touch: _Touch, share: float) -> None:
    (x, y), size, left = board.point(touch.square), figure_size(board.camera), 1 - share
    art, moved = (pieces.piece, touch.sign), 0.5 if ui.is_calm else share
    match PIECES[touch.sign].kind:
        case "key":
            ui.picture(art, x, y - size * 1.6 * moved, size * 1.5, zoom=0.5 + moved / 2, opacity=left**0.4)
        case "gate":
            colour = pieces.KEY_COLOURS[touch.sign.lower()]
            ui.disc(x, y, size * (0.4 + moved), theme.faded(colour, left), outline=6)
        case "arrow":
            down, across = OFFSETS[ARROWS.index(touch.sign)]
            ui.picture(art, x + across * size * moved, y + down * size * moved, size * 0.8, opacity=left)
        case "ice":
            for across, down in ((-1, -1), (1, -1), (-1, 1), (1, 1)):
                spot = x + across * size * moved * 0.5, y + down * size * moved * 0.5
                ui.disc(*spot, size * 0.13 * left + 1, theme.faded(theme.POND, left))
                ui.disc(*spot, size * 0.13 * left, theme.WHITE)


def _draw_wanted_key(ui: Ui, board: Board, gate: _Touch, way: Direction) -> None:
    """In a bubble over the gate, or under it if the mouse is above."""
    (x, y), size, area = board.point(gate.square), board.camera.size, board.camera.area
    radius = max(24, size * 0.7)
    reach = radius + size * 0.75
    is_below = y - reach - radius < area.y or (way == Direction.DOWN and y + reach + radius < area.bottom)
    x, side = max(area.x + radius, min(area.right - radius, x)), 1 if is_below else -1
    for colour, rim in ((theme.INK, 2.5), (theme.WHITE, 0)):
        ui.disc(x, y + side * (reach - radius), radius * 0.2 + rim, colour)
        ui.disc(x, y + side * reach, radius + rim, colour)
    zoom = 1 + ui.pop(max(0, ui.now - gate.at)) / 2
    ui.picture((pieces.piece, gate.sign.lower()), x, y + side * reach, radius * 1.4, zoom=zoom)
