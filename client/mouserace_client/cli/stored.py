"""The commands that read stored races: replay and records."""

from pathlib import Path
from typing import Annotated

import typer

from mouserace_client.cli.printing import AsJson, print_json, print_results, print_table
from mouserace_client.language import _

SHOWN = 20


def replay(file: Annotated[Path, typer.Argument(metavar="FILE")], as_json: AsJson = False) -> None:
    """Play a race back in the window, or with --json re-run its steps and print the results."""
    from mouserace.mazes.depths import DepthMap
    from mouserace.storage.replay import read_replay, rerun

    stored = read_replay(file)
    results = rerun(stored, DepthMap(stored.maze))
    if as_json:
        print_results(results, as_json=True)
    else:
        from mouserace_client.cli.launch import launch

        launch(lambda router: router.show_replay(file))


def records(as_json: AsJson = False) -> None:
    """List this machine's stored races, newest first, with best times and wins."""
    from mouserace.rules.race import results_as_json
    from mouserace.storage.records import Records
    from mouserace_client.wording import date, first_home, race_time

    stored = Records()
    if as_json:
        print_json(
            [{**results_as_json(r.results), "replay": r.replay and str(r.replay)} for r in stored.races()]
        )
        return
    races = stored.races(SHOWN)
    if not races:
        print(_("No races yet. Finish one, and it will be here."))
        return
    print_table(
        _("Latest races"),
        [_("Date"), _("Maze"), _("First"), _("Time"), _("Replay")],
        [(date(r.played_at), f"{r.rows}×{r.cols}", *first_home(r.results), r.replay or "") for r in races],
    )
    if bests := stored.bests(SHOWN):
        print_table(
            _("Best times"),
            [_("Maze"), _("Code"), _("Speed"), _("Name"), _("Time")],
            [
                (f"{r.rows}×{r.cols}", r.results.code or "", r.speed, name, race_time(time))
                for name, time, r in bests
            ],
        )
    if wins := stored.wins():
        print_table(_("Wins"), [_("Name"), _("Wins")], wins)
