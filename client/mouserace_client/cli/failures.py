"""How the command ends on bad input: one line on standard error, and exit status 2."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NoReturn

from mouserace.problem import Problem
from mouserace.text import plain
from mouserace_client.language import _, word

INTERRUPTED = 130
_ERROR_ICON = 0x10


def warn(cause: str) -> None:
    print(f"mouserace: {plain(cause)}", file=sys.stderr)


def fail(cause: str) -> NoReturn:
    warn(cause)
    sys.exit(2)


@contextmanager
def no_tracebacks() -> Iterator[None]:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would write to files and pipes in a code page, which may have no Chinese.
            stream.reconfigure(encoding="utf-8" if sys.platform == "win32" else None, errors="replace")
    try:
        with _message_box_without_a_console():
            yield
    except Problem as problem:
        fail(word(problem))
    except KeyboardInterrupt:
        sys.exit(INTERRUPTED)


@contextmanager
def _message_box_without_a_console() -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if sys.platform == "win32" and sys.stderr is None:
            import ctypes
            import traceback

            text = (
                word(error)
                if isinstance(error, Problem)
                else "".join(traceback.format_exception(error, limit=-3))
            )
            ctypes.windll.user32.MessageBoxW(None, text, _("Mouserace cannot go on"), _ERROR_ICON)
        raise
