"""The server as a window's child process.

The window writes one line of options to standard input, which keeps the password out of the process list, and
reads one line back. Writing `stop` ends the server at once. If the window just goes, the server stays until
its last player has gone too.
"""

import asyncio
import os
import sys
import threading

import msgspec

from mouserace.problem import Problem
from mouserace_server.options import Options
from mouserace_server.serving import Serving, run


def _reply(**fields: object) -> None:
    sys.stdout.buffer.write(msgspec.json.encode(fields, enc_hook=str) + b"\n")
    sys.stdout.buffer.flush()


async def _tend(running: Serving, stop: asyncio.Event) -> None:
    loop, orphaned = asyncio.get_running_loop(), asyncio.Event()

    def listen_to_window() -> None:
        # Unbuffered, since a thread that holds the lock of sys.stdin would abort the interpreter's exit.
        said = os.read(sys.stdin.fileno(), 16)
        loop.call_soon_threadsafe(stop.set if said else orphaned.set)

    _reply(port=running.port, addresses=running.addresses)
    threading.Thread(target=listen_to_window, daemon=True).start()
    await orphaned.wait()
    while running.server.rooms:
        await asyncio.sleep(0.2)
    stop.set()


if __name__ == "__main__":
    try:
        run(msgspec.json.decode(sys.stdin.buffer.readline(), type=Options), _tend)
    except Problem as problem:
        _reply(template=problem.template, values=problem.values)
