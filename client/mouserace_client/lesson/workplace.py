"""Where a script runs, and the audit hook that keeps it there.

That stops mistakes and pranks. It is no sandbox.
"""

import builtins
import os
import sys
import tempfile
import time
import zoneinfo
from collections.abc import Callable, Collection
from importlib import import_module
from os.path import realpath
from pathlib import Path
from traceback import walk_stack
from types import FrameType
from typing import Any, NamedTuple, NoReturn

from mouserace.bots.script_file import Forbidden, ScriptFile
from mouserace.problem import Problem, translatable

_NO_READING = translatable("{file}, line {line}: it may not read {name}, which is not one of its own files.")
_NO_WRITING = translatable("{file}, line {line}: it may not change {name}, which is outside its own folder.")
_NO_PROGRAMS = translatable("{file}, line {line}: it may not start or stop programs.")
_NO_NETWORK = translatable("{file}, line {line}: it may not use the network.")
_NO_SYSTEM = translatable("{file}, line {line}: it may not use {name}.")

_READS = {"os.listdir", "os.scandir", "os.getxattr", "os.listxattr"}
_WRITES = {
    **dict.fromkeys(("os.rename", "os.link"), 2),
    **dict.fromkeys(("os.remove", "os.mkdir", "os.rmdir", "os.truncate", "os.utime", "os.chmod"), 1),
    **dict.fromkeys(("os.chown", "os.chflags", "os.setxattr", "os.removexattr", "shutil.rmtree"), 1),
    "sqlite3.connect": 1,
}
"""Events that change files, with how many of their first arguments are paths."""
_PROGRAMS = {
    *("subprocess.Popen", "os.system", "os.exec", "os.spawn", "os.posix_spawn", "os.fork", "os.forkpty"),
    *("os.startfile", "os.kill", "os.killpg", "signal.pthread_kill", "webbrowser.open"),
    *("_winapi.CreateProcess", "_winapi.TerminateProcess"),
}
_NETWORK = {
    *("socket.__new__", "socket.bind", "socket.connect", "socket.sendto", "socket.sendmsg"),
    *("socket.getaddrinfo", "socket.gethostbyname", "socket.gethostbyaddr", "socket.getnameinfo"),
}
_SYSTEM = {
    *("os.symlink", "_winapi.CreateJunction", "_winapi.CreateFile", "_winapi.CreateNamedPipe"),
    *("winreg.CreateKey", "winreg.SetValue", "winreg.DeleteKey", "winreg.DeleteValue", "winreg.SaveKey"),
}
_WITHOUT_EVENTS = "_posixsubprocess.fork_exec", "os.mkfifo", "os.mknod", "signal.raise_signal"
"""Functions that Python does not audit. With the first gone, multiprocessing can start nothing."""
_PUBLIC = "/usr/share", "/etc/localtime", "/etc/timezone", "/etc/mime.types", "/proc/cpuinfo", "/dev/urandom"
"""The system's files that libraries read, such as time zones and fonts. They are nobody's own."""
_WRITE_FLAGS = os.O_WRONLY | os.O_RDWR | os.O_CREAT | os.O_TRUNC | os.O_APPEND
_CONSOLE_COMMANDS = "pause", "PAUSE", "cls", "clear"


class Workplace(NamedTuple):
    script: Path
    """As messages name it."""
    file: Path | None = None
    """Where it really is. It then runs in that file's folder."""
    scratch: Path | None = None
    """The folder that it is confined to, if any."""
    withheld: frozenset[str] = frozenset()
    """The names of what stood beside the script and was not copied."""

    def enter(self, is_games_own: Callable[[ScriptFile, FrameType], bool] = lambda *_: False) -> ScriptFile:
        """For the script's own process, and for good. Only the game's own calls may use the network."""
        file = ScriptFile(self.script, self.file)
        # Pauses and questions are meant for a person at a terminal, and there is none.
        time.sleep = lambda _seconds: None
        builtins.input = lambda _prompt="": ""
        system = os.system
        os.system = lambda command: 0 if command in _CONSOLE_COMMANDS else system(command)
        if self.file:
            os.chdir(self.file.parent)
        if self.scratch:
            _confine(self.scratch, self.withheld, lambda frame: is_games_own(file, frame))
        return file


def _confine(scratch: Path, withheld: Collection[str], may_use_network: Callable[[FrameType], bool]) -> None:
    os.environ["TMPDIR"] = tempfile.tempdir = str(scratch)
    sys.dont_write_bytecode = True
    guard = _Guard(scratch, withheld, may_use_network)
    if sys.platform == "win32":
        vars(import_module("_winapi")).pop("CopyFile2", None)  # shutil then copies with `open`
    else:
        for name in _WITHOUT_EVENTS:
            module, function = name.split(".")
            setattr(import_module(module), function, lambda *_, name=name: _forbid(_NO_SYSTEM, name))
    sys.meta_path.append(guard)
    sys.addaudithook(guard.check)


class _Guard:
    def __init__(
        self, scratch: Path, withheld: Collection[str], may_use_network: Callable[[FrameType], bool]
    ) -> None:
        self._scratch = Path(realpath(scratch))
        self._readable = [Path(realpath(folder)) for folder in (*sys.path, *zoneinfo.TZPATH, *_PUBLIC)]
        self._withheld = withheld
        self._may_use_network = may_use_network

    def check(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "open":
            self._check_path(arguments[0], is_write=bool(arguments[2] & _WRITE_FLAGS))
        elif event in _READS:
            self._check_path(arguments[0] or ".", is_write=False)
        elif event in _WRITES:
            for path in arguments[: _WRITES[event]]:
                self._check_path(path, is_write=True)
        elif event in _PROGRAMS:
            _forbid(_NO_PROGRAMS)
        elif event in _NETWORK and not self._may_use_network(sys._getframe()):
            _forbid(_NO_NETWORK)
        elif event in _SYSTEM:
            _forbid(_NO_SYSTEM, event)
        elif event == "ctypes.dlsym" and self._is_called_by_script():
            _forbid(_NO_SYSTEM, "ctypes")

    def find_spec(self, module: str, *_where: object, **_target: object) -> None:
        """The last place that an import looks, so that a script is told why a classmate's file is missing."""
        if f"{module}.py" in self._withheld and self._is_called_by_script():
            _forbid(_NO_READING, f"{module}.py")

    def _check_path(self, given: str | bytes | int, *, is_write: bool) -> None:
        if isinstance(given, int) or (name := os.fsdecode(given)) == os.devnull:
            return
        path = Path(realpath(name))
        if path.is_relative_to(self._scratch):
            top = next(iter(path.relative_to(self._scratch).parts), "")
            if not is_write and top in self._withheld and not os.path.exists(self._scratch / top):
                _forbid(_NO_READING, name)
        elif is_write or not any(map(path.is_relative_to, self._readable)):
            _forbid(_NO_WRITING if is_write else _NO_READING, name)

    def _is_called_by_script(self) -> bool:
        """Rather than by a library, which may well need ctypes or try an import."""
        for frame, _line in walk_stack(sys._getframe()):
            package = frame.f_globals.get("__name__", "").partition(".")[0]
            is_import = package in ("importlib", "_frozen_importlib")
            is_plumbing = is_import or (package == "ctypes" and frame.f_code.co_name != "<module>")
            if not is_plumbing and frame.f_globals is not globals():
                return Path(frame.f_code.co_filename).is_relative_to(self._scratch)
        return False


def _forbid(template: str, name: str = "") -> NoReturn:
    raise Forbidden(Problem(template, name=name))
