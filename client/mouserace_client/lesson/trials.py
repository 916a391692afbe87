"""The job of a child process that takes a script or a built-in level through mazes, and what it reports."""

import io
import random
import secrets
import time
from collections.abc import Sequence
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass, field
from pathlib import Path
from types import FrameType
from typing import NamedTuple

from mouserace.bots.autopilot import Pilot
from mouserace.bots.levels import Level, LevelPilot
from mouserace.bots.marks import Marks
from mouserace.bots.script import ScriptPilot
from mouserace.bots.script_file import Call, ScriptError, ScriptFile, mouse_name
from mouserace.bots.trial import Trial
from mouserace.mazes.maze import Maze
from mouserace.problem import translatable
from mouserace.rules.settings import Settings
from mouserace.storage.replay import Replay
from mouserace_client.lesson.child import Report

Contestant = Path | Level

LONG_RUN = 10_000
"""The time limit starts again after this many beats, for the sake of large mazes."""
MOST_PRINTED = 1000
"""The characters that are kept from one beat."""


class Course(NamedTuple):
    maze: Maze
    name: str
    """Its code, or its file."""
    code: str | None = None


class Thought(NamedTuple):
    """What a script showed in one beat."""

    time: int
    marks: Marks
    """Only those that changed."""
    printed: str


@dataclass
class Run:
    replay: Replay
    beats: int = 0
    error: ScriptError | None = None
    thoughts: list[Thought] = field(default_factory=list)
    is_cut_short: bool = False
    """Its process was ended, or ended itself."""

    @property
    def steps(self) -> int:
        return len(self.replay.steps[0])

    @property
    def is_solved(self) -> bool:
        return self.replay.results.first is not None


class Stopped(NamedTuple):
    run: Run
    stack: tuple[Call, ...]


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
        return text


class _Attempt:
    """One course, while it is being run."""

    def __init__(self, course: Course, settings: Settings, name: str, *, keeps_thoughts: bool) -> None:
        self.course = course
        self._keeps_thoughts = keeps_thoughts
        self.trial = Trial(course.maze, settings, name)
        self.printed = _Printed()
        self.marks = Marks()
        self._shown = Marks()
        self._thoughts: list[Thought] = []

    def note_thought(self) -> None:
        if not self._keeps_thoughts:
            return
        changes, printed = self.marks.changes_from(self._shown), self.printed.take()
        if changes.colours or changes.labels or printed:
            self._shown.apply(changes)
            self._thoughts.append(Thought(self.trial.time, changes, printed))

    def end(self, error: ScriptError | None = None) -> Run:
        race, racer = self.trial.race, self.trial.racer
        race.stop(racer, "stopped")
        self.note_thought()
        results, steps = race.results(self.course.code), [racer.steps.tolist()]
        replay = Replay(
            secrets.token_hex(16),
            time.time(),
            race.maze,
            race.settings,
            results,
            steps,
            [],
            race.seed,
            race.order.tolist(),
        )
        return Run(replay, self.trial.beats, error, self._thoughts)


@dataclass
class TrialsJob:
    contestant: Contestant
    courses: Sequence[Course]
    settings: Settings
    keeps_thoughts: bool
    _file: ScriptFile | None = None
    _attempt: _Attempt | None = None

    def run(self, report: Report) -> None:
        self._file = ScriptFile(self.contestant) if isinstance(self.contestant, Path) else None
        for course in self.courses:
            self._attempt = attempt = self._begin(course)
            report(attempt.end(self._try(attempt, report)))

    def stop(self, report: Report, frame: FrameType | None) -> None:
        if self._attempt:
            stack = self._file.calls_at(frame) if self._file else ()
            report(Stopped(self._attempt.end(), stack))

    def unrun(self, course: Course) -> Run:
        return self._begin(course).end()

    def _begin(self, course: Course) -> _Attempt:
        who = self.contestant
        name = mouse_name(who) if isinstance(who, Path) else who
        return _Attempt(course, self.settings, name, keeps_thoughts=self.keeps_thoughts)

    def _try(self, attempt: _Attempt, report: Report) -> ScriptError | None:
        trial = attempt.trial

        def after_choice() -> None:
            attempt.note_thought()
            if trial.beats % LONG_RUN == 0:
                report(None)

        try:
            with redirect_stdout(attempt.printed), redirect_stderr(attempt.printed):
                trial.run(self._pilot(attempt), after_choice)
        except ScriptError as error:
            return error
        if self._file and trial.racer.finish is None and len(trial.racer.steps) >= trial.most_steps:
            wording = translatable("{file}, line {line}: the mouse is still not home after {steps} steps.")
            return self._file.error(wording, steps=trial.most_steps)
        return None

    def _pilot(self, attempt: _Attempt) -> Pilot:
        """Chance follows from the maze, so that a run can be repeated on its own."""
        seed = int(attempt.course.maze.fingerprint(), 16)
        if not isinstance(self.contestant, Path):
            return LevelPilot(self.contestant, seed, attempt.trial.race.field.depths)
        assert self._file
        random.seed(seed)
        pilot = ScriptPilot(self._file)
        attempt.marks = pilot.marks
        return pilot
