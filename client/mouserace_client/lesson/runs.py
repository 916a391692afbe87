"""A script or a built-in level, run through mazes with no clock in a process of its own."""

from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path

from mouserace.bots.script_file import ScriptFile
from mouserace.rules.settings import Settings
from mouserace_client.lesson.endings import cut_short
from mouserace_client.lesson.supervisor import Limits, Supervisor
from mouserace_client.lesson.trials import Contestant, Course, Run, Stopped, TrialsJob


class Runs:
    """Iterating gives a run for each course, and ends early after one that broke a limit or exited."""

    def __init__(
        self,
        contestant: Contestant,
        courses: Sequence[Course],
        settings: Settings,
        limits: Limits,
        *,
        keeps_thoughts: bool = False,
    ) -> None:
        self._limits = limits
        self._job = TrialsJob(contestant, courses, settings, keeps_thoughts)
        self._supervisor = Supervisor(self._job, self._limits)
        self.stop = self._supervisor.stop

    def __iter__(self) -> Iterator[Run]:
        job, supervisor = self._job, self._supervisor
        with closing(supervisor.reports()) as reports:
            for course in job.courses:
                report = next(filter(None, reports), None)
                if isinstance(report, Run) and supervisor.ending == "exit":  # no limit has been broken
                    yield report
                    continue
                run, stack = report if isinstance(report, Stopped) else (job.unrun(course), ())
                run.error = cut_short(
                    ScriptFile(Path(job.contestant)), supervisor.ending, self._limits, stack
                )
                run.is_cut_short = True
                yield run
                return
