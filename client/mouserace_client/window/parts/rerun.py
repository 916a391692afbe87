"""A recorded race on a board, at any moment of it, with everyone's trail."""

from collections.abc import Callable
from math import pi

from mouserace.mazes.pieces import ICE
from mouserace.rules.things import HOLE
from mouserace_client.background import Background
from mouserace_client.home.recordings import Recording
from mouserace_client.window.art.looks import look_of
from mouserace_client.window.board.board import Board
from mouserace_client.window.board.figures import Figure, draw_figures
from mouserace_client.window.board.things import draw_things
from mouserace_client.window.ui.controls import Control
from mouserace_client.window.ui.rect import Rect
from mouserace_client.window.ui.widgets import Ui

TRAIL_CORNERS = 1600
"""The most corners drawn for all trails together. A very long trail shows only its latest part."""
SHORT_TRAIL = 3
"""The corners drawn for each mouse in a scored game, where whole trails would cover the maze."""


class Rerun:
    def __init__(self, recording: Recording, background: Background) -> None:
        self.recording = recording
        self.board = Board(recording.replay.maze, background)
        self.board.ground.scenery = recording.replay.settings.scenery
        finishes = (row.time or 0 for row in recording.replay.results.rows)
        self.end = max(1, recording.moments[-1].time, *finishes, *(track.end for track in recording.tracks))
        self.time = self.followed = 0
        self._holes: set[int] = set()

    def follow(self, number: int) -> None:
        self.followed = number

    def move_to(self, time: int) -> None:
        self.time = time
        holes = {thing.square for thing in self.recording.moment_at(time).things if thing.kind == HOLE}
        if holes != self._holes:
            self.board.repaint(self.board.maze, holes, self._holes - holes)
            self._holes = holes

    def describe(self, ui: Ui, area: Rect, draw_floor: Callable[[], object] | None = None) -> None:
        """`draw_floor` draws under the mice, in place of their trails."""
        board, recording, time = self.board, self.recording, self.time
        figures, rows, moment = [], recording.replay.results.rows, recording.moment_at(time)
        for number, (result, track) in enumerate(zip(rows, recording.tracks, strict=True)):
            (row, col, heading, is_moving), who = track.at(time), result.entrant
            _score, carrying, role = moment.holdings[who.seat]
            figure = Figure(look_of(who, role.kind), row, col, heading * pi / 2, (row + col) * is_moving)
            figure.is_own, figure.name = number == self.followed, who.name
            figure.carries, figure.carrying = role.carries, carrying
            figure.keys, figure.leap = track.keys_at(time), track.leap_at(time) if time < self.end else None
            figure.stride *= board.pieces.signs.get(figure.square_in(board.maze)) != ICE
            figures.append(figure)
        board.pieces.follow(figures)
        ui.backdrop = board.backdrop
        board.draw(ui, area, [figures[self.followed].focus(is_calm=ui.is_calm)])
        if draw_floor:
            draw_floor()
        else:
            self._draw_trails(ui, area, figures)
        figures += draw_things(ui, board, moment.things_for(rows[self.followed].entrant.seat), time)
        draw_figures(ui, board.camera, figures)
        board.draw_bearings(ui, figures)
        ui.layer()
        ui.add(Control(area, scroll=board.camera.zoom))

    def _draw_trails(self, ui: Ui, area: Rect, figures: list[Figure]) -> None:
        is_scored = self.recording.replay.settings.rules.is_scored
        corners = SHORT_TRAIL if is_scored else TRAIL_CORNERS // len(figures)
        camera, lanes = self.board.camera, min(len(figures), 6)
        width = max(2, camera.size * 0.13)
        for number, (figure, track) in enumerate(zip(figures, self.recording.tracks, strict=True)):
            # To either side of the shortest route, which runs down the middle.
            shift = (0.22 + 0.1 * (number % lanes // 2)) * (1 if number % 2 else -1)
            for ends in track.trail(self.time, corners):
                (x, y), (next_x, next_y) = (camera.point(row + shift, col + shift) for row, col in ends)
                leg = Rect(min(x, next_x), min(y, next_y), abs(next_x - x), abs(next_y - y)).inset(-width / 2)
                if leg.overlaps(area):
                    ui.box(leg, figure.look.fur, width)
