"""Runs a class's scripts and the built-in levels on the same mazes, and ranks them."""

import os
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from math import inf
from pathlib import Path
from typing import get_args

from mouserace.bots.levels import Level
from mouserace.rules.placing import placed
from mouserace.rules.settings import Settings
from mouserace_client.lesson.courses import Course
from mouserace_client.lesson.pupils import Pupil
from mouserace_client.lesson.runs import Run, runs_of
from mouserace_client.lesson.trials import TrialsJob


@dataclass
class Grade:
    contestant: Pupil | Level
    mazes: int
    place: int | None = None
    """Among the pupils. A level has none."""
    tried: int = 0
    """Fewer than `mazes` if the script was hopeless."""
    solved: int = 0
    steps: int = 0
    """Like `beats` and `shortest`, the sum over the mazes that it solved."""
    beats: int = 0
    shortest: int = 0
    worst: tuple[Course, Run] | None = None

    @property
    def name(self) -> str:
        return self.contestant.name if isinstance(self.contestant, Pupil) else self.contestant

    @property
    def script(self) -> Path | None:
        return self.contestant.script if isinstance(self.contestant, Pupil) else None

    @property
    def steps_ratio(self) -> float | None:
        return round(self.steps / self.shortest, 2) if self.solved else None

    @property
    def time_ratio(self) -> float | None:
        """It also counts the beats that were lost to walls and to hesitating."""
        return round(self.beats / self.shortest, 2) if self.solved else None

    def add(self, course: Course, run: Run) -> None:
        self.tried += 1
        if run.is_solved:
            self.solved += 1
            self.steps += run.steps
            self.beats += run.beats
            self.shortest += run.replay.results.shortest
        if self.worst is None or _badness(run) > _badness(self.worst[1]):
            self.worst = course, run


def grade_all(
    pupils: Sequence[Pupil],
    courses: Sequence[Course],
    seconds: float,
    advance: Callable[[int], object],
    *,
    is_trusted: bool = False,
) -> list[Grade]:
    """Best first. `advance` is told, from other threads, how many more runs are done."""
    grades = [Grade(contestant, len(courses)) for contestant in (*pupils, *get_args(Level))]
    stop = threading.Event()

    def fill_in(grade: Grade) -> None:
        with ExitStack() as stack:
            who = grade.contestant
            steerer = (
                stack.enter_context(who.workplace(is_trusted=is_trusted)) if isinstance(who, Pupil) else who
            )
            job = TrialsJob(steerer, Settings(), seconds, keeps_thoughts=False)
            for run, course in zip(runs_of(job, grade.name, courses, stop), courses, strict=False):
                grade.add(course, run)
                advance(1)
        advance(grade.mazes - grade.tried)

    # One more than the cores, since a script's process rests while its last run is checked.
    with ThreadPoolExecutor((os.cpu_count() or 1) + 1) as pool:
        try:
            list(pool.map(fill_in, grades))
        finally:  # for Ctrl+C
            stop.set()
    for place, grade in placed((grade for grade in grades if grade.script), _rank):
        grade.place = place
    return sorted(grades, key=lambda grade: (_rank(grade), grade.name))


def _rank(grade: Grade) -> tuple[int, ...]:
    return -grade.solved, *(round(100 * (ratio or 0)) for ratio in (grade.steps_ratio, grade.time_ratio))


def _badness(run: Run) -> float:
    return run.steps / run.replay.results.shortest if run.is_solved else inf
