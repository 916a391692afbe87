"""What a cup does to its later races: larger mazes, a party's changes of game, and help for the slower."""

from typing import NamedTuple, get_args

from msgspec.structs import replace

from mouserace.mazes.maze import MAX_SIDE
from mouserace.mazes.recipe import Recipe
from mouserace.rules.cup import Cup
from mouserace.rules.racers import MAX_HANDICAP
from mouserace.rules.results import Result, Results
from mouserace.rules.settings import Scenery, Settings

GROWTH = 0.2
"""Of the first maze's side, for each round."""
STEPS_TO_CATCH_UP = 10
"""The steps of handicap that a player gains by getting nowhere. Doing half as well as the best gains half."""


class Round(NamedTuple):
    game: str
    tricks: bool = False
    fog: bool = False


PARTIES = (
    (
        Round("race"),
        Round("harvest"),
        Round("cheese", tricks=True),
        Round("race", fog=True),
        Round("cat", tricks=True),
    ),
    (
        Round("cheese"),
        Round("cat"),
        Round("race", tricks=True),
        Round("harvest", fog=True),
        Round("cat", tricks=True),
    ),
    (
        Round("harvest"),
        Round("race", tricks=True),
        Round("cat", fog=True),
        Round("cheese"),
        Round("harvest", tricks=True),
    ),
    (
        Round("race"),
        Round("cat"),
        Round("harvest", tricks=True, fog=True),
        Round("cheese"),
        Round("cat", tricks=True),
    ),
)
"""Each has every game, begins with an easy one, and ends with one in which nobody waits."""
SCENERIES: tuple[Scenery, ...] = get_args(Scenery)
PARTY_NUMBERS = len(PARTIES) * len(SCENERIES)


def next_settings(cup: Cup, settings: Settings) -> Settings:
    """A maze that is kept has been seen, so it gets no fog."""
    if cup.party is None:
        return settings
    first_scenery, party = divmod(cup.party, len(PARTIES))
    game, tricks, fog = PARTIES[party][cup.round]
    scenery = SCENERIES[(first_scenery + cup.round) % len(SCENERIES)]
    return replace(settings, game=game, tricks=tricks, fog=fog and not settings.keep_maze, scenery=scenery)


def next_recipe(cup: Cup, settings: Settings) -> Recipe:
    scale = 1 + GROWTH * cup.round if settings.grow and cup.is_under_way else 1
    rows, cols = (min(MAX_SIDE, round(side * scale)) for side in (settings.recipe.rows, settings.recipe.cols))
    return replace(settings.recipe, rows=rows, cols=cols)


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
