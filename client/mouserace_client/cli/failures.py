"""How the command ends on bad input: one line on standard error, and exit status 2."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

from mouserace.problem import Problem
from mouserace.text import plain
from mouserace_client.language import word

INTERRUPTED = 130


def fail(cause: str) -> NoReturn:
    print(f"mouserace: {plain(cause)}", file=sys.stderr)
    sys.exit(2)


@contextmanager
def no_tracebacks() -> Iterator[None]:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a Chinese name must not crash a Western console
    try:
        yield
    except Problem as problem:
        fail(word(problem))
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)
