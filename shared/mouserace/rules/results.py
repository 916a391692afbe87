"""How a race came out."""

from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import Annotated

import msgspec

from mouserace.rules.clock import MILLISECOND, Time
from mouserace.rules.places import placed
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
    wait: Time = 0
    """How long this mouse waited for those with a head start. It is part of `time`."""
    score: int | None = None
    """In a scored game."""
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

    def sets_records(self, row: Result) -> bool:
        entrant = row.entrant
        is_helped = self.tricks or row.hinted or entrant.aid or entrant.handicap or entrant.head_start
        return row.outcome == "finished" and row.has_made_it and not (entrant.bot or entrant.cat or is_helped)


def placed_teams(figures: Mapping[int, float]) -> list[TeamResult]:
    """Highest first, to one decimal."""
    tenths = {team: round(figure * 10) for team, figure in sorted(figures.items())}
    return [
        TeamResult(team, place, tenths[team] / 10) for place, team in placed(tenths, lambda t: (-tenths[t],))
    ]


def per_head(rows: Sequence[Result], figures: Sequence[int]) -> dict[int, float]:
    """Each team's mean of `figures`, which go with `rows`. So a smaller team is at no disadvantage."""
    teams = {row.entrant.team for row in rows} - {0}
    return {
        team: fmean(figure for row, figure in zip(rows, figures, strict=True) if row.entrant.team == team)
        for team in teams
    }


def results_as_json(results: Results) -> dict[str, object]:
    """The form that the command line prints and other programs rely on."""
    rows = [
        {"name": row.entrant.name, "place": row.place, "seconds": row.seconds, "steps": row.steps}
        | ({} if row.score is None else {"score": row.score})
        for row in results.rows
    ]
    return {"shortest": results.shortest, "results": rows}
