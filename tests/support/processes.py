"""Running the real command line, and waiting for things to happen."""

import os
import re
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

MOUSERACE = [sys.executable, "-m", "mouserace_client"]


def wait_for(condition, *, seconds=30):
    """Returns the first true value of `condition()`."""
    give_up = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < give_up, f"still not true after {seconds} s"
        time.sleep(0.02)
    return value


def mouserace(*arguments, **environment):
    """Run a command to its end."""
    command = [*MOUSERACE, *map(str, arguments)]
    return subprocess.run(
        command, capture_output=True, encoding="utf-8", timeout=90, env=os.environ | environment
    )


@contextmanager
def running(command, **environment):
    """A process that is killed, if need be, when the block ends."""
    with subprocess.Popen(
        [str(part) for part in command],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
        env=os.environ | environment,
    ) as process:
        try:
            yield process
        finally:
            process.kill()


@dataclass
class RunningServer:
    process: subprocess.Popen
    port: int

    @property
    def address(self):
        return f"127.0.0.1:{self.port}"

    def url(self, room="main"):
        return f"ws://{self.address}/rooms/{room}"


@contextmanager
def server(*options, port=0, **environment):
    """`mouserace serve` on loopback. Fails the test if it printed a traceback."""
    with running(
        [*MOUSERACE, "serve", "--host", "127.0.0.1", "--port", port, *options], **environment
    ) as process:
        greeting = process.stdout.readline()
        assert greeting, process.stderr.read()
        yield RunningServer(process, int(re.search(r"\d+", greeting)[0]))
        process.terminate()
        errors = process.communicate(timeout=20)[1]
        assert "Traceback" not in errors, errors


def is_alive(pid):
    try:
        return "zombie" not in Path(f"/proc/{pid}/status").read_text()
    except OSError:
        return False
