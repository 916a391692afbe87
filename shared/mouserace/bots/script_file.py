"""A student's file: running it afresh, and finding its own lines in whatever went wrong."""

import linecache
import re
import sys
from collections.abc import Callable, Iterable
from inspect import isfunction, unwrap
from os.path import isfile, realpath
from pathlib import Path, PurePath
from traceback import walk_stack, walk_tb
from types import FrameType, ModuleType
from typing import NamedTuple, Self

import msgspec

from mouserace.bots import cures
from mouserace.bots.mouse import Mouse
from mouserace.problem import Problem, translatable
from mouserace.text import NAME_LENGTH, plain

MOST_CALLS = 8
ERROR_LENGTH = 200

_MODULE = "mouse_script"
_MISREAD = re.compile("Non-UTF-8 code|'utf-8' codec can't decode|null bytes")
_STRING_OR_COMMENT = re.compile(rb"""'[^'\n]*'|"[^"\n]*"|(#.*)""")
"""What Python says of a file in GBK or UTF-16."""
_ADDRESS = re.compile(" at 0x[0-9a-fA-F]+")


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

    def advise(self, cure: cures.Cure | None) -> Self:
        """The first cure is kept."""
        if cure and not self.cure:
            self.cure = cure.template
            self.values |= {"wrong": cure.wrong, "right": cure.right}
        return self

    def without_folders(self) -> ScriptError:
        """For where there is little room."""
        short = ScriptError(self.template, **self.values | {"file": Path(str(self.values.get("file"))).name})
        short.stack = tuple(call._replace(file=Path(call.file).name) for call in self.stack)
        short.cure = self.cure
        return short


class Interruption(BaseException):
    """Stops a script from outside. It is no Exception, so that the script is unlikely to catch it."""

    def __init__(self, reason: Problem) -> None:
        super().__init__()
        self.reason = reason


class Forbidden(PermissionError):
    """A script tried what it may not. It is an OSError, so that a library which can do without goes on."""

    def __init__(self, reason: Problem) -> None:
        super().__init__(reason.template.partition(": ")[2].format(**reason.values))  # without file and line
        self.reason = reason


class _Cell(msgspec.Struct):
    cell_type: str
    source: list[str] | str


class _Notebook(msgspec.Struct):
    cells: list[_Cell]


def mouse_name(script: Path) -> str:
    return plain(script.stem)[:NAME_LENGTH].strip() or "Bot"


def code_in(file: PurePath, data: bytes) -> bytes:
    """Of a notebook, that is its code cells in order, with IPython's % and ! lines made comments."""
    if file.suffix.lower() != ".ipynb":
        return _STRING_OR_COMMENT.sub(_unless_misread, data)
    try:
        cells = msgspec.json.decode(data.decode("utf-8-sig"), type=_Notebook).cells
    except ValueError, msgspec.DecodeError, RecursionError:
        raise ScriptError(
            translatable("{file} is not a notebook that can be read."), file=str(file)
        ) from None
    code = "\n".join("".join(cell.source).rstrip("\n") for cell in cells if cell.cell_type == "code")
    return re.sub(r"(?m)^(?=[%!])", "#", code).encode(errors="replace")


def _unless_misread(found: re.Match[bytes]) -> bytes:
    """Drops a comment that is not in UTF-8, over which Python would refuse the whole script."""
    return b"" if found[1] and "\ufffd" in found[1].decode(errors="replace") else found[0]


