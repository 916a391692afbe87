"""Playing a race back, with everyone's trail. The shortest route is a hint, and shows only when asked for."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from mouserace.mazes.maze import Maze
from mouserace.problem import Problem
from mouserace.rules.clock import SECOND
from mouserace.storage.replay import Replay
from mouserace_client import wording
from mouserace_client.background import Background
from mouserace_client.home.recordings import Recording, load_recording
from mouserace_client.language import _
from mouserace_client.window.art.looks import look_of
from mouserace_client.window.parts.fields import zoom_buttons
from mouserace_client.window.parts.playback import Playback
from mouserace_client.window.parts.rerun import Rerun
from mouserace_client.window.parts.roster import cut_face
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.controls import Action
from mouserace_client.window.ui.overlays import Overlays
from mouserace_client.window.ui.rect import Rect
from mouserace_client.window.ui.theme import CONTROL, UNIT
from mouserace_client.window.ui.view import View
from mouserace_client.window.ui.widgets import Ui

SEEK = 5 * SECOND


class ReplayScreen(View):
    def __init__(
        self,
        source: Path | Replay,
        back: Action,
        overlays: Overlays,
        background: Background,
        on_route_seen: Callable[[Maze], object],
    ) -> None:
        self.back = back
        self.overlays = overlays
        self._background = background
        self._on_route_seen = on_route_seen
        self._shows_route = self._is_up = False
        self._rerun: Rerun | None = None
        self._playback = Playback(SECOND)
        squares = None if isinstance(source, Path) else source.maze.area + sum(map(len, source.steps))
        background.compute(partial(load_recording, source), self._begin, self._fail, squares=squares)

    def enter(self) -> None:
        self._is_up = True

    def leave(self) -> None:
        self._is_up = False

    def update(self, now: int) -> None:
        if self._rerun is None:
            return
        self._playback.update(now)
        self._rerun.move_to(round(self._playback.position))
        board = self._rerun.board
        board.markings.show((board.maze, "shortest") if self._shows_route else None, board.maze.start)

    def describe(self, ui: Ui) -> None:
        area = ui.whole.inset(UNIT + 2)
        side = area.cut_right(236, 12)
        ui.button(side.cut_bottom(CONTROL + 4), _("Back"), self.back, "Esc")
        if self._rerun is None:
            ui.progress(ui.whole, _("Reading…"))
            return
        skips = {
            _("−5 s"): partial(self._playback.skip, -SEEK),
            _("+5 s"): partial(self._playback.skip, SEEK),
        }
        self._playback.describe_timeline(ui, area.cut_bottom(CONTROL + 4), skips)
        self._describe_side(ui, side, self._rerun)
        self._rerun.describe(ui, area)
        ui.notice_area = area.inset()

    def _describe_side(self, ui: Ui, area: Rect, rerun: Rerun) -> None:
        recording, board, time = rerun.recording, rerun.board, rerun.time
        clock = area.cut_top(72)
        ui.box(clock, theme.INK, 14)
        ui.text(clock, wording.race_time(time, 1), theme.TITLE, theme.WHITE, bold=True, align="center")
        self._playback.describe_speed(ui, area.cut_top(CONTROL))
        zoom_buttons(ui, area.cut_bottom(CONTROL), board.camera.zoom)
        results, holdings = recording.replay.results, recording.moment_at(time).holdings
        if results.game == "race":
            toggle = partial(self._toggle_route, board.maze)
            ui.switch(area.cut_top(CONTROL, 2), _("Show the route (a hint)"), self._shows_route, toggle, "T")
        ui.text(area.cut_top(20).inset(UNIT, 0), wording.summary_of(results), theme.TINY)
        for (number, result), row in ui.rows(
            area, "replay", list(enumerate(recording.replay.results.rows)), 40
        ):
            line = ui.row_button(row, result.entrant.name, partial(rerun.follow, number))
            cut_face(ui, line, look_of(result.entrant, result.entrant.role))
            if result.score is not None and not results.plots:  # a quilt's points come at the end
                score = str(holdings[result.entrant.seat].score)
                line.cut_right(ui.text(line, score, theme.BODY, bold=True, align="right"))
            elif time >= (rerun.end if result.time is None else result.time):
                line.cut_right(ui.text(line, wording.outcome_of(result), theme.TINY, align="right"))
            ui.text(line, result.entrant.name, theme.SMALL, bold=number == rerun.followed)

    def _begin(self, recording: Recording) -> None:
        self._rerun = Rerun(recording, self._background)
        self._playback.restart(self._rerun.end)

    def _fail(self, problem: Problem) -> None:
        if self._is_up:
            self.back()
        self.overlays.report(problem)

    def _toggle_route(self, maze: Maze, is_on: bool) -> None:
        self._shows_route = is_on
        if is_on:
            self._on_route_seen(maze)
