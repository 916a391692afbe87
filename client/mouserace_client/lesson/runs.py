"""Has a script or a level choose its steps in a process of its own, and runs those through the rules here."""

import secrets
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path

from mouserace.bots.script_file import ScriptError, ScriptFile
from mouserace.bots.trial import Trial
from mouserace.problem import translatable
from mouserace.storage.replay import Replay
from mouserace.text import NAME_LENGTH
from mouserace_client.lesson.courses import Course
from mouserace_client.lesson.endings import cut_short
from mouserace_client.lesson.supervisor import Supervisor
from mouserace_client.lesson.trials import Attempt, Order, StillGoing, Thought, TrialsJob
from mouserace_client.lesson.workplace import Workplace

HANGS_BEFORE_HURRYING = 2
KILLS_BEFORE_GIVING_UP = 3
"""Only if they were the very first mazes, so that a script which gets through any is tried on all."""
SPARE_S = 1
"""For the stopwatch in the script's process to act first. The supervisor's way costs a new process."""


@dataclass
class Run:
    replay: Replay
    beats: int
    """With those spent sliding or trapped, in which nothing is chosen."""
    error: ScriptError | None
    thoughts: list[Thought]

    @property
    def steps(self) -> int:
        return len(self.replay.steps[0])

    @property
    def is_solved(self) -> bool:
        return self.replay.results.first is not None


def runs_of(job: TrialsJob, name: str, courses: Sequence[Course], stop: threading.Event) -> Iterator[Run]:
    """A run for each course, unless it is stopped or the script is hopeless."""
    who = job.contestant
    file = ScriptFile(who.script if isinstance(who, Workplace) else Path(who))
    supervisor: Supervisor | None = None
    hangs = kills = 0
    with ExitStack() as process:
        for tried, course in enumerate(courses):
            if stop.is_set() or kills == tried == KILLS_BEFORE_GIVING_UP:
                return
            supervisor = supervisor or process.enter_context(
                Supervisor(job, Attempt | StillGoing, job.seconds + SPARE_S, stop)
            )
            supervisor.send(Order(course.maze, hangs >= HANGS_BEFORE_HURRYING))
            trial = Trial(course.maze, job.settings, name[:NAME_LENGTH])
            while isinstance(report := supervisor.receive(), StillGoing):
                pass
            attempt, ending = report or Attempt(), supervisor.ending
            run, was_killed = _judged(attempt, trial, course, file), ending != "exit"
            if was_killed or report is None:
                process.close()
                supervisor = None
                run.error = (
                    None if run.is_solved else cut_short(file, ending, job.seconds, attempt.stopped_at)
                )
            hangs = hangs + 1 if was_killed or attempt.is_out_of_time else 0
            kills += was_killed
            yield run


def _judged(attempt: Attempt, trial: Trial, course: Course, file: ScriptFile) -> Run:
    error = attempt.failure.error() if attempt.failure else None
    if not trial.follow(attempt.choices) and not error:
        wording = translatable("{file}: the steps that it chose do not take the mouse home by the rules.")
        error = file.error(wording)
    race = trial.race
    replay = Replay(
        secrets.token_hex(16),
        time.time(),
        race.maze,
        race.settings,
        race.results(course.code),
        [trial.racer.steps.tolist()],
        [],
        race.seed,
        race.order.tolist(),
    )
    return Run(replay, trial.time // race.settings.pace, error, attempt.thoughts)
