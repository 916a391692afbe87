"""Runs a script for the window, and again whenever it or a module beside it is saved."""

import secrets
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from mouserace.bots.levels import Level
from mouserace.bots.script_file import mouse_name
from mouserace.rules.settings import Settings
from mouserace_client.home.recordings import Recording, load_recording
from mouserace_client.lesson.courses import Course, generated_courses
from mouserace_client.lesson.runs import Run, runs_of
from mouserace_client.lesson.trials import TrialsJob
from mouserace_client.lesson.workplace import Workplace

LOOK_EVERY_S = 0.25
SECONDS = 5
"""Longer than for grading, because marks take time."""


class Watcher:
    """It works, and calls back, on a thread of its own."""

    def __init__(
        self, contestant: Path | Level, course: Course, settings: Settings, on_run: Callable[[Run], object]
    ) -> None:
        self.script = contestant if isinstance(contestant, Path) else None
        self._name = mouse_name(contestant) if isinstance(contestant, Path) else contestant
        steerer = Workplace(contestant) if isinstance(contestant, Path) else contestant
        self._job = TrialsJob(steerer, settings, SECONDS, keeps_thoughts=True)
        self._course = course
        self._on_run = on_run
        self._wants_another = False
        self._stopped = threading.Event()

    def start(self, began: Callable[[], object], ended: Callable[[Run, Recording], object]) -> None:
        self._stopped = threading.Event()
        threading.Thread(target=self._watch, args=[self._stopped, began, ended], daemon=True).start()

    def stop(self) -> None:
        self._stopped.set()

    def try_another_maze(self) -> None:
        self._wants_another = True

    def _watch(
        self, stopped: threading.Event, began: Callable[[], object], ended: Callable[[Run, Recording], object]
    ) -> None:
        tried, saved = None, self._saved_at()
        while not stopped.is_set():
            # An editor may save in several steps, so the files must have stood still since the last look.
            earlier, saved = saved, self._saved_at()
            if saved == earlier and (saved != tried or self._wants_another):
                began()
                if self._wants_another:
                    self._wants_another = False
                    [self._course] = generated_courses(secrets.token_hex(4), 1, self._job.settings)
                tried = saved
                for run in runs_of(self._job, self._name, [self._course], stopped):
                    if not stopped.is_set():
                        ended(run, load_recording(run.replay))
                        self._on_run(run)
            stopped.wait(LOOK_EVERY_S)

    def _saved_at(self) -> dict[Path, int]:
        times = {}
        for path in [self.script, *self.script.parent.glob("*.py")] if self.script else []:
            with suppress(OSError):
                times[path] = path.stat().st_mtime_ns
        return times
