"""The command that grades scripts."""

import sys
from collections.abc import Collection, Iterator
from glob import glob
from os.path import exists, isdir
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from mouserace.problem import Problem, translatable
from mouserace_client.cli.answers import GranaryAt, StartAt, Walls, answers_from
from mouserace_client.cli.printing import AsJson
from mouserace_client.language import _, word

if TYPE_CHECKING:
    from mouserace.files.questions import Answers
    from mouserace_client.lesson.trials import Course

USUAL_MAZES = 50


def grade(
    scripts: Annotated[list[Path], typer.Argument(metavar="SCRIPT...", help="Files, or folders of them.")],
    mazes: Annotated[
        int | None,
        typer.Option(
            min=0, max=10_000, help=f"Mazes to generate.  [default: {USUAL_MAZES}, or 0 with --maze]"
        ),
    ] = None,
    seed: Annotated[str, typer.Option(metavar="TEXT", help="A maze code, or any text.")] = "mouserace",
    maze: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="A maze file, or a folder of them. Repeatable.")
    ] = None,
    start: StartAt = None,
    granary: GranaryAt = None,
    wall: Walls = None,
    seconds: Annotated[float, typer.Option(min=0.1, max=3600, help="A script's time for one maze.")] = 3,
    csv: Annotated[Path | None, typer.Option(metavar="FILE", help="Also write the table here.")] = None,
    replays: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER", help="For each script's worst maze.  [default: beside the records]"),
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Run scripts on the same mazes with no clock, and rank them beside the built-in levels.

    Scripts run with your rights: they can read, change and send your files. Grade only those that you trust.
    """
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    from mouserace.files.formats import READABLE_SUFFIXES
    from mouserace.rules.settings import Settings
    from mouserace.storage.folders import data_folder
    from mouserace_client.cli.grades import report_grades
    from mouserace_client.lesson.courses import generated_courses
    from mouserace_client.lesson.grading import grade_all
    from mouserace_client.lesson.supervisor import Limits

    scripts = list(_files(scripts, [".py"]))
    answers = answers_from(start, granary, wall)
    courses = [_opened(path, answers) for path in _files(maze or [], READABLE_SUFFIXES)]
    courses += generated_courses(seed, (0 if maze else USUAL_MAZES) if mazes is None else mazes, Settings())
    if not courses:
        raise Problem(translatable("There are no mazes to grade on. Raise --mazes, or give --maze."))
    print(_("Scripts run with your rights: they can read, change and send your files."), file=sys.stderr)
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    console = Console(stderr=True)
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(_("Grading"))
        grades = grade_all(
            scripts,
            courses,
            Limits(seconds),
            lambda done, total: bar.update(task, completed=done, total=total),
        )
    report_grades(grades, replays or data_folder() / "graded", csv, as_json=as_json)


def _files(paths: list[Path], suffixes: Collection[str]) -> Iterator[Path]:
    """A folder stands for its files of those kinds. Windows' shells leave wildcards to the program."""
    from mouserace_client.lesson.folders import files_in

    for typed in paths:
        matches = [typed] if exists(typed) else sorted(map(Path, glob(str(typed))))  # noqa: PTH207
        if not matches:
            raise Problem(translatable("There is no file or folder at {path}."), path=typed)
        for path in matches:
            yield from files_in(path, suffixes) if isdir(path) else [path]


def _opened(path: Path, answers: "Answers") -> "Course":
    """Among many files, a fault must name its own."""
    from mouserace_client.lesson.courses import opened_course

    try:
        return opened_course(path, answers)
    except Problem as problem:
        cause = word(problem)
        raise Problem(
            "{cause}" if path.name in cause else "{path}: {cause}", path=path, cause=cause
        ) from None
