"""Playing a race back, with everyone's trail. The shortest route is a hint, and shows only when asked for."""

from functools import partial
from itertools import pairwise
from math import pi
from pathlib import Path

from mouserace.mazes.maze import Maze
from mouserace.problem import Problem
from mouserace.rules.clock import SECOND
from mouserace.rules.things import HOLE
from mouserace.storage.replay import Replay
from mouserace_client import wording
from mouserace_client.background import Background
from mouserace_client.home.recordings import Recording, load_recording
from mouserace_client.language import _
from mouserace_client.session.ports import Storage
from mouserace_client.window.art.looks import look_of
from mouserace_client.window.board.board import Board
from mouserace_client.window.board.figures import Figure, draw_figures
from mouserace_client.window.board.things import draw_things
from mouserace_client.window.parts.fields import zoom_buttons
from mouserace_client.window.parts.roster import cut_face
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.controls import Action, Control
from mouserace_client.window.ui.overlays import Overlays
from mouserace_client.window.ui.rect import Rect
from mouserace_client.window.ui.theme import CONTROL, UNIT
from mouserace_client.window.ui.view import View
from mouserace_client.window.ui.widgets import Ui

SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16)
SEEK = 5 * SECOND
TRAIL_CORNERS = 1600
"""For all mice together. A very long trail shows only its latest part."""
SHORT_TRAIL = 3
"""For each mouse in a scored game, where they go everywhere."""


