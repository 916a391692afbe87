"""Pupils' scripts from the owner's machine, each racing in the owner's room from a process of its own."""

import asyncio
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from types import FrameType

import msgspec

from mouserace.bots.script import load_script
from mouserace.bots.script_file import Call, ScriptFile
from mouserace.problem import Problem
from mouserace.protocol.commands import Hello
from mouserace.protocol.message import VERSION
from mouserace.rules.refusals import Reason
from mouserace.storage.keys import key
from mouserace.text import NAME_LENGTH
from mouserace.workers import Parent
from mouserace_client.address import Address
from mouserace_client.lesson.endings import Failure, cut_short, sendable_calls
from mouserace_client.lesson.pupils import Pupil, Roster
from mouserace_client.lesson.supervisor import Supervisor
from mouserace_client.lesson.workplace import Workplace
from mouserace_client.net.bot import Bot, Plan
from mouserace_client.refusals import Rejection
from mouserace_client.session.local_player import Destination

HEARTBEAT_S = 0.5
SECONDS_FOR_A_STEP = 3


class _Report(msgspec.Struct):
    seat: int = 0
    failure: Failure | None = None
    stopped_at: tuple[Call, ...] = ()
    has_left: bool = False
    """The bot has given up its seat, or never had one."""


class Entrants:
    """It calls from other threads: `report` with what goes wrong, and `vacate` with a dead script's seat."""

    def __init__(self, report: Callable[[Problem], object], vacate: Callable[[int], object]) -> None:
        self._vacate = vacate
        self._report = report
        self._running: dict[Path, Pupil] = {}
        """By submission."""
        self._stop = threading.Event()
        self.errors: dict[Path, Problem] = {}
        """The latest of each submission."""

    def add(self, roster: Roster, to: Destination) -> None:
        """A pupil who is in already keeps their seat, and races next with the files given now."""
        for problem in roster.left_out:
            self._note(Path(str(problem.values["path"])), problem)
        for pupil in roster.pupils:
            self.errors.pop(pupil.submission, None)
            is_in = pupil.submission in self._running
            self._running[pupil.submission] = pupil
            if not is_in:
                arguments = pupil, to, self._running, self._stop
                threading.Thread(target=self._follow, args=arguments, daemon=True).start()

    def withdraw(self) -> None:
        self._stop.set()
        self._running, self.errors, self._stop = {}, {}, threading.Event()

    def _follow(
        self, pupil: Pupil, to: Destination, running: dict[Path, Pupil], stop: threading.Event
    ) -> None:
        hello = Hello(VERSION, pupil.name[:NAME_LENGTH].strip(), to.password, to.room_password, bot=True)
        seat, has_left = 0, False
        stack: tuple[Call, ...] = ()
        with (
            pupil.workplace() as workplace,
            Supervisor(
                _Entry(workplace, to.address, to.room, hello), _Report, SECONDS_FOR_A_STEP, stop
            ) as bot,
        ):
            while report := bot.receive():
                seat, stack, has_left = report.seat or seat, report.stopped_at or stack, report.has_left
                if report.failure:
                    self._note(pupil.submission, _named(report.failure.error(), pupil))
                if running[pupil.submission] is not pupil and workplace.scratch:
                    pupil = running[pupil.submission]
                    pupil.copy_to(workplace.scratch)
        del running[pupil.submission]
        if not stop.is_set() and (bot.ending != "exit" or not has_left):
            error = cut_short(ScriptFile(pupil.script), bot.ending, SECONDS_FOR_A_STEP, stack)
            self._note(pupil.submission, _named(error, pupil))
            self._vacate(seat)  # or the race would wait for it to come back

    def _note(self, submission: Path, problem: Problem) -> None:
        self.errors[submission] = problem
        self._report(problem)


def _named(problem: Problem, pupil: Pupil) -> Problem:
    """Its file's path begins at the submission: a whole path has no room, and a bare bot.py names nobody."""
    with suppress(KeyError, ValueError):
        problem.values["file"] = Path(str(problem.values["file"])).relative_to(pupil.submission.parent)
    return problem


@dataclass(frozen=True)
class _Entry:
    """The job of one script's process."""

    workplace: Workplace
    address: Address
    room: str
    hello: Hello

    def __call__(self, parent: Parent) -> None:
        try:
            with suppress(asyncio.CancelledError):
                asyncio.run(self._race(parent))
        except Problem as problem:
            if not (isinstance(problem, Rejection) and problem.code in (Reason.KICKED, Reason.SHUTTING_DOWN)):
                _send(parent, _Report(failure=Failure.of(problem)))
        _send(parent, _Report(has_left=True))

    async def _race(self, parent: Parent) -> None:
        key("host"), key("machine")  # the link needs them, and their files will be out of reach
        file, loop, racing = self.workplace.enter(_is_games_own), asyncio.get_running_loop(), None

        def leave() -> None:
            frame = sys._current_frames().get(threading.main_thread().ident or 0)
            _send(parent, _Report(stopped_at=sendable_calls(file.calls_at(frame))))
            if racing:
                loop.call_soon_threadsafe(racing.cancel)

        parent.last_words = leave
        bot = Bot(self.address, self.room, self.hello, Plan(script=load_script(file), stays=True))
        bot.on_error = lambda error: _send(parent, _Report(failure=Failure.of(error)))
        racing = asyncio.create_task(bot.race())
        while not racing.done():
            _send(parent, _Report(bot.seat))  # a heartbeat, which a script that does not return holds up
            await asyncio.wait([racing], timeout=HEARTBEAT_S)
        racing.result()


def _send(parent: Parent, report: _Report) -> None:
    parent.send(msgspec.msgpack.encode(report))


def _is_games_own(file: ScriptFile, frame: FrameType) -> bool:
    """Whether a call comes from the bot's link, and not from the script or a thread of the script's."""
    is_ours = threading.current_thread().name.startswith(("MainThread", "asyncio"))
    return is_ours and not file.is_running_at(frame)