class ScriptFile:
    """The script, and the modules beside it that it imports."""

    def __init__(self, path: Path, copy: Path | None = None) -> None:
        """Messages name `path`, even if it is a `copy` that runs."""
        self.path = path
        self.line = 1
        """Where `steer` begins."""
        self._file = Path(realpath(copy or path))
        self._folder = str(self._file.parent)
        self._source = ""
        self._modules_before = set(sys.modules)

    def load(self) -> Callable[[Mouse], object]:
        """Runs the file and its modules afresh, and returns its `steer`."""
        if not isfile(self._file):
            raise ScriptError(translatable("There is no script file at {file}."), file=str(self.path))
        if self._folder not in sys.path:
            sys.path.append(self._folder)  # last, so that a classmate's random.py hides nothing
        sys.dont_write_bytecode = True  # Python would trust it after an edit within the same second
        linecache.clearcache()
        for name in sys.modules.keys() - self._modules_before:
            if self._shown_name(getattr(sys.modules[name], "__file__", None) or ""):
                del sys.modules[name]
        names = self._run()
        steer = names.get("steer")
        if not (callable(steer) and isfunction(function := unwrap(steer))):
            error = ScriptError(
                translatable("{file} needs a function: def steer(mouse)."), file=str(self.path)
            )
            raise error.advise(cures.for_missing_steer(name for name in names if isfunction(names[name])))
        self.line = function.__code__.co_firstlineno
        return steer

    def error(self, template: str, stack: tuple[Call, ...] = (), **values: object) -> ScriptError:
        """At the deepest call, or else at `steer`."""
        file, line = stack[-1][:2] if stack else (str(self.path), self.line)
        error = ScriptError(template, **{"file": file, "line": line} | values)
        error.stack = stack
        lines = [*(call.source for call in reversed(stack)), self._source]
        return error.advise(cures.for_source("\n".join(lines)))

    def blame(self, error: BaseException) -> ScriptError:
        stack = self._own_calls(walk_tb(error.__traceback__))
        if isinstance(error, Interruption | Forbidden):
            return self.error(error.reason.template, stack, **error.reason.values)
        reason, place = str(error), {}
        if isinstance(error, SyntaxError) and (file := self._shown_name(error.filename or "")):
            reason, place = error.msg, {"file": file, "line": error.lineno or 1}
        if isinstance(error, SyntaxError | ValueError) and _MISREAD.search(reason) and (place or not stack):
            file = str(place.get("file", self.path))
            return ScriptError(translatable("{file} is not saved as UTF-8. Save it as that."), file=file)
        text = self.tidied(f"{type(error).__name__}: {reason}").removesuffix(":")
        blamed = self.error(translatable("{file}, line {line}: {error}"), stack, error=text, **place)
        return blamed.advise(cures.for_exception(error))

    def tidied(self, text: str) -> str:
        """One short line, with nothing that differs between two runs of a script."""
        for folder in (self._folder, repr(self._folder)[1:-1]):
            text = text.replace(folder, str(self.path.parent))
        return plain(_ADDRESS.sub("", text)[:ERROR_LENGTH])

    def calls_at(self, frame: FrameType | None) -> tuple[Call, ...]:
        """Those of the script that are under way, if any."""
        return self._own_calls(reversed(list(walk_stack(frame)))) if frame else ()

    def is_running_at(self, frame: FrameType | None) -> bool:
        """Unlike `calls_at`, it opens no file."""
        return bool(frame and any(self._shown_name(each.f_code.co_filename) for each, _ in walk_stack(frame)))

    def _run(self) -> dict[str, object]:
        module = sys.modules[_MODULE] = ModuleType(_MODULE)
        module.__file__ = file = str(self._file)
        try:
            code = code_in(self.path, self._file.read_bytes())
            self._source = code.decode(errors="replace")
            linecache.cache[file] = (len(code), None, self._source.split("\n"), file)
            exec(compile(code, file, "exec"), vars(module))
        except KeyboardInterrupt, ScriptError:
            raise
        except BaseException as error:
            if not (isinstance(error, SystemExit) and hasattr(module, "steer")):  # a file may end with exit()
                raise self.blame(error) from error
        return vars(module)

    def _own_calls(self, frames: Iterable[tuple[FrameType, int]]) -> tuple[Call, ...]:
        places = dict.fromkeys((frame.f_code, line or 0) for frame, line in frames)  # recursion shows once
        calls = [
            Call(file, line, code.co_name, plain(linecache.getline(code.co_filename, line)))
            for code, line in places
            if (file := self._shown_name(code.co_filename))
        ]
        return tuple(calls[-MOST_CALLS:])

    def _shown_name(self, file: str) -> str | None:
        """None unless it is the script or its neighbour. A virtual environment beside it is neither."""
        path = Path(file)
        if path == self._file:
            return str(self.path)
        if not path.is_relative_to(self._folder):
            return None
        inside = path.relative_to(self._folder)
        nearer_roots = (root for root in sys.path if len(root) > len(self._folder))
        return None if any(map(path.is_relative_to, nearer_roots)) else str(self.path.parent / inside)
