"""Steers by a student's `steer` function, and stops it when it goes wrong or gets nowhere."""

import reprlib
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path

from mouserace.bots import cures
from mouserace.bots.marks import Marks
from mouserace.bots.mouse import Mouse
from mouserace.bots.outlook import Outlook
from mouserace.bots.progress import Progress
from mouserace.bots.script_file import ScriptError, ScriptFile
from mouserace.mazes.maze import Direction
from mouserace.mazes.pieces import square_of
from mouserace.problem import translatable
from mouserace.rules.games.cheese_hunt import CHEESE

MOST_BUMPS = 30

_brief = reprlib.Repr()
_brief.maxother = 200  # so that an address is not cut in two before it can be taken out


def load_script(script: Path | ScriptFile) -> Callable[[], ScriptPilot]:
    """A maker of pilots. Each runs the file afresh, so its global variables last for one race."""
    file = ScriptFile(script) if isinstance(script, Path) else script
    file.load()  # so that a broken file is reported before anybody waits for it in a lobby
    return partial(ScriptPilot, file)


class ScriptPilot:
    """Raises a ScriptError for any mistake of the script's."""

    def __init__(self, file: ScriptFile) -> None:
        self._file = file
        self._steer = file.load()
        self.marks = Marks()
        self._square: int | None = None
        self._landing: int | None = None
        """Among pieces, where the last step should have left the mouse."""
        self._heading = self._attempt = Direction.UP
        self._visits: Counter[int] = Counter()
        self._progress, self._carrying = Progress(), 0
        self._bumps = 0
        self._facing: Direction | None = None
        self._asked_beyond_sight = False

    def choose(self, outlook: Outlook) -> Direction | None:
        try:
            return self._choose(outlook)
        except ScriptError as error:
            if self._asked_beyond_sight and not isinstance(error.__cause__, NameError | AttributeError):
                error.advise(cures.OUT_OF_SIGHT)
            raise

    def trick(self, outlook: Outlook) -> Direction | None:
        return self._facing

    def _choose(self, outlook: Outlook) -> Direction | None:
        maze, square, self._facing = outlook.maze, outlook.square, None
        landing, self._landing = self._landing, None
        if landing is not None and landing != square:  # a trap, which would look unvisited for ever
            self._visits[landing] += 1
        if square != self._square or landing is not None:  # a burrow or a trap may lead straight back
            self._square, self._heading = square, self._attempt
            self._visits[square] += 1
            self._check_progress(outlook)
        mouse = Mouse(outlook, self._heading, self._visits, self._want_trick, self.marks)
        if maze.pieces and not mouse.exits:  # It is trapped, and the server has yet to say so.
            return None
        try:
            direction = self._steer(mouse)
        except KeyboardInterrupt:
            raise
        except BaseException as raised:
            raise self._file.blame(raised) from raised
        finally:
            self._asked_beyond_sight |= mouse._asked_beyond_sight
        if not isinstance(direction, Direction):
            wording = translatable("{file}, line {line}: steer returned {value}, not a Direction.")
            error = self._file.error(wording, value=self._file.tidied(_brief.repr(direction)))
            raise error.advise(cures.for_answer(direction))
        if outlook.me.gait.move(maze, outlook.pose, direction) is None:
            self._bump()
            return None
        self._attempt, self._bumps = direction, 0
        self._landing = mouse._landing(direction) if maze.pieces else None
        return direction

    def _want_trick(self, facing: Direction) -> None:
        self._facing = facing

    def _bump(self) -> None:
        self._bumps += 1
        if self._bumps >= MOST_BUMPS:
            wording = translatable(
                "{file}, line {line}: steer ran into a wall {count} times in a row. "
                "Return one of mouse.exits."
            )
            raise self._file.error(wording, count=self._bumps)

    def _check_progress(self, outlook: Outlook) -> None:
        me = outlook.me
        if me.gait.door != "finish" and me.seeks != CHEESE:
            return  # a scored game ends by itself, and waiting is a way to play it
        if me.carrying != self._carrying:
            self._progress, self._carrying = Progress(), me.carrying
        progress = self._progress
        progress.step_to(outlook.pose)
        if progress.is_stuck:
            wording = translatable(
                "{file}, line {line}: the mouse is stuck at row {row}, column {col}. "
                "Its last {steps} steps kept to the same {count} squares."
            )
            row, col = outlook.maze.position(outlook.square)
            error = self._file.error(wording, row=row, col=col, steps=progress.steps, count=len(progress.rut))
            error.squares = frozenset(map(square_of, progress.rut))
            raise error
