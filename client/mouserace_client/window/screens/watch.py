"""A student's script on one maze, step by step, with what it paints and prints. Saving it runs it again."""

from bisect import bisect_right
from functools import partial

from mouserace.bots.marks import Marks
from mouserace.rules.clock import SECOND
from mouserace.rules.racers import stamped
from mouserace_client import wording
from mouserace_client.background import Background
from mouserace_client.home.recordings import Recording
from mouserace_client.language import _, word
from mouserace_client.lesson.endings import heading_of
from mouserace_client.lesson.runs import Run
from mouserace_client.lesson.watching import Watcher
from mouserace_client.window.board.tints import draw_labels, draw_tints
from mouserace_client.window.parts.fields import zoom_buttons
from mouserace_client.window.parts.playback import WIDE_SPEEDS, Playback
from mouserace_client.window.parts.rerun import Rerun
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.canvas import LINE_HEIGHT
from mouserace_client.window.ui.controls import Action
from mouserace_client.window.ui.rect import Rect
from mouserace_client.window.ui.theme import CONTROL, UNIT
from mouserace_client.window.ui.view import View
from mouserace_client.window.ui.widgets import Ui

CALLS_SHOWN = 3


class WatchScreen(View):
    def __init__(self, watcher: Watcher, close: Action, background: Background) -> None:
        self._watcher = watcher
        self._close = close
        self._background = background
        self._playback = Playback(SECOND, WIDE_SPEEDS)
        self._shown: tuple[Run, Rerun] | None = None
        self._is_running = True
        self._stamps: list[int] = []
        self._marks, self._thoughts = Marks(), 0
        """The marks so far, and how many of the run's thoughts they include."""

    def enter(self) -> None:
        post = self._background.post
        self._watcher.start(lambda: post(self._note_start), lambda *done: post(partial(self._begin, *done)))

    def leave(self) -> None:
        self._watcher.stop()

    def update(self, now: int) -> None:
        if self._shown is None:
            return
        run, rerun = self._shown
        self._playback.update(now)
        rerun.move_to(round(self._playback.position))
        due = bisect_right(run.thoughts, rerun.time, key=lambda thought: thought.time)
        if due < self._thoughts:
            self._marks, self._thoughts = Marks(), 0
        for thought in run.thoughts[self._thoughts : due]:
            self._marks.apply(thought.marks)
        self._thoughts = due

    def describe(self, ui: Ui) -> None:
        area = ui.whole.inset(UNIT + 2)
        side = area.cut_right(300, 12)
        close, another = side.cut_bottom(CONTROL + 4).columns(2)
        ui.button(close, _("Close"), self._close, "Esc")
        ui.button(another, _("New maze"), self._watcher.try_another_maze, "Ctrl+N")
        if self._shown is None:
            ui.progress(ui.whole, _("Running…"))
            return
        run, rerun = self._shown
        steps = self._playback.single_steps(run.replay.settings.pace)
        self._playback.describe_timeline(ui, area.cut_bottom(CONTROL + 4), steps)
        self._describe_side(ui, side, run, rerun)
        is_marked = any(thought.marks.colours or thought.marks.labels for thought in run.thoughts)
        is_stuck = bool(run.error and run.error.squares and self._playback.is_over)
        rerun.describe(ui, area, partial(self._draw_marks, ui, run, rerun) if is_marked or is_stuck else None)
        ui.notice_area = area.inset()

    def _draw_marks(self, ui: Ui, run: Run, rerun: Rerun) -> None:
        tints = {
            square: theme.from_hex(colour[1:]) for square, colour in self._marks.colours.items() if colour
        }
        if run.error and self._playback.is_over:
            tints |= dict.fromkeys(run.error.squares, theme.BARN)
        draw_tints(ui, rerun.board, tints)
        draw_labels(ui, rerun.board, self._marks.labels, tints)

    def _describe_side(self, ui: Ui, area: Rect, run: Run, rerun: Rerun) -> None:
        results, track = run.replay.results, rerun.recording.tracks[0]
        head = area.cut_top(92)
        ui.box(head, theme.INK, 14)
        head = head.inset(12, UNIT)
        row, col = (round(number) for number in track.at(rerun.time)[:2])
        step = _("Step {number}").format(number=bisect_right(self._stamps, rerun.time - 1))
        name = _("Running…") if self._is_running else results.rows[0].entrant.name
        ui.text(head.cut_top(20, 0), name, theme.SMALL, theme.WHEAT, bold=True, align="center")
        place = _("row {row}, column {col}").format(row=row, col=col)
        ui.text(head.cut_bottom(18, 0), place, theme.SMALL, theme.SAND, align="center")
        ui.text(head, step, theme.TITLE, theme.WHITE, bold=True, align="center")
        self._playback.describe_speed(ui, area.cut_top(CONTROL))
        zoom_buttons(ui, area.cut_bottom(CONTROL), rerun.board.camera.zoom)
        card = ui.card(area, 12)
        ui.text(card.cut_bottom(16, 0), results.code or "", theme.TINY, theme.SOFT_INK, align="center")
        if self._watcher.script:
            advice = _("Save the file to run it again.")
            ui.text(card.cut_bottom(16), advice, theme.TINY, theme.SOFT_INK, align="center")
        self._describe_outcome(ui, card, run)
        self._describe_printed(ui, card, run)

    def _describe_outcome(self, ui: Ui, area: Rect, run: Run) -> None:
        results = run.replay.results
        if run.error:
            error = run.error.without_folders()
            ui.paragraph(area, word(error), theme.SMALL, theme.BARN)
            for call in error.stack[-CALLS_SHOWN:]:
                ui.text(area.cut_top(16, 0), heading_of(call), theme.TINY, theme.SOFT_INK)
                ui.text(area.cut_top(16, 4).inset(UNIT, 0), call.source, theme.TINY)
            return
        result = results.rows[0]
        if result.score is not None:
            verdict = wording.points(result.score)
        elif run.is_solved:
            verdict = _("Home in {steps}").format(steps=wording.steps(run.steps))
        else:
            verdict = wording.outcome_of(result)
        ui.text(area.cut_top(24, 0), verdict, theme.BODY, theme.HEDGE, bold=True)
        ui.text(area.cut_top(20), wording.summary_of(results), theme.SMALL, theme.SOFT_INK)

    def _describe_printed(self, ui: Ui, area: Rect, run: Run) -> None:
        """The latest lines, up to this step."""
        height = theme.TINY * LINE_HEIGHT
        room = int((area.height - UNIT) / height)
        if room < 3 or not self._watcher.script:
            return
        ui.box(area, theme.faded(theme.SAND, 0.5), 8)
        texts = [thought.printed for thought in run.thoughts[: self._thoughts] if thought.printed]
        inside = area.inset(UNIT, 4)
        if not texts:
            advice = _("What you print shows here. Mark squares with mouse.paint and mouse.label.")
            ui.paragraph(inside, advice, theme.TINY, theme.SOFT_INK)
        for line in "".join(texts[-room:]).splitlines()[-room:]:
            ui.text(inside.cut_top(height, 0), line[:100], theme.TINY)

    def _note_start(self) -> None:
        self._is_running = True

    def _begin(self, run: Run, recording: Recording) -> None:
        rerun = Rerun(recording, self._background)
        if self._shown and self._shown[1].board.maze == rerun.board.maze:
            rerun.board.camera = self._shown[1].board.camera  # with its zoom
        self._stamps = [stamp for stamp, _direction in stamped(run.replay.steps[0])]
        self._shown, self._is_running = (run, rerun), False
        self._marks, self._thoughts = Marks(), 0
        self._playback.restart(max(rerun.end, run.beats * run.replay.settings.pace))
