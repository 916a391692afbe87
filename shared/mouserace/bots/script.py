"""Runs a student's file as a pilot, and turns whatever goes wrong in it into one line."""

import reprlib
import runpy
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from inspect import isfunction, unwrap
from pathlib import Path
from traceback import walk_tb

from mouserace.bots.autopilot import Pilot
from mouserace.bots.mouse import Mouse
from mouserace.bots.outlook import Outlook
from mouserace.mazes.maze import Direction
from mouserace.problem import Problem, translatable

MOST_BUMPS = 30


def load_script(path: Path) -> Callable[[], Pilot]:
    """A maker of pilots. Each runs the file afresh, so its global variables last for one race."""
    # One is made now, so that a broken file is reported before anybody waits for it in a lobby.
    ScriptPilot(path)
    return partial(ScriptPilot, path)


class ScriptPilot:
    def __init__(self, path: Path) -> None:
        if not path.is_file():
            raise Problem(translatable("There is no script file at {file}."), file=str(path))
        self._file = str(path)
        with self._blaming_script(line=1):
            steer = runpy.run_path(self._file, run_name="mouse_script").get("steer")
        if not (callable(steer) and isfunction(function := unwrap(steer))):
            raise Problem(translatable("{file} needs a function: def steer(mouse)."), file=self._file)
        self._steer: Callable[[Mouse], object] = steer
        self._line = function.__code__.co_firstlineno
        self._square: int | None = None
        self._heading = self._attempt = Direction.UP
        self._visits: Counter[int] = Counter()
        self._bumps = 0
        self._facing: Direction | None = None

    def choose(self, outlook: Outlook) -> Direction | None:
        maze, square, self._facing = outlook.maze, outlook.square, None
        if square != self._square:
            self._square, self._heading = square, self._attempt
            self._visits[square] += 1
        with self._blaming_script(self._line):
            direction = self._steer(Mouse(outlook, self._heading, self._visits, self._want_trick))
        if not isinstance(direction, Direction):
            raise Problem(
                translatable("{file}, line {line}: steer returned {value}, not a Direction."),
                file=self._file,
                line=self._line,
                value=_one_line(reprlib.repr(direction)),
            )
        if outlook.me.gait.move(maze, square, direction) is None:
            self._bump()
            return None
        self._attempt, self._bumps = direction, 0
        return direction

    def trick(self, outlook: Outlook) -> Direction | None:
        return self._facing

    def _want_trick(self, facing: Direction) -> None:
        self._facing = facing

    def _bump(self) -> None:
        self._bumps += 1
        if self._bumps >= MOST_BUMPS:
            raise Problem(
                translatable(
                    "{file}, line {line}: steer ran into a wall {count} times in a row. "
                    "Return one of mouse.exits."
                ),
                file=self._file,
                line=self._line,
                count=self._bumps,
            )

    @contextmanager
    def _blaming_script(self, line: int) -> Iterator[None]:
        """Report an exception at the script's own deepest line, or at `line` if none of them was running."""
        try:
            yield
        except (Exception, SystemExit) as error:
            for frame, running_line in walk_tb(error.__traceback__):
                if frame.f_code.co_filename == self._file:
                    line = running_line
            reason = str(error)
            if isinstance(error, SyntaxError) and error.filename == self._file:
                line, reason = error.lineno or line, error.msg
            raise Problem(
                translatable("{file}, line {line}: {error}"),
                file=self._file,
                line=line,
                error=_one_line(f"{type(error).__name__}: {reason}").removesuffix(":"),
            ) from error


def _one_line(text: str) -> str:
    return " ".join(text.split())
