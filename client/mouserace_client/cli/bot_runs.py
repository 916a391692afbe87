"""What `mouserace bot` does once its options are read, and what it tells the terminal."""

import asyncio
import json
import signal
import sys
from contextlib import ExitStack
from dataclasses import replace
from os.path import isfile
from pathlib import Path
from types import FrameType
from typing import TextIO

from mouserace.bots.levels import Level
from mouserace.bots.script import load_script
from mouserace.bots.script_file import Call, ScriptError, ScriptFile
from mouserace.bots.trial import Trial
from mouserace.problem import Problem, translatable
from mouserace.protocol.commands import Hello
from mouserace.rules.refusals import Refusal
from mouserace.rules.results import Results, results_as_json
from mouserace.rules.settings import Settings
from mouserace.storage.records import Records
from mouserace.storage.replay import unpack_replay
from mouserace.text import plain
from mouserace.workers import take_standard_output
from mouserace_client.cli.connecting import destination
from mouserace_client.cli.failures import INTERRUPTED, warn
from mouserace_client.cli.printing import print_results
from mouserace_client.language import _, word
from mouserace_client.lesson.courses import Course
from mouserace_client.lesson.endings import heading_of
from mouserace_client.lesson.runs import Run
from mouserace_client.lesson.watching import Watcher
from mouserace_client.net.bot import Bot, Interrupted, Plan
from mouserace_client.net.child_server import PRIVATE, ChildServer
from mouserace_client.refusals import rejection


def race(
    address: str | None, room: str | None, hello: Hello, plan: Plan, script: Path | None, *, as_json: bool
) -> None:
    output, file = _Output(as_json=as_json, has_script=bool(script)), script and ScriptFile(script)
    bot: Bot | None = None

    def interrupt(_number: int, frame: FrameType | None) -> None:
        """Unlike asyncio's own handler, this also breaks into a script that never returns."""
        _print_stack(stack := file.calls_at(frame) if file else ())
        if not (bot and bot.leave_soon()):
            raise KeyboardInterrupt
        if stack:
            raise Interrupted

    def finish(results: Results) -> None:
        _keep_replay(bot)
        output.print(results)

    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, interrupt)
    with ExitStack() as stack:
        try:
            plan = replace(plan, script=load_script(file) if file else None)
            if address is None:
                private = ChildServer(PRIVATE)
                stack.callback(private.stop)
                address = str(private.address)
            bot = Bot(*destination(address, room), hello, plan)
            bot.on_results, bot.on_error = finish, _print_error
            if plan.stays:
                bot.on_seated = _print_welcome
            results = asyncio.run(bot.race())
        except ScriptError as error:
            _print_replay(_keep_replay(bot))
            _print_stack(error.stack)
            raise
    if results is None:
        _print_replay(_keep_replay(bot))
        sys.exit(INTERRUPTED)
    finish(results)


def watch(contestant: Path | Level, course: Course, settings: Settings, *, as_json: bool) -> None:
    def tell(run: Run) -> None:
        print("".join(thought.printed for thought in run.thoughts), end="", file=sys.stderr)
        if as_json:
            print_results(run.replay.results, as_json=True)
        _print_seed(run.replay.results, sys.stderr)
        if run.error:
            _print_error(run.error)

    if isinstance(contestant, Path) and not isfile(contestant):
        raise Problem(translatable("There is no script file at {file}."), file=contestant)
    try:
        Trial(course.maze, settings, "")
    except Refusal as refusal:
        raise rejection(refusal.reason) from None

    from mouserace_client.cli.launch import launch

    launch(lambda router: router.watch_bot(Watcher(contestant, course, settings, tell)))


class _Output:
    def __init__(self, *, as_json: bool, has_script: bool) -> None:
        self._as_json = as_json
        self._json_only = take_standard_output() if as_json and has_script else None

    def print(self, results: Results) -> None:
        if self._json_only:
            self._json_only.write(f"{json.dumps(results_as_json(results))}\n".encode())
            self._json_only.flush()
            return
        print_results(results, as_json=self._as_json)
        if not self._as_json:
            _print_seed(results, sys.stdout)


def _print_welcome(name: str) -> None:
    print(_("Joined as {name}. Waiting for a race; Ctrl+C leaves.").format(name=plain(name)), file=sys.stderr)


def _print_seed(results: Results, stream: TextIO) -> None:
    if results.code:
        print(
            _("Run this maze again with --seed {code}").format(code=plain(results.code)),
            file=stream,
            flush=True,
        )


def _keep_replay(bot: Bot | None) -> Path | None:
    if not (bot and bot.recording):
        return None
    try:
        replay, records = unpack_replay(bot.recording), Records()
        records.add(replay, bot.recording)
    except Problem as problem:
        warn(word(problem))
        return None
    return records.replay_path(replay.id)


def _print_replay(path: Path | None) -> None:
    if path:
        print(_('See what happened: mouserace replay "{path}"').format(path=path), file=sys.stderr)


def _print_error(error: ScriptError) -> None:
    _print_stack(error.stack)
    warn(word(error))


def _print_stack(stack: tuple[Call, ...]) -> None:
    for call in stack:
        print(f"  {plain(heading_of(call))}\n    {call.source}", file=sys.stderr)
