"""Several races for points."""

from collections.abc import Sequence

from msgspec.structs import replace

from mouserace.mazes.maze import MAX_SIDE
from mouserace.mazes.recipe import Recipe
from mouserace.rules.clock import SECOND
from mouserace.rules.race import Result
from mouserace.rules.settings import MAX_HEAD_START_S, Settings
from mouserace_server.room.seats import Seats

GROWTH = 0.2
"""Of the first maze's side, for each round."""


class Cup:
    def __init__(self, seats: Seats) -> None:
        self._seats = seats
        self.round = 0

    def restart(self) -> None:
        self.round = 0
        for seat in self._seats:
            seat.points = 0

    def begin_round(self, settings: Settings) -> None:
        """The standings of a finished cup stay up until the next race is sure to happen."""
        if self.round >= settings.races:
            self.restart()

    def next_recipe(self, settings: Settings) -> Recipe:
        scale = 1 + GROWTH * (self.round % settings.races) * settings.grow
        rows, cols = (
            min(MAX_SIDE, round(side * scale)) for side in (settings.recipe.rows, settings.recipe.cols)
        )
        return replace(settings.recipe, rows=rows, cols=cols)

    def score(self, results: Sequence[Result], settings: Settings, ended_at: int) -> None:
        self.round += 1
        present = [
            (result, self._seats[result.entrant.seat])
            for result in results
            if result.entrant.seat in self._seats
        ]
        for result, seat in present:
            seat.points += result.points(len(results))
        if not settings.auto_head_start or settings.races == 1:
            return
        running_times = {
            seat: (ended_at if r.time is None else r.time) - r.wait
            for r, seat in present
            if r.time is not None or r.outcome == "timed_out"
        }
        quickest = min(running_times.values(), default=0)
        for seat, time in running_times.items():
            # Halfway to what would have made it a dead heat, so that one bad race does not decide the next.
            level = (time - quickest) / SECOND
            seat.head_start = 0 if seat.bot else min(MAX_HEAD_START_S, round((seat.head_start + level) / 2))
