"""Several races for points."""

from collections.abc import Sequence

import msgspec
from msgspec.structs import replace

from mouserace.rules.places import placed
from mouserace.rules.race import Ordinal, Result
from mouserace.text import Name


class Standing(msgspec.Struct, frozen=True):
    seat: Ordinal
    number: Ordinal
    name: Name
    points: int
    place: Ordinal = 1


class Cup(msgspec.Struct, frozen=True):
    """The score so far. It follows from the results alone, so nobody's coming or going changes it."""

    races: int = 1
    round: int = 0
    """How many of them have been run."""
    standings: tuple[Standing, ...] = ()
    """Everyone who has raced in this cup, best first."""

    @property
    def is_under_way(self) -> bool:
        return 0 < self.round < self.races

    @property
    def is_over(self) -> bool:
        return self.round >= self.races

    def points_of(self, seat: int) -> int:
        return next((standing.points for standing in self.standings if standing.seat == seat), 0)

    def after(self, results: Sequence[Result]) -> "Cup":
        """With one more race scored. A single race is no cup, and scores nothing."""
        if self.races == 1:
            return self
        standings = {standing.seat: standing for standing in self.standings}
        for result in results:
            entrant = result.entrant
            points = self.points_of(entrant.seat) + result.points(len(results))
            standings[entrant.seat] = Standing(entrant.seat, entrant.number, entrant.name, points)
        ranked = placed(standings.values(), lambda standing: (-standing.points,))
        return Cup(self.races, self.round + 1, tuple(replace(each, place=place) for place, each in ranked))
