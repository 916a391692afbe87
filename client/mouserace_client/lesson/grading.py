"""Runs a class's scripts and the built-in levels on the same mazes, and ranks them."""

import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from math import inf
from pathlib import Path
from typing import get_args

from mouserace.rules.results import placed

from mouserace.bots.levels import Level
from mouserace.rules.settings import Settings
from mouserace_client.lesson.folders import names_of
from mouserace_client.lesson.runs import Runs
from mouserace_client.lesson.supervisor import Limits
from mouserace_client.lesson.trials import Contestant, Course, Run


@dataclass
class Grade:
    name: str
    contestant: Contestant
    mazes: int
    place: int = 0
    tried: int = 0
    """Fewer than `mazes` if the script's process had to be ended."""
    solved: int = 0
    steps: int = 0
    """Like `beats` and `shortest`, the sum over the mazes that it solved."""
    beats: int = 0
    shortest: int = 0
    worst: tuple[Course, Run] | None = None

    @property
    def script(self) -> Path | None:
        return self.contestant if isinstance(self.contestant, Path) else None

    @property
    def settled(self) -> int:
        """The mazes that it has tried, or now never will."""
        return self.mazes if self.worst and self.worst[1].is_cut_short else self.tried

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
        if self.worst is None or run.is_cut_short or _badness(run) > _badness(self.worst[1]):
            self.worst = course, run


def grade_all(
    scripts: Sequence[Path], courses: Sequence[Course], limits: Limits, progress: Callable[[int, int], object]
) -> list[Grade]:
    """Best first. `progress` is told, from other threads, how many runs are done and how many there are."""
    contestants: list[tuple[str, Contestant]] = [(name, path) for path, name in names_of(scripts).items()]
    contestants += [(level, level) for level in get_args(Level)]
    grades = [Grade(name, contestant, len(courses)) for name, contestant in contestants]
    all_runs = [Runs(grade.contestant, courses, Settings(), limits) for grade in grades]

    def fill_in(grade: Grade, runs: Runs) -> None:
        for run, course in zip(runs, courses, strict=False):
            grade.add(course, run)
            progress(sum(each.settled for each in grades), len(grades) * len(courses))

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        try:
            list(pool.map(fill_in, grades, all_runs))
        finally:  # for Ctrl+C
            for runs in all_runs:
                runs.stop()
    grades.sort(key=lambda grade: grade.name)
    ranked = placed(grades, _rank)
    for place, grade in ranked:
        grade.place = place
    return [grade for _, grade in ranked]


def _rank(grade: Grade) -> tuple[int, ...]:
    return -grade.solved, *(round(100 * (ratio or 0)) for ratio in (grade.steps_ratio, grade.time_ratio))


def _badness(run: Run) -> float:
    return run.steps / run.replay.results.shortest if run.is_solved else inf
