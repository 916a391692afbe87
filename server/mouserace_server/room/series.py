"""A series chooses each round and keeps the score: single races, a cup, or a party cup."""

from collections.abc import Iterable
from random import Random
from typing import NamedTuple, Self, get_args

import msgspec
from msgspec.structs import replace

from mouserace.mazes.maze import MAX_SIDE
from mouserace.mazes.pieces import FAMILIES
from mouserace.rules.cup import Cup, PlayedRound, cup_of
from mouserace.rules.games import GAMES
from mouserace.rules.racers import MAX_HANDICAP
from mouserace.rules.results import Result, Results
from mouserace.rules.settings import Scenery, Settings

GROWTH = 0.2
"""Of the first maze's side, for each round."""
STEPS_TO_CATCH_UP = 10
"""The steps of handicap that a player gains by getting nowhere. Doing half as well as the best gains half."""


class PartyRound(NamedTuple):
    game: str
    tricks: bool = False
    fog: bool = False


PARTIES = (
    (
        PartyRound("race"),
        PartyRound("harvest", fog=True),
        PartyRound("cheese", tricks=True),
        PartyRound("patchwork"),
        PartyRound("cat", tricks=True),
    ),
    (
        PartyRound("cheese"),
        PartyRound("race", tricks=True),
        PartyRound("harvest", fog=True),
        PartyRound("patchwork"),
        PartyRound("cat", tricks=True),
    ),
    (
        PartyRound("race"),
        PartyRound("cheese", tricks=True),
        PartyRound("cat", fog=True),
        PartyRound("patchwork"),
        PartyRound("harvest", tricks=True),
    ),
    (
        PartyRound("harvest"),
        PartyRound("race", fog=True),
        PartyRound("cheese", tricks=True),
        PartyRound("patchwork"),
        PartyRound("cat", tricks=True),
    ),
)
"""Each has every game, begins with an easy one, and ends with one in which nobody waits."""
SCENERIES: tuple[Scenery, ...] = get_args(Scenery)
PARTY_NUMBERS = len(PARTIES) * len(SCENERIES)


class Series(msgspec.Struct, frozen=True, tag=True):
    """Single races, which score nothing. A series is a value, so that it can be saved as it is."""

    races: int = 1
    cup: Cup = Cup()
    rounds: tuple[PlayedRound, ...] = ()
    handicaps: dict[int, int] = {}
    """By seat. They stand in for the seats' own until the series ends."""
    removed: frozenset[int] = frozenset()
    """The seats of kicked players. Their points are kept, in case they are let back."""

    @property
    def has_points_at_stake(self) -> bool:
        return not self.cup.is_over and any(standing.points for standing in self.cup.standings)

    def next_round(self, settings: Settings) -> Settings:
        """`settings` are the owner's."""
        return settings

    def after(self, played: Settings, results: Results, ended_at: int) -> Self:
        return self

    def rescored(self, **changes: object) -> Self:
        return replace(self, **changes)

    def without_handicaps(self, seats: Iterable[int]) -> Self:
        return replace(self, handicaps={s: self.handicaps[s] for s in self.handicaps.keys() - set(seats)})

    def renamed(self, seat: int, name: str) -> Self:
        rounds = (replace(each, results=each.results.renamed(seat, name)) for each in self.rounds)
        return self.rescored(rounds=tuple(rounds))


class CupSeries(Series, frozen=True):
    """Several rounds of one game, for points."""

    def next_round(self, settings: Settings) -> Settings:
        recipe, scale = settings.recipe, 1 + GROWTH * len(self.rounds) * settings.grow
        rows, cols = (min(MAX_SIDE, round(side * scale)) for side in (recipe.rows, recipe.cols))
        return replace(settings, recipe=replace(recipe, rows=rows, cols=cols))

    def after(self, played: Settings, results: Results, ended_at: int) -> Self:
        rounds = (*self.rounds, PlayedRound(results, played.teams, 1 + self.cup.is_double))
        goes_on = played.auto_handicap and len(rounds) < self.races
        handicaps = self.handicaps | handicaps_after(results, ended_at) if goes_on else {}
        return self.rescored(rounds=rounds, handicaps=handicaps)

    def rescored(self, **changes: object) -> Self:
        self = replace(self, **changes)
        return replace(self, cup=cup_of(self.races, self.rounds, without=self.removed))


class PartySeries(CupSeries, frozen=True):
    """A cup that changes its game each round, and counts the last one double."""

    number: int = 0
    """It decides the rounds."""

    def next_round(self, settings: Settings) -> Settings:
        first_scenery, party = divmod(self.number, len(PARTIES))
        game, tricks, fog = PARTIES[party][len(self.rounds)]
        scenery = SCENERIES[(first_scenery + len(self.rounds)) % len(SCENERIES)]
        fog &= not settings.keep_maze  # a maze that is kept has been seen
        game = "race" if GAMES[game].is_built and settings.keep_maze else game
        pieces = (FAMILIES[first_scenery:] + FAMILIES[:first_scenery])[
            : len(self.rounds)
        ]  # one more each round
        return replace(
            super().next_round(settings), game=game, tricks=tricks, fog=fog, scenery=scenery, pieces=pieces
        )

    def rescored(self, **changes: object) -> Self:
        self = super().rescored(**changes)
        return replace(self, cup=replace(self.cup, is_double=len(self.rounds) == self.races - 1))


AnySeries = Series | CupSeries | PartySeries


def new_series(settings: Settings, random: Random) -> AnySeries:
    if settings.party:
        return PartySeries(settings.races, number=random.randrange(PARTY_NUMBERS)).rescored()
    return CupSeries(settings.races).rescored() if settings.races > 1 else Series()


def handicaps_after(results: Results, ended_at: int) -> dict[int, int]:
    """By seat: more for doing worse than the best, and then all lowered until somebody has none."""
    tried = [row for row in results.rows if row.steps and row.outcome in ("finished", "timed_out")]
    merits = {row.entrant: _merit(row, results.shortest, ended_at) for row in tried if not row.entrant.cat}
    best = max(merits.values(), default=0)
    if not best:
        return {}
    raised = {
        who.seat: who.handicap + STEPS_TO_CATCH_UP * (1 - merit / best) for who, merit in merits.items()
    }
    least = min(raised.values())
    return {seat: min(MAX_HANDICAP, round(handicap - least)) for seat, handicap in raised.items()}


def _merit(row: Result, shortest: int, ended_at: int) -> float:
    """A score, or one over a time. A mouse that ran out of time is given the time that it was heading for."""
    if row.score is not None:
        return row.score
    time = ended_at * (1 + min(1, row.to_go / shortest)) if row.time is None else row.time
    return 1 / max(1, time)
