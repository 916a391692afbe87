"""A class's grades as a table, JSON, a CSV file and replays."""

import re
from pathlib import Path

from mouserace.files.atomic import write_atomically
from mouserace.problem import Problem, translatable
from mouserace.storage.replay import SUFFIX, pack_replay
from mouserace.storage.spreadsheets import write_csv
from mouserace.text import folded, plain
from mouserace_client.cli.printing import print_json, print_table
from mouserace_client.language import _, ngettext, word
from mouserace_client.lesson.folders import without_device_name
from mouserace_client.lesson.grading import Grade
from mouserace_client.wording import levels


def report_grades(grades: list[Grade], folder: Path, csv: Path | None, *, as_json: bool) -> None:
    """The table comes first, so that a file which cannot be written does not cost it."""
    rows = [_row(each, _replay_path(folder, each, grades)) for each in grades]
    if as_json:
        print_json(rows)
    else:
        _print_grades(grades, folder)
    _keep_replays(grades, folder)
    if csv:
        write_csv(csv, list(rows[0]), (row.values() for row in rows))


def _replay_path(folder: Path, grade: Grade, grades: list[Grade]) -> Path | None:
    def stem(each: Grade) -> str:
        return without_device_name(re.sub(r"[^\w-]+", "_", each.name)[-60:])

    if not grade.script:
        return None
    alike = sorted(
        each.script for each in grades if each.script and folded(stem(each)) == folded(stem(grade))
    )
    number = f".{alike.index(grade.script) + 1}" if len(alike) > 1 else ""
    return folder / f"{stem(grade)}{number}{SUFFIX}"


def _keep_replays(grades: list[Grade], folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for each in grades:
            if each.worst and (path := _replay_path(folder, each, grades)):
                write_atomically(path, pack_replay(each.worst[1].replay))
    except OSError as error:
        wording = translatable("Cannot write {path}: {cause}")
        raise Problem(wording, path=folder, cause=error.strerror) from error


def _row(grade: Grade, replay: Path | None) -> dict[str, object]:
    """The fields of the JSON, and the columns of the CSV file."""
    assert grade.worst
    course, run = grade.worst
    return {
        "place": grade.place,
        "name": grade.name,
        "solved": grade.solved,
        "mazes": grade.mazes,
        "tried": grade.tried,
        "steps": grade.steps,
        "shortest": grade.shortest,
        "steps_ratio": grade.steps_ratio,
        "time_ratio": grade.time_ratio,
        "failure": run.error and word(run.error),
        "worst_maze": course.name,
        "script": grade.script and str(grade.script),
        "replay": replay and str(replay),
    }


def _print_grades(grades: list[Grade], folder: Path) -> None:
    def times(ratio: float | None) -> str:
        return "" if ratio is None else f"{ratio:.2f}×"

    built_in = {str(level): name for level, name in levels().items()}
    print_table(
        ngettext(
            "On {count} maze. Steps and time are against the shortest route.",
            "On {count} mazes. Steps and time are against the shortest route.",
            grades[0].mazes,
        ),
        [_("Place"), _("Name"), _("Solved"), _("Steps"), _("Time"), _("Worst maze")],
        [
            (
                each.place or "",
                each.name if each.script else _("{level} (built in)").format(level=built_in[each.name]),
                f"{each.solved}/{each.mazes}",
                times(each.steps_ratio),
                times(each.time_ratio),
                each.worst[0].name if each.worst and each.script else "",
            )
            for each in grades
        ],
    )
    for each in grades:
        if each.worst and (error := each.worst[1].error):
            print(plain(word(error)))
            if skipped := each.mazes - each.tried:
                print(
                    "  "
                    + ngettext(
                        "{count} more maze was not tried.", "{count} more mazes were not tried.", skipped
                    )
                )
    print(_("A replay of each script's worst maze is in {folder}").format(folder=plain(str(folder))))
