"""The commands that read stored races: replay and records."""

from pathlib import Path
from typing import Annotated

import typer

from mouserace_client.cli.answers import Force, confirm_replacing
from mouserace_client.cli.printing import AsJson, print_json, print_results, print_table
from mouserace_client.language import _

SHOWN = 20


def replay(file: Annotated[Path, typer.Argument(metavar="FILE")], as_json: AsJson = False) -> None:
    """Play a race back in the window, or with --json re-run its steps and print the results."""
    from mouserace.mazes.depths import DepthMap
    from mouserace.storage.replay import read_replay
    from mouserace.storage.rerun import rerun

    stored = read_replay(file)
    results = rerun(stored, DepthMap(stored.maze))
    if as_json:
        print_results(results, as_json=True)
    else:
        from mouserace_client.cli.launch import launch

        launch(lambda router: router.show_replay(file))


def records(
    as_json: AsJson = False,
    csv: Annotated[Path | None, typer.Option(metavar="FILE", help="Write one row for each result.")] = None,
    cups_csv: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write one row for each player in each cup.")
    ] = None,
    force: Force = False,
) -> None:
    """List this machine's stored races, newest first, with bests, wins and cups won."""
    from mouserace.rules.results import results_as_json
    from mouserace.storage.records import Records, StoredRace
    from mouserace.storage.spreadsheets import export_cups, export_results
    from mouserace_client.wording import best_figure, date, first_home, games, what_counts

    def course(race: StoredRace) -> tuple[str, str]:
        return games()[race.results.game].name, f"{race.rows}×{race.cols}"

    confirm_replacing(csv, cups_csv, force=force)
    stored = Records()
    for export, path in ((export_results, csv), (export_cups, cups_csv)):
        if path:
            export(stored, path)
    if as_json:
        print_json(
            [{**results_as_json(r.results), "replay": r.replay and str(r.replay)} for r in stored.races()]
        )
        return
    if csv or cups_csv:
        return
    races = stored.races(SHOWN)
    if not races:
        print(_("No races yet. Finish one, and it will be here."))
        return
    print_table(
        _("Latest races"),
        [_("Date"), _("Game"), _("Maze"), _("First"), _("Result"), _("Replay")],
        [(date(r.played_at), *course(r), *first_home(r.results), r.replay or "") for r in races],
    )
    if bests := stored.bests(SHOWN):
        print_table(
            _("Bests"),
            [_("Game"), _("Maze"), _("Code"), _("Speed"), _("Name"), _("Result")],
            [
                (*course(r), r.results.code or "", r.speed, name, best_figure(time, score))
                for name, time, score, r in bests
            ],
        )
    for title, wins in ((_("Wins"), stored.wins()), (_("Cups won"), stored.cups_won())):
        if wins:
            print_table(title, [_("Name"), title], wins)
    print(what_counts())
