"""The command that grades scripts."""

import sys
from collections.abc import Iterator
from functools import partial
from glob import glob
from os.path import exists, isdir
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, get_args

import typer

from mouserace.problem import Problem, translatable
from mouserace_client.cli.answers import Force, GranaryAt, StartAt, Walls, answers_from, confirm_replacing
from mouserace_client.cli.failures import warn
from mouserace_client.cli.printing import AsJson
from mouserace_client.cli.recipes import Pieces, check_code_allows, families_from
from mouserace_client.language import _, word

if TYPE_CHECKING:
    from mouserace.files.questions import Answers
    from mouserace_client.lesson.courses import Course

USUAL_MAZES = 50


def grade(
    submissions: Annotated[
        list[Path],
        typer.Argument(metavar="CLASS...", help="A class as a folder or a zip, or single scripts."),
    ],
    mazes: Annotated[
        int | None,
        typer.Option(
            min=0, max=10_000, help=f"Mazes to generate.  [default: {USUAL_MAZES}, or 0 with --maze]"
        ),
    ] = None,
    seed: Annotated[str, typer.Option(metavar="TEXT", help="A maze code, or any text.")] = "mouserace",
    pieces: Pieces = None,
    maze: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="A maze file, or a folder of them. Repeatable.")
    ] = None,
    start: StartAt = None,
    granary: GranaryAt = None,
    wall: Walls = None,
    seconds: Annotated[float, typer.Option(min=0.1, max=3600, help="A script's time for one maze.")] = 3,
    csv: Annotated[Path | None, typer.Option(metavar="FILE", help="Also write the table here.")] = None,
    force: Force = False,
    replays: Annotated[
        Path | None,
        typer.Option(metavar="FOLDER", help="For each script's worst maze.  [default: beside the records]"),
    ] = None,
    trust: Annotated[
        bool, typer.Option("--trust", help="Run scripts where they are, with all your rights.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Run scripts on the same mazes with no clock, and rank them beside the built-in levels.

    Each script is kept to a copy of its own files. That stops mistakes and pranks, but it is no sandbox.
    """
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    from mouserace.bots.levels import Level
    from mouserace.rules.settings import Settings
    from mouserace.storage.folders import data_folder
    from mouserace_client.cli.grades import report_grades
    from mouserace_client.lesson.courses import generated_courses, recipe_for
    from mouserace_client.lesson.grading import grade_all
    from mouserace_client.lesson.pupils import roster_of

    count = (0 if maze else USUAL_MAZES) if mazes is None else mazes
    settings = Settings(pieces=families_from(pieces))
    if pieces and not count:
        raise Problem(translatable("--pieces is for generated mazes. A maze file has its own."))
    if pieces:
        check_code_allows(recipe_for(seed, settings), pieces=settings.pieces)
    confirm_replacing(csv, force=force)
    replays = replays or data_folder() / "graded"
    teachers_own = [*_expanded(maze or []), replays, *([csv] if csv else [])]
    pupils, left_out = roster_of(list(_expanded(submissions)), teachers_own)
    answers = answers_from(start, granary, wall)
    courses = [_opened(path, answers) for path in _maze_files(maze or [])]
    courses += generated_courses(seed, count, settings)
    if not courses:
        raise Problem(translatable("There are no mazes to grade on. Raise --mazes, or give --maze."))
    if not pupils:
        for problem in left_out[:-1]:
            warn(word(problem))
        raise left_out[-1]
    if trust:
        print(_("Scripts run with your rights: they can read, change and send your files."), file=sys.stderr)
    columns = *Progress.get_default_columns(), MofNCompleteColumn()
    console = Console(stderr=True)
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task(_("Grading"), total=(len(pupils) + len(get_args(Level))) * len(courses))
        grades = grade_all(pupils, courses, seconds, partial(bar.advance, task), is_trusted=trust)
    try:
        report_grades(grades, replays, csv, as_json=as_json)
    finally:  # last, where a long table cannot push them out of sight
        for problem in left_out:
            warn(_("Not graded: {reason}").format(reason=word(problem)))


def _expanded(paths: list[Path]) -> Iterator[Path]:
    """Windows' shells leave wildcards to the program."""
    for typed in paths:
        matches = [typed] if exists(typed) else sorted(map(Path, glob(str(typed))))  # noqa: PTH207
        if not matches:
            raise Problem(translatable("There is no file or folder at {path}."), path=typed)
        yield from matches


def _maze_files(paths: list[Path]) -> Iterator[Path]:
    """A folder stands for the maze files in it."""
    from mouserace.files.formats import READABLE_SUFFIXES
    from mouserace_client.lesson.folders import Entry

    for path in _expanded(paths):
        if not isdir(path):
            yield path
            continue
        files = [entry.path for entry in Entry(path).entries() if not entry.is_folder]
        if not (mazes := [file for file in files if file.suffix.lower() in READABLE_SUFFIXES]):
            kinds = " ".join(sorted(READABLE_SUFFIXES))
            raise Problem(translatable("{path} has no {kinds} files."), path=path, kinds=kinds)
        yield from mazes


def _opened(path: Path, answers: Answers) -> Course:
    """Among many files, a fault must name its own."""
    from mouserace_client.lesson.courses import opened_course

    try:
        return opened_course(path, answers)
    except Problem as problem:
        cause = word(problem)
        raise Problem(
            "{cause}" if path.name in cause else "{path}: {cause}", path=path, cause=cause
        ) from None
