"""Scripts from the owner's folder, each racing in the owner's room from a process of its own."""

import asyncio
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from types import FrameType
from typing import NamedTuple

from mouserace.bots.script import load_script
from mouserace.bots.script_file import Call, ScriptError, ScriptFile
from mouserace.problem import Problem
from mouserace.protocol.commands import Hello
from mouserace.protocol.message import VERSION
from mouserace.rules.refusals import Reason
from mouserace.text import NAME_LENGTH
from mouserace_client.address import Address
from mouserace_client.lesson.child import Report
from mouserace_client.lesson.endings import cut_short
from mouserace_client.lesson.folders import names_of
from mouserace_client.lesson.supervisor import Limits, Supervisor
from mouserace_client.net.bot import Bot, Plan
from mouserace_client.refusals import Rejection
from mouserace_client.session.local_player import Destination

HEARTBEAT_S = 0.5


class _Heartbeat(NamedTuple):
    seat: int


class _Stopped(NamedTuple):
    stack: tuple[Call, ...]


class _Left:
    """The bot has given up its seat, or never had one."""


class Entrants:
    """It calls from other threads: `report` with what goes wrong, and `vacate` with a dead script's seat."""

    def __init__(self, report: Callable[[Problem], object], vacate: Callable[[int], object]) -> None:
        self._vacate = vacate
        self._report = report
        self._running: dict[Path, Supervisor] = {}
        self.errors: dict[Path, Problem] = {}
        """The latest of each script."""

    def add(self, scripts: Sequence[Path], to: Destination) -> None:
        """Any that is in already is left as it is."""
        for script, name in names_of(scripts).items():
            if script not in self._running:
                self.errors.pop(script, None)
                hello = Hello(VERSION, name[:NAME_LENGTH] or "Bot", to.password, to.room_password, bot=True)
                self._running[script] = Supervisor(_Entry(script, to.address, to.room, hello), Limits())
                threading.Thread(target=self._follow, args=[script, self._running], daemon=True).start()

    def withdraw(self) -> None:
        running, self._running, self.errors = self._running, {}, {}
        for supervisor in list(running.values()):
            supervisor.stop()

    def _follow(self, script: Path, running: dict[Path, Supervisor]) -> None:
        supervisor, seat, has_left = running[script], 0, False
        stack: tuple[Call, ...] = ()
        for report in supervisor.reports():
            match report:
                case Problem():
                    self._note(script, report)
                case _Heartbeat():
                    seat = report.seat
                case _Stopped():
                    stack = report.stack
                case _Left():
                    has_left = True
        del running[script]
        if running is self._running and (supervisor.ending != "exit" or not has_left):
            self._note(script, cut_short(ScriptFile(script), supervisor.ending, Limits(), stack))
            self._vacate(seat)  # or the race would wait for it to come back

    def _note(self, script: Path, problem: Problem) -> None:
        problem = problem.without_folders() if isinstance(problem, ScriptError) else problem
        self.errors[script] = problem
        self._report(problem)


@dataclass
class _Entry:
    """The job of one script's process."""

    script: Path
    address: Address
    room: str
    hello: Hello
    _leave: Callable[[], object] | None = None

    def run(self, report: Report) -> None:
        try:
            with suppress(asyncio.CancelledError):
                asyncio.run(self._race(report))
        except Problem as problem:
            if not (isinstance(problem, Rejection) and problem.code in (Reason.KICKED, Reason.SHUTTING_DOWN)):
                report(problem)
        report(_Left())

    def stop(self, report: Report, frame: FrameType | None) -> None:
        report(_Stopped(ScriptFile(self.script).calls_at(frame)))
        if self._leave:
            self._leave()

    async def _race(self, report: Report) -> None:
        bot = Bot(self.address, self.room, self.hello, Plan(script=load_script(self.script), stays=True))
        bot.on_error = report
        racing, loop = asyncio.create_task(bot.race()), asyncio.get_running_loop()
        self._leave = lambda: loop.call_soon_threadsafe(racing.cancel)
        while not racing.done():
            report(_Heartbeat(bot.seat))  # which a script that does not return holds up
            await asyncio.wait([racing], timeout=HEARTBEAT_S)
        racing.result()
