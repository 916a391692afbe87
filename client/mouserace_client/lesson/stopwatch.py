"""Times a script from inside its process, by the processor, and interrupts it when its time is up.

The process lives on, so the next maze can begin at once.
"""

import _thread
import signal
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from time import process_time, sleep
from types import FrameType

from mouserace.bots.script_file import Interruption, ScriptFile
from mouserace.problem import Problem
from mouserace_client.lesson.endings import TOO_SLOW

TICK_S = 0.04
HURRIED_S = 0.1
"""For one step of a script that has been hanging, unless it has shown that its steps take longer."""

_SIGNAL = signal.SIGABRT
"""Only pretended, which works on Windows too. Any would do that a script has no use for."""


class Stopwatch:
    def __init__(self, seconds: float) -> None:
        self.overrun: Problem | None = None
        self._has_loaded = False
        """Until the script has loaded once, it may be importing a large library, and is not hurried."""
        self._seconds = seconds
        self._timed: tuple[ScriptFile, Callable[[], int], bool] | None = None
        self._began = self._beat_began = self._beat_s = self._longest_beat_s = 0.0
        self._beat = 0
        signal.signal(_SIGNAL, self._check)
        threading.Thread(target=self._tick, daemon=True).start()

    @contextmanager
    def timing(self, file: ScriptFile, beat: Callable[[], int], *, is_hurried: bool) -> Iterator[None]:
        self.restart()
        self.overrun, self._beat, self._beat_began, self._beat_s = None, 0, self._began, 0
        self._timed = file, beat, is_hurried
        try:
            yield
        finally:
            self._timed = None
            self._has_loaded = True

    def restart(self) -> None:
        self._began = process_time()

    def note_loaded(self) -> None:
        if not self._has_loaded:
            self._beat_began, self._beat_s, self._has_loaded = process_time(), 0, True

    def insist(self) -> None:
        """Between two steps, for a script that caught its interruption and went on."""
        if self.overrun:
            raise Interruption(self.overrun)

    def _tick(self) -> None:
        while True:
            sleep(TICK_S)
            _thread.interrupt_main(_SIGNAL)

    def _check(self, _signal: int, frame: FrameType | None) -> None:
        """It raises again at each tick, in case the script catches everything."""
        if self._timed is None:
            return
        (file, beat, is_hurried), now = self._timed, process_time()
        if beat() != self._beat:
            self._longest_beat_s = max(self._longest_beat_s, self._beat_s)
            self._beat, self._beat_began = beat(), now
        self._beat_s = now - self._beat_began
        hurried_s = max(HURRIED_S, 3 * self._longest_beat_s)
        is_hanging = is_hurried and self._has_loaded and self._beat_s > hurried_s
        if (is_hanging or now - self._began > self._seconds) and file.is_running_at(frame):
            self.overrun = Problem(TOO_SLOW, seconds=f"{hurried_s if is_hanging else self._seconds:.3g}")
            self.insist()
