"""Gather your own cheeses in any order, and then the granary opens."""

from functools import partial
from itertools import combinations, islice
from math import isqrt

from msgspec.structs import replace

from mouserace.mazes.paths import EVERYWHERE, Paths
from mouserace.mazes.pieces import CHEESE_SPOT, MOST_CHEESES, square_of
from mouserace.mazes.recipe import Recipe
from mouserace.mazes.tours import NO_TOUR, Tours
from mouserace.rules.field import FURTHEST_SEARCH, Field
from mouserace.rules.games.game import Game
from mouserace.rules.games.plain_race import lead_of
from mouserace.rules.racers import GRANARY, Racer, Role
from mouserace.rules.refusals import Reason, Refusal

CHEESE = "cheese"
HUNTER = Role(carries=CHEESE, needs_full_load=True)
FEWEST = 3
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
        if self.shortest >= NO_TOUR:
            raise Refusal(Reason.NO_ROUTE)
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
            return self.field.steps_home(racer.pose)
        return self._best_tour(racer.pose, self.wanted[racer])[0]

    def is_trapped(self, racer: Racer) -> bool:
        return not 0 <= self.to_go(racer) < NO_TOUR

    def way(self, racer: Racer, most: int) -> list[int]:
        if not self.wanted[racer]:
            return self.field.way_home(racer.pose, most)
        retraced = racer.trail[
            : -most - 1 : -1
        ].tolist()  # for a mouse that has strayed too far to search from
        return self._way_to_cheese(racer.pose, self.wanted[racer])[:most] or retraced

    def perfect_tour(self) -> list[int]:
        """The poses from the start to the last cheese."""
        tour, wanted = [self.field.maze.start], frozenset(self._cheeses)
        while wanted and (leg := self._way_to_cheese(tour[-1], wanted)):
            tour, wanted = tour + leg, wanted - set(map(square_of, leg))
        return tour

    def _best_tour(self, pose: int, wanted: frozenset[int]) -> tuple[int, int]:
        field = self.field
        if self.tours.paths is not field.paths:  # a hole has been gnawed
            self.tours = Tours(field.paths, field.steps_home, also=self.tours.area)
        return self.tours.best(pose, wanted)

    def _way_to_cheese(self, pose: int, wanted: frozenset[int]) -> list[int]:
        _, cheese = self._best_tour(pose, wanted)
        route = partial(self.field.paths.route, pose, cheese.__eq__, FURTHEST_SEARCH)
        return route() or route(self.tours.is_outside)

    def _gather(self, racer: Racer) -> None:
        self.wanted[racer] -= {racer.square}
        self.field.things.hide(self._cheeses[racer.square], racer.entrant.seat)
        racer.carrying += 1
        if not self.wanted[racer]:
            racer.gait, racer.seeks = replace(racer.gait, door="finish"), GRANARY

    def _give_leads(self) -> None:
        """A handicap starts a mouse along the perfect tour, with the cheese that it has passed."""
        helped = [racer for racer in self.field.racers.values() if racer.entrant.handicap]
        tour = self.perfect_tour() if helped else []
        for racer in helped:
            for pose in tour[: min(lead_of(racer, self.shortest, LEAD_PERCENT) + 1, len(tour) - 1)]:
                racer.pose = pose
                if racer.square in self.wanted[racer]:
                    self._gather(racer)


def hide_cheese(field: Field) -> tuple[Tours, frozenset[int]]:
    """Where the maze has none of its own: squares far apart, on which nearest-first does worst."""
    maze, tours = field.maze, Tours(field.paths, field.steps_home)
    if own := maze.holding(CHEESE_SPOT):
        return tours, frozenset(own)
    gaps = _hiding_places(field)
    room = sum(gap > 0 for gap in gaps.values())
    if room < FEWEST:
        raise Refusal(Reason.MAZE_TOO_SMALL)
    count = max(FEWEST, min(MOST_CHEESES, isqrt(room) // 4))
    walls_only = Tours(Paths(maze.without_pieces()), field.steps_home) if maze.pieces else tours
    places: list[int] = []
    for _ in range(min(room, count + (0 if maze.pieces else SPARE_PLACES))):
        places.append(max(gaps, key=gaps.__getitem__))
        steps = walls_only.steps_to(places[-1])
        gaps = {square: min(gap, steps.get(square, gap)) for square, gap in gaps.items()}

    def lure(squares: frozenset[int]) -> float:
        return tours.nearest_first(maze.start, squares) / tours.best(maze.start, squares)[0]

    return tours, max(map(frozenset, islice(combinations(places, count), MOST_TRIES)), key=lure)


def _hiding_places(field: Field) -> dict[int, int]:
    """Bare squares from which a mouse can get back, each with its steps from the start or the granary."""
    maze, paths = field.maze, field.paths
    from_start = paths.flood([maze.start], EVERYWHERE if maze.pieces else HIDING_SQUARES)
    if maze.pieces:
        back = paths.flood(filter(paths.on({maze.start}), from_start), EVERYWHERE, backward=True)
        from_start = {pose: steps for pose, steps in from_start.items() if pose in back}
    gaps: dict[int, int] = {}
    for pose, steps in from_start.items():
        if not maze.piece_at(square_of(pose)).kind and (steps_home := field.depths.steps_from(pose)) >= 0:
            gaps.setdefault(square_of(pose), min(steps, steps_home))
    return gaps
