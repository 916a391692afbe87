"""Tables as CSV files that a spreadsheet opens as they are meant."""

import csv
import io
import unicodedata
from collections.abc import Iterable, Sequence
from datetime import datetime
from pathlib import Path

from mouserace.files.atomic import write_atomically
from mouserace.problem import Problem, translatable
from mouserace.storage.records import Records
from mouserace.text import plain

_RESULT_HEADINGS = (
    "date race game rows columns maze speed shortest place name bot team outcome seconds steps score hinted "
    "handicap"
)
_CUP_HEADINGS = "date cup place name points"


def write_csv(path: Path, headings: Sequence[str], rows: Iterable[Iterable[object]]) -> None:
    text = io.StringIO()
    csv.writer(text).writerows(map(_cell, row) for row in (headings, *rows))
    try:
        write_atomically(path, text.getvalue().encode("utf-8-sig"))  # Excel needs the mark to read UTF-8
    except PermissionError as error:
        wording = translatable("Cannot write {path}: {cause}. If it is open in a spreadsheet, close it.")
        raise Problem(wording, path=path, cause=error.strerror) from error
    except OSError as error:
        raise Problem(
            translatable("Cannot write {path}: {cause}"), path=path, cause=error.strerror
        ) from error


def export_results(records: Records, path: Path) -> None:
    """One row for each mouse in each race, the oldest race first."""
    rows = (
        (
            *(_date(race.played_at), number, results.game, race.rows, race.cols, results.code, race.speed),
            *(results.shortest, row.place, row.entrant.name, int(row.entrant.bot), row.entrant.team or None),
            *(row.outcome, row.seconds, row.steps, row.score, int(row.hinted), row.entrant.handicap),
        )
        for number, race in enumerate(reversed(records.races()), start=1)
        for results in [race.results]
        for row in results.rows
    )
    write_csv(path, _RESULT_HEADINGS.split(), rows)


def export_cups(records: Records, path: Path) -> None:
    """One row for each player in each cup's final standings, the oldest cup first."""
    rows = ((_date(played_at), *rest) for played_at, *rest in records.cup_standings())
    write_csv(path, _CUP_HEADINGS.split(), rows)


def _date(played_at: float) -> str:
    return datetime.fromtimestamp(played_at).isoformat(" ", "seconds")


def _cell(value: object) -> object:
    """Text that would be taken for a formula gets an apostrophe in front."""
    if not isinstance(value, str):
        return value
    text = plain(value)
    return f"'{text}" if unicodedata.normalize("NFKC", text).startswith(("=", "+", "-", "@")) else text