class ReplayScreen(View):
    def __init__(
        self,
        source: Path | Replay,
        back: Action,
        overlays: Overlays,
        background: Background,
        storage: Storage,
    ) -> None:
        self.back = back
        self.overlays = overlays
        self._background = background
        self._storage = storage
        self._shows_route = self._is_up = False
        self._loaded: tuple[Recording, Board] | None = None
        self._time = self._end = 0
        self._speed = SPEEDS.index(1)
        self._is_playing = True
        self._followed = 0
        self._holes: set[int] = set()
        self._updated_at: int | None = None
        squares = None if isinstance(source, Path) else source.maze.area + sum(map(len, source.steps))
        background.compute(partial(load_recording, source), self._begin, self._fail, squares=squares)

    def enter(self) -> None:
        self._is_up = True

    def leave(self) -> None:
        self._is_up = False

    def update(self, now: int) -> None:
        if self._loaded is None:
            return
        if self._is_playing:
            self._seek(self._time + (now - (self._updated_at or now)) * SPEEDS[self._speed])
            self._is_playing = self._time < self._end
        self._updated_at = now if self._is_playing else None
        recording, board = self._loaded
        holes = {thing.square for thing in recording.moment_at(self._time).things if thing.kind == HOLE}
        if holes != self._holes:
            board.repaint(board.maze, holes, self._holes - holes)
            self._holes = holes
        board.markings.show((board.maze, "shortest") if self._shows_route else None, board.maze.start)

    def describe(self, ui: Ui) -> None:
        area = ui.whole.inset(UNIT + 2)
        side = area.cut_right(236, 12)
        ui.button(side.cut_bottom(CONTROL + 4), _("Back"), self.back, "Esc")
        if self._loaded is None:
            ui.progress(ui.whole, _("Reading…"))
            return
        recording, board = self._loaded
        if self._is_playing:
            ui.animate()
        self._describe_timeline(ui, area.cut_bottom(CONTROL + 4))
        self._describe_side(ui, side, recording, board)
        self._describe_maze(ui, area, recording, board)
        ui.notice_area = area.inset()

    def _describe_maze(self, ui: Ui, area: Rect, recording: Recording, board: Board) -> None:
        figures, rows, moment = [], recording.replay.results.rows, recording.moment_at(self._time)
        for number, (result, track) in enumerate(zip(rows, recording.tracks, strict=True)):
            (row, col, heading, is_moving), who = track.at(self._time), result.entrant
            figure = Figure(look_of(who, is_cat=who.cat), row, col, heading * pi / 2, (row + col) * is_moving)
            figure.is_own, figure.name = number == self._followed, who.name
            figure.grain = 0 if result.score is None else moment.holdings[who.seat].carrying
            figures.append(figure)
        ui.backdrop = board.backdrop
        corners = TRAIL_CORNERS // len(figures) if rows[0].score is None else SHORT_TRAIL
        board.draw(ui, area, [(figures[self._followed].row, figures[self._followed].col)])
        camera, lanes = board.camera, min(len(figures), 6)
        width = max(2, camera.size * 0.13)
        for number, (figure, track) in enumerate(zip(figures, recording.tracks, strict=True)):
            # To either side of the shortest route, which runs down the middle.
            shift = (0.22 + 0.1 * (number % lanes // 2)) * (1 if number % 2 else -1)
            points = [camera.point(row + shift, col + shift) for row, col in track.trail(self._time, corners)]
            for (x, y), (next_x, next_y) in pairwise(points):
                leg = Rect(min(x, next_x), min(y, next_y), abs(next_x - x), abs(next_y - y)).inset(-width / 2)
                if leg.right > area.x and leg.x < area.right and leg.bottom > area.y and leg.y < area.bottom:
                    ui.box(leg, figure.look.fur, width)
        figures += draw_things(ui, board, moment.things_for(rows[self._followed].entrant.seat), self._time)
        draw_figures(ui, camera, figures)
        board.draw_bearings(ui, figures)
        ui.layer()
        ui.add(Control(area, scroll=camera.zoom))

    def _describe_timeline(self, ui: Ui, row: Rect) -> None:
        ui.button(
            row.cut_left(140), _("Pause") if self._is_playing else _("Play"), self._toggle, "Enter", "primary"
        )
        ui.button(row.cut_left(76, 4), _("−5 s"), lambda: self._seek(self._time - SEEK), "Left")
        ui.button(row.cut_left(76, 2 * UNIT), _("+5 s"), lambda: self._seek(self._time + SEEK), "Right")
        bar = row.inset(10, 0)
        ui.add(
            Control(
                row, "timeline", drag=lambda x, _y, _button: self._seek((x - bar.x) / bar.width * self._end)
            )
        )
        track, done = bar.centred(bar.width, 10), bar.width * self._time / self._end
        ui.box(track, theme.STRAW, 5)
        ui.box(Rect(track.x, track.y, done, track.height), theme.BARN, 5)
        ui.disc(track.x + done, track.centre[1], 11, theme.BARN)
        ui.disc(track.x + done, track.centre[1], 5, theme.WHITE)

    def _describe_side(self, ui: Ui, area: Rect, recording: Recording, board: Board) -> None:
        clock = area.cut_top(72)
        ui.box(clock, theme.INK, 14)
        ui.text(clock, wording.race_time(self._time, 1), theme.TITLE, theme.WHITE, bold=True, align="center")
        slower, speed, faster = area.cut_top(CONTROL).columns(3, 4)
        ui.button(slower, _("Slow"), partial(self._change_speed, -1), "Down")
        ui.text(speed, f"{SPEEDS[self._speed]}×", theme.BODY, bold=True, align="center")
        ui.button(faster, _("Fast"), partial(self._change_speed, 1), "Up")
        zoom_buttons(ui, area.cut_bottom(CONTROL), board.camera.zoom)
        results, holdings = recording.replay.results, recording.moment_at(self._time).holdings
        if results.game == "race":
            toggle = partial(self._toggle_route, board.maze)
            ui.switch(area.cut_top(CONTROL, 2), _("Show the route (a hint)"), self._shows_route, toggle, "T")
        ui.text(area.cut_top(20).inset(UNIT, 0), wording.summary_of(results), theme.TINY)
        for (number, result), row in ui.rows(
            area, "replay", list(enumerate(recording.replay.results.rows)), 40
        ):
            line = ui.row_button(row, result.entrant.name, partial(self._follow, number))
            cut_face(ui, line, look_of(result.entrant, is_cat=result.entrant.cat))
            if result.score is not None:
                score = str(holdings[result.entrant.seat].score)
                line.cut_right(ui.text(line, score, theme.BODY, bold=True, align="right"))
            elif self._time >= (self._end if result.time is None else result.time):
                line.cut_right(ui.text(line, wording.outcome_of(result), theme.TINY, align="right"))
            ui.text(line, result.entrant.name, theme.SMALL, bold=number == self._followed)

    def _begin(self, recording: Recording) -> None:
        self._loaded = recording, Board(recording.replay.maze, self._background)
        self._loaded[1].ground.scenery = recording.replay.settings.scenery
        finishes = (row.time or 0 for row in recording.replay.results.rows)
        self._end = max(1, recording.moments[-1].time, *finishes, *(track.end for track in recording.tracks))

    def _fail(self, problem: Problem) -> None:
        if self._is_up:
            self.back()
        self.overlays.report(problem)

    def _toggle_route(self, maze: Maze, is_on: bool) -> None:
        self._shows_route = is_on
        if is_on:
            self._storage.mark_route_seen(maze)
            self.overlays.tell(_("You have seen this maze's route, so it gives you no more records."))

    def _follow(self, number: int) -> None:
        self._followed = number

    def _seek(self, time: float) -> None:
        self._time = max(0, min(self._end, round(time)))

    def _toggle(self) -> None:
        self._is_playing = not self._is_playing
        if self._is_playing and self._time >= self._end:
            self._time = 0

    def _change_speed(self, step: int) -> None:
        self._speed = max(0, min(len(SPEEDS) - 1, self._speed + step))
