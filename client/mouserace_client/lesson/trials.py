"""The job of a process that takes a script or a built-in level through mazes, and what it reports.

It reports the choice of each beat, and no result: `runs` works that out, where no script can reach.
"""

import io
import random
import sys
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from threading import main_thread
from typing import NamedTuple

import msgspec

from mouserace.bots.autopilot import Pilot
from mouserace.bots.levels import Level, LevelPilot
from mouserace.bots.marks import Marks
from mouserace.bots.script import ScriptPilot
from mouserace.bots.script_file import Call, Interruption, ScriptError, ScriptFile
from mouserace.bots.trial import Trial
from mouserace.mazes.maze import Maze
from mouserace.problem import translatable
from mouserace.rules.settings import Settings
from mouserace.workers import Parent
from mouserace_client.lesson.endings import Failure, sendable, sendable_calls
from mouserace_client.lesson.stopwatch import Stopwatch
from mouserace_client.lesson.workplace import Workplace

LONG_RUN = 10_000
"""The time limit starts again after this many beats, for the sake of large mazes."""
MOST_PRINTED = 1000
"""The characters that are kept from one beat."""


class Order(NamedTuple):
    maze: Maze
    is_hurried: bool
    """The script has been hanging, so it gets less time for a step."""


class Thought(NamedTuple):
    """What a script showed in one beat."""

    time: int
    marks: Marks
    """Only those that changed."""
    printed: str


class Attempt(msgspec.Struct, tag=True):
    """The report on one maze."""

    choices: bytes = b""
    """As `Trial.choices` has them."""
    thoughts: list[Thought] = []
    failure: Failure | None = None
    is_out_of_time: bool = False
    stopped_at: tuple[Call, ...] = ()
    """The calls that were under way, if the process was dismissed."""


class StillGoing(msgspec.Struct, tag=True):
    """Another LONG_RUN beats have passed."""


@dataclass(frozen=True)
class TrialsJob:
    contestant: Workplace | Level
    settings: Settings
    seconds: float
    keeps_thoughts: bool

    def __call__(self, parent: Parent) -> None:
        def report(message: Attempt | StillGoing) -> None:
            parent.send(msgspec.msgpack.encode(message))

        if isinstance(self.contestant, Workplace):
            steerer: ScriptFile | Level = self.contestant.enter()
        else:
            steerer = self.contestant
        stopwatch = Stopwatch(self.seconds)
        while True:
            runner = _Runner(self, steerer, parent.receive(), stopwatch, report)
            parent.last_words = runner.report_stop
            runner.run()


class _Printed(io.TextIOWrapper):
    """A stream with all that a script may expect of one. It keeps only the start of what it is given."""

    def __init__(self) -> None:
        super().__init__(io.BytesIO(), "utf-8")
        self._kept = ""

    def write(self, text: str) -> int:
        self._kept += text[: MOST_PRINTED - len(self._kept)]
        return len(text)

    def take(self) -> str:
        text, self._kept = self._kept, ""
        return sendable(text)


class _Runner:
    """Runs one maze."""

    def __init__(
        self,
        job: TrialsJob,
        steerer: ScriptFile | Level,
        order: Order,
        stopwatch: Stopwatch,
        report: Callable[[Attempt | StillGoing], None],
    ) -> None:
        self._job, self._steerer, self._order = job, steerer, order
        self._stopwatch, self._report = stopwatch, report
        self._trial = Trial(order.maze, job.settings, "")
        self._printed = _Printed()
        self._marks, self._shown = Marks(), Marks()
        self._thoughts: list[Thought] = []

    def run(self) -> None:
        # Chance follows from the maze, so that a run can be repeated on its own.
        seed, trial = int(self._order.maze.fingerprint(), 16), self._trial
        if not isinstance(self._steerer, ScriptFile):
            trial.run(LevelPilot(self._steerer, seed, trial.race.field.depths), self._after_choice)
            self._report(self._attempt())
            return
        random.seed(seed)
        error = self._run_script(self._steerer)
        failure, is_out_of_time = error and Failure.of(error), self._stopwatch.overrun is not None
        self._report(msgspec.structs.replace(self._attempt(), failure=failure, is_out_of_time=is_out_of_time))

    def report_stop(self) -> None:
        """From another thread."""
        attempt, frame = self._attempt(), sys._current_frames().get(main_thread().ident or 0)
        if isinstance(self._steerer, ScriptFile):
            attempt.stopped_at = sendable_calls(self._steerer.calls_at(frame))
        self._report(attempt)

    def _run_script(self, file: ScriptFile) -> ScriptError | None:
        trial, printed = self._trial, self._printed
        timing = self._stopwatch.timing(file, lambda: len(trial.choices), is_hurried=self._order.is_hurried)
        try:
            with timing, redirect_stdout(printed), redirect_stderr(printed):
                trial.run(self._load(file), self._after_choice)
        except ScriptError as error:
            return error
        except (Interruption, KeyboardInterrupt) as error:  # this process hears no real Ctrl+C
            return file.blame(error)
        if trial.racer.finish is None and len(trial.racer.steps) >= trial.most_steps:
            wording = translatable("{file}, line {line}: the mouse is still not home after {steps} steps.")
            return file.error(wording, steps=trial.most_steps)
        return None

    def _load(self, file: ScriptFile) -> Pilot:
        pilot = ScriptPilot(file)
        self._stopwatch.note_loaded()
        self._marks = pilot.marks
        return pilot

    def _after_choice(self) -> None:
        self._note_thought()
        self._stopwatch.insist()
        if len(self._trial.choices) % LONG_RUN == 0:
            self._stopwatch.restart()
            self._report(StillGoing())

    def _note_thought(self) -> None:
        if not self._job.keeps_thoughts:
            return
        changes, printed = self._marks.changes_from(self._shown), self._printed.take()
        if changes.colours or changes.labels or printed:
            self._shown.apply(changes)
            self._thoughts.append(Thought(self._trial.time, changes, printed))

    def _attempt(self) -> Attempt:
        self._note_thought()
        return Attempt(bytes(self._trial.choices), self._thoughts)
