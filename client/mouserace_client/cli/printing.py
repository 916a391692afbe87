"""Results and tables on the terminal."""

import json
import sys
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from mouserace.text import plain
from mouserace_client.language import _

if TYPE_CHECKING:
    from mouserace.rules.results import Results

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def print_json(value: object) -> None:
    print(json.dumps(value), flush=True)


def print_table(title: str, headings: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    from rich import box
    from rich.console import Console
    from rich.table import Column, Table

    table = Table(*(Column(heading, overflow="fold") for heading in headings), box=box.SIMPLE_HEAD)
    for row in rows:
        table.add_row(*(plain(str(cell)) for cell in row))
    width = None if sys.stdout.isatty() else 1000  # so that a path stays on one line in a pipe
    Console(markup=False, emoji=False, highlight=False, width=width).print(title, table)


def print_results(results: Results, *, as_json: bool) -> None:
    from mouserace.rules.results import results_as_json
    from mouserace_client.wording import measure_of, outcome_of, summary_of

    if as_json:
        print_json(results_as_json(results))
    else:
        print_table(
            summary_of(results),
            [_("Place"), _("Name"), measure_of(results), _("Steps")],
            [(row.place, row.entrant.name, outcome_of(row), row.steps) for row in results.rows],
        )
