"""The server as a window's child process.

The window writes one line of options to standard input, which keeps the password out of the process list, and
reads one line back. Writing `stop` ends the server at once. If the window just goes, the server stays until
its last player has gone too.
"""

import asyncio
import os
import sys
import threading
from contextlib import suppress
from functools import partial
from io import FileIO

import msgspec

from mouserace.problem import Problem
from mouserace_server.options import Options
from mouserace_server.serving import Serving, run

CHECK_EMPTY_EVERY_S = 0.2


def _take_standard_input() -> FileIO:
    """On Windows, a worker process that inherits a pipe cannot start while we wait to read from it."""
    # Unbuffered, since a thread that holds a buffer's lock would abort the interpreter's exit.
    window = FileIO(os.dup(sys.stdin.fileno()))
    with FileIO(os.devnull) as nothing:
        os.dup2(nothing.fileno(), sys.stdin.fileno())
    return window


def _reply(**fields: object) -> None:
    with suppress(OSError):  # the window has gone already
        os.write(sys.stdout.fileno(), msgspec.json.encode(fields, enc_hook=str) + b"\n")


async def _tend(window: FileIO, running: Serving, stop: asyncio.Event) -> None:
    loop, orphaned = asyncio.get_running_loop(), asyncio.Event()

    def listen_to_window() -> None:
        loop.call_soon_threadsafe(stop.set if window.readline() else orphaned.set)

    _reply(port=running.port)
    threading.Thread(target=listen_to_window, daemon=True).start()
    await orphaned.wait()
    from wakepy import keep  # slow to import. Until now the window has kept the machine awake

    with keep.running(on_fail="pass"):
        while running.server.is_needed():
            await asyncio.sleep(CHECK_EMPTY_EVERY_S)
    stop.set()


def main() -> None:
    window = _take_standard_input()
    if options := window.readline():
        try:
            run(msgspec.json.decode(options, type=Options), partial(_tend, window))
        except Problem as problem:
            _reply(template=problem.template, values=problem.values)


if __name__ == "__main__":
    main()
