"""What a cup does to its later races: larger mazes, and head starts for the slower players."""

from collections.abc import Sequence

from msgspec.structs import replace

from mouserace.mazes.maze import MAX_SIDE
from mouserace.mazes.recipe import Recipe
from mouserace.rules.clock import SECOND
from mouserace.rules.cup import Cup
from mouserace.rules.race import Result
from mouserace.rules.settings import MAX_HEAD_START_S, Settings

GROWTH = 0.2
"""Of the first maze's side, for each round."""


def next_recipe(cup: Cup, settings: Settings) -> Recipe:
    scale = 1 + GROWTH * cup.round if settings.grow and cup.is_under_way else 1
    rows, cols = (min(MAX_SIDE, round(side * scale)) for side in (settings.recipe.rows, settings.recipe.cols))
    return replace(settings.recipe, rows=rows, cols=cols)


def head_starts_after(results: Sequence[Result], ended_at: int) -> dict[int, int]:
    """By seat: halfway to what would have made a dead heat, so that one bad race does not decide the next."""
    running_times = {
        result.entrant: (ended_at if result.time is None else result.time) - result.wait
        for result in results
        if result.time is not None or result.outcome == "timed_out"
    }
    quickest = min(running_times.values(), default=0)
    return {
        entrant.seat: min(MAX_HEAD_START_S, round((entrant.head_start + (time - quickest) / SECOND) / 2))
        for entrant, time in running_times.items()
        if not entrant.bot
    }
