"""How a race came out, and how rivals and teams are placed."""

from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from typing import Annotated

import msgspec
from msgspec.structs import replace

from mouserace.rules.clock import MILLISECOND, Time
from mouserace.rules.placing import PlotResult, placed
from mouserace.rules.racers import Entrant, Ordinal, Outcome, Team
from mouserace.rules.settings import GameName


class Result(msgspec.Struct, frozen=True, omit_defaults=True):
    entrant: Entrant
    place: Ordinal
    outcome: Outcome
    time: Time | None
    steps: int
    to_go: int
    hinted: bool
    score: int | None = None
    """In a scored game, and in Patchwork."""
    feats: dict[str, int] = {}

    @property
    def seconds(self) -> float | None:
        # Rounded up, so that no time reads as quicker than the pace allows.
        return None if self.time is None else -(-self.time // MILLISECOND) / 1000

    @property
    def has_made_it(self) -> bool:
        """It got home, or it scored."""
        return self.time is not None or bool(self.score)


class TeamResult(msgspec.Struct, frozen=True):
    team: Team
    place: Ordinal
    per_head: float
    """Its players' mean score or, where there are no scores, their mean points."""


class Results(msgspec.Struct, frozen=True):
    shortest: int
    rows: list[Result]
    """Best first."""
    code: Annotated[str, msgspec.Meta(max_length=64)] | None
    """None for a maze that was drawn or opened."""
    game: GameName = "race"
    tricks: bool = False
    teams: list[TeamResult] = []
    plots: list[PlotResult] = []
    """In Patchwork, in the order in which they are run."""

    @property
    def first(self) -> Result | None:
        """The winner, if anybody made it."""
        return next((row for row in self.rows if row.has_made_it), None)

    def points(self, row: Result) -> int:
        """One for each mouse not placed higher, itself included. One fewer for missing a closing clock."""
        beaten = len(self.rows) - row.place
        if row.has_made_it:
            return beaten + 1
        return beaten if row.outcome == "timed_out" and row.steps and self.first else 0

    def renamed(self, seat: int, name: str) -> Results:
        rows = [
            replace(row, entrant=replace(row.entrant, name=name)) if row.entrant.seat == seat else row
            for row in self.rows
        ]
        return replace(self, rows=rows)

    def sets_records(self, row: Result) -> bool:
        entrant = row.entrant
        is_helped = self.tricks or row.hinted or entrant.aid or entrant.handicap
        return row.outcome == "finished" and row.has_made_it and not (entrant.bot or entrant.cat or is_helped)


def placed_teams(figures: Mapping[int, Fraction]) -> list[TeamResult]:
    """Highest first. Places go by the exact figures, which are rounded only to be shown."""
    return [
        TeamResult(team, place, round(float(figures[team]), 2))
        for place, team in placed(sorted(figures), lambda team: (-figures[team],))
    ]


def per_head(rows: Iterable[Result], figure: Callable[[Result], int]) -> dict[int, Fraction]:
    """Each team's mean. So a team loses nothing by being smaller, or by a player who slept through."""
    figures: dict[int, list[int]] = {}
    for row in rows:
        if row.entrant.team:
            figures.setdefault(row.entrant.team, []).extend([figure(row)] * (row.outcome != "absent"))
    return {team: Fraction(sum(each), len(each) or 1) for team, each in figures.items()}


def results_as_json(results: Results) -> dict[str, object]:
    """The form that the command line prints and other programs rely on."""
    rows = [
        {"name": row.entrant.name, "place": row.place, "seconds": row.seconds, "steps": row.steps}
        | ({} if row.score is None else {"score": row.score})
        for row in results.rows
    ]
    return {"shortest": results.shortest, "results": rows}
