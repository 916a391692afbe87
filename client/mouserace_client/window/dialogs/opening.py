"""Opening a maze file, and asking whatever it leaves open."""

from functools import partial
from pathlib import Path

from mouserace.files.formats import read_maze_file
from mouserace.files.notes import MazeFile
from mouserace.files.questions import NO_ANSWERS, Answers, UnclearEnd, UnclearWall
from mouserace.problem import Problem
from mouserace.protocol.shelf import MazeNotes
from mouserace_client.background import Background
from mouserace_client.home.preferences import Preferences
from mouserace_client.language import _
from mouserace_client.session.navigator import RoomNavigator
from mouserace_client.window.dialogs.browser import Browser
from mouserace_client.window.dialogs.walls import WallsDialog
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.overlays import Overlays
from mouserace_client.window.ui.widgets import Ui


def open_maze(
    path: Path,
    overlays: Overlays,
    background: Background,
    navigator: RoomNavigator,
    answers: Answers = NO_ANSWERS,
) -> None:
    overlays.tell(_("Reading…"), seconds=1)
    background.compute(
        partial(read_maze_file, path, answers),
        partial(_use, overlays, navigator, path),
        partial(_ask_or_report, overlays, background, navigator, path),
    )


def _ask_or_report(
    overlays: Overlays, background: Background, navigator: RoomNavigator, path: Path, problem: Problem
) -> None:
    def reopen(walls: tuple[str, ...]) -> None:
        open_maze(path, overlays, background, navigator, Answers(walls=walls))

    overlays.tell(_("Reading…"), seconds=0)  # It is over.
    if isinstance(problem, UnclearEnd):
        navigator.ask_for_ends(problem.reading)
    elif isinstance(problem, UnclearWall):
        WallsDialog(overlays, problem, reopen).open()
    else:
        overlays.report(problem)


def _use(overlays: Overlays, navigator: RoomNavigator, path: Path, opened: MazeFile) -> None:
    overlays.tell(_("Opened {name}.").format(name=path.name), seconds=2)  # unless a refusal follows
    navigator.use_maze(opened.maze, MazeNotes.as_read(opened.notes))


class OpenDialog(Browser):
    def __init__(
        self, overlays: Overlays, preferences: Preferences, background: Background, navigator: RoomNavigator
    ) -> None:
        super().__init__(overlays, preferences, background)
        self._navigator = navigator

    def describe(self, ui: Ui) -> None:
        body, footer = self.frame(ui, _("Open a maze"), 820, 580, _("Cancel"))
        ui.text(footer, _("Or drop a file on the window."), theme.SMALL, theme.SOFT_INK, align="right")
        self.describe_folder(ui, body)

    def pick(self, path: Path) -> None:
        self.problem, self.is_busy = None, True
        self._background.compute(
            partial(read_maze_file, path), partial(self._take, path), partial(self._refuse, path)
        )

    def _take(self, path: Path, opened: MazeFile) -> None:
        if self in self.overlays.dialogs:  # or it was cancelled meanwhile
            _use(self.overlays, self._navigator, path, opened)
            self.succeed(path)

    def _refuse(self, path: Path, problem: Problem) -> None:
        if self in self.overlays.dialogs and isinstance(problem, UnclearEnd | UnclearWall):
            self.succeed(path)
            _ask_or_report(self.overlays, self._background, self._navigator, path, problem)
        else:
            self.fail(problem)
