"""A student's file: running it afresh, and finding its own lines in whatever went wrong."""

import linecache
import re
import runpy
import sys
from collections.abc import Callable, Iterable
from inspect import isfunction, unwrap
from os.path import isfile, realpath
from pathlib import Path
from traceback import walk_stack, walk_tb
from types import FrameType
from typing import NamedTuple

from mouserace.bots.mouse import Mouse
from mouserace.problem import Problem, translatable
from mouserace.text import NAME_LENGTH, plain

MOST_CALLS = 8
ERROR_LENGTH = 200

_MISREAD = re.compile("'utf-8' codec can't decode|null bytes")
"""What Python says of a file in GBK or UTF-16."""


class Call(NamedTuple):
    file: str
    line: int
    function: str
    source: str


class ScriptError(Problem):
    stack: tuple[Call, ...] = ()
    """The script's own calls, outermost first."""
    squares: frozenset[int] = frozenset()
    """Where the mouse was stuck, if it was."""

    def without_folders(self) -> "ScriptError":
        """For where there is little room."""
        short = ScriptError(self.template, **self.values | {"file": Path(str(self.values["file"])).name})
        short.stack = tuple(call._replace(file=Path(call.file).name) for call in self.stack)
        return short


def mouse_name(script: Path) -> str:
    return plain(script.stem)[:NAME_LENGTH].strip() or "Bot"


class ScriptFile:
    """The script, and the modules beside it that it imports."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.line = 1
        """Where `steer` begins."""
        self._folder = str(Path(realpath(path)).parent)
        self._modules_before = set(sys.modules)

    def load(self) -> Callable[[Mouse], object]:
        """Runs the file and its modules afresh, and returns its `steer`."""
        if not isfile(self.path):
            raise ScriptError(translatable("There is no script file at {file}."), file=str(self.path))
        if self._folder not in sys.path:
            sys.path.append(self._folder)  # last, so that a classmate's random.py hides nothing
        sys.dont_write_bytecode = True  # Python would trust it after an edit within the same second
        linecache.clearcache()
        for name in sys.modules.keys() - self._modules_before:
            if self._shown_name(getattr(sys.modules[name], "__file__", None) or ""):
                del sys.modules[name]
        try:
            steer = runpy.run_path(str(self.path), run_name="mouse_script").get("steer")
        except KeyboardInterrupt:
            raise
        except BaseException as error:
            raise self.blame(error) from error
        if not (callable(steer) and isfunction(function := unwrap(steer))):
            raise ScriptError(translatable("{file} needs a function: def steer(mouse)."), file=str(self.path))
        self.line = function.__code__.co_firstlineno
        return steer  # type: ignore[no-any-return]

    def error(self, template: str, stack: tuple[Call, ...] = (), **values: object) -> ScriptError:
        """At the deepest call, or else at `steer`."""
        file, line = stack[-1][:2] if stack else (str(self.path), self.line)
        error = ScriptError(template, **{"file": file, "line": line} | values)
        error.stack = stack
        return error

    def blame(self, error: BaseException) -> ScriptError:
        stack, reason, place = self._own_calls(walk_tb(error.__traceback__)), str(error), {}
        if isinstance(error, SyntaxError) and (file := self._shown_name(error.filename or "")):
            reason, place = error.msg, {"file": file, "line": error.lineno or 1}
        if isinstance(error, SyntaxError | ValueError) and _MISREAD.search(reason) and (place or not stack):
            file = str(place.get("file", self.path))
            return ScriptError(translatable("{file} is not saved as UTF-8. Save it as that."), file=file)
        text = plain(f"{type(error).__name__}: {reason[:ERROR_LENGTH]}").removesuffix(":")
        return self.error(translatable("{file}, line {line}: {error}"), stack, error=text, **place)

    def calls_at(self, frame: FrameType | None) -> tuple[Call, ...]:
        """Those of the script that are under way, if any."""
        return self._own_calls(reversed(list(walk_stack(frame)))) if frame else ()

    def _own_calls(self, frames: Iterable[tuple[FrameType, int]]) -> tuple[Call, ...]:
        calls = [
            Call(file, line, code.co_name, plain(linecache.getline(code.co_filename, line or 0)))
            for frame, line in frames
            if (file := self._shown_name((code := frame.f_code).co_filename))
        ]
        return tuple(dict.fromkeys(calls))[-MOST_CALLS:]  # endless recursion shows once

    def _shown_name(self, file: str) -> str | None:
        """None unless it is the script or its neighbour. A virtual environment beside it is neither."""
        path = Path(file)
        if path == self.path:
            return file
        if not path.is_relative_to(self._folder):
            return None
        inside = path.relative_to(self._folder)
        nearer_roots = (root for root in sys.path if len(root) > len(self._folder))
        return None if any(map(path.is_relative_to, nearer_roots)) else str(self.path.parent / inside)
