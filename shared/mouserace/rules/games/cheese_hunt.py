"""Gather your own cheeses in any order, and then the granary opens."""

from functools import partial
from itertools import combinations, islice
from math import isqrt

from msgspec.structs import replace

from mouserace.mazes.maze import hops
from mouserace.mazes.recipe import Recipe
from mouserace.mazes.tours import Tours
from mouserace.rules.field import FURTHEST_SEARCH, Field
from mouserace.rules.games.game import Game
from mouserace.rules.games.plain_race import lead_of
from mouserace.rules.racers import GRANARY, Racer, Role
from mouserace.rules.refusals import Reason, Refusal

CHEESE = "cheese"
HUNTER = Role(carries=CHEESE, needs_full_load=True)
FEWEST, MOST = 3, 7
LOOPS = 15
LEAD_PERCENT = 4
HIDING_SQUARES = 900
"""Cheese lies among this many squares around the start, which is the whole of a maze 40 a side."""
SPARE_PLACES = 4
MOST_TRIES = 16


class CheeseHunt(Game):
    """The cheese follows from the maze alone, so that a hunt has a perfect time, records and ghosts."""

    def __init__(self, field: Field) -> None:
        super().__init__(field)
        self.tours, squares = hide_cheese(field)
        self._cheeses = {
            square: field.things.add(CHEESE, square, is_lasting=True) for square in sorted(squares)
        }
        self.wanted = dict.fromkeys(field.racers.values(), squares)
        self.shortest = self.tours.best(field.maze.start, squares)[0]
        for racer in field.racers.values():
            racer.gait, racer.role = replace(racer.gait, door="open"), HUNTER
            racer.seeks, racer.load = CHEESE, len(squares)
        self._give_leads()

    @classmethod
    def suited(cls, recipe: Recipe) -> Recipe:
        return replace(recipe, loops=max(LOOPS, recipe.loops))

    def arrive(self, racer: Racer) -> None:
        if racer.square in self.wanted[racer]:
            racer.feats[CHEESE] += 1
            self._gather(racer)
            self.field.announce(racer, "pick_up", 0)

    def to_go(self, racer: Racer) -> int:
        if not self.wanted[racer]:
            return self.field.steps_home(racer.square)
        return self._best_tour(racer.square, self.wanted[racer])[0]

    def way(self, racer: Racer, most: int) -> list[int]:
        if not self.wanted[racer]:
            return self.field.way_home(racer.square, most)
        return self._way_to_cheese(racer.square, self.wanted[racer])[:most] or self._retrace(racer, most)

    def _best_tour(self, square: int, wanted: frozenset[int]) -> tuple[int, int]:
        field = self.field
        if self.tours.paths is not field.paths:  # a hole has been gnawed
            self.tours = Tours(field.paths, field.steps_home, also=self.tours.area)
        return self.tours.best(square, wanted)

    def _way_to_cheese(self, square: int, wanted: frozenset[int]) -> list[int]:
        _, cheese = self._best_tour(square, wanted)
        route = partial(self.field.paths.route, square, cheese.__eq__, FURTHEST_SEARCH)
        return route() or route(self.tours.is_outside)

    def _retrace(self, racer: Racer, most: int) -> list[int]:
        """For a mouse that has strayed too far to search from."""
        way, hop_for = [racer.square], hops(self.field.maze.cols)
        for step in reversed(racer.steps[-most:]):
            way.append(way[-1] - hop_for[step & 3])
        return way[1:]

    def _gather(self, racer: Racer) -> None:
        self.wanted[racer] -= {racer.square}
        self.field.things.hide(self._cheeses[racer.square], racer.entrant.seat)
        racer.carrying += 1
        if not self.wanted[racer]:
            racer.gait, racer.seeks = replace(racer.gait, door="finish"), GRANARY

    def _give_leads(self) -> None:
        """A handicap starts a mouse along the perfect tour, with the cheese that it has passed."""
        helped = [racer for racer in self.field.racers.values() if racer.entrant.handicap]
        tour, wanted = [self.field.maze.start], frozenset(self._cheeses)
        while helped and wanted and (leg := self._way_to_cheese(tour[-1], wanted)):
            tour, wanted = tour + leg, wanted - set(leg)
        for racer in helped:
            for square in tour[: min(lead_of(racer, self.shortest, LEAD_PERCENT) + 1, len(tour) - 1)]:
                racer.square = square
                if square in self.wanted[racer]:
                    self._gather(racer)


def hide_cheese(field: Field) -> tuple[Tours, frozenset[int]]:
    """Finds some squares far apart, and picks those on which nearest-first does worst."""
    maze, paths = field.maze, field.paths
    from_start = paths.flood([maze.start], HIDING_SQUARES)
    gaps = {square: min(steps, field.depths.steps_from(square)) for square, steps in from_start.items()}
    room = sum(gap > 0 for gap in gaps.values())
    if room < FEWEST:
        raise Refusal(Reason.MAZE_TOO_SMALL)
    count = max(FEWEST, min(MOST, isqrt(room) // 4))
    tours, places = Tours(paths, field.steps_home), []
    for _ in range(min(room, count + SPARE_PLACES)):
        places.append(max(gaps, key=gaps.__getitem__))
        steps = tours.steps_to(places[-1])
        gaps = {square: min(gap, steps[square]) for square, gap in gaps.items()}

    def trap(squares: frozenset[int]) -> float:
        return tours.nearest_first(maze.start, squares) / tours.best(maze.start, squares)[0]

    return tours, max(map(frozenset, islice(combinations(places, count), MOST_TRIES)), key=trap)
