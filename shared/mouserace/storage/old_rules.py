"""The rules as they were for replay formats 1 and 2, where today's would run such a replay differently."""

from mouserace.mazes.depths import NO_ROUTE, DepthMap
from mouserace.rules.clock import MILLISECOND, SECOND
from mouserace.rules.field import FURTHEST_SEARCH, PROMPT, Field
from mouserace.rules.games.cat_and_mice import CatAndMice
from mouserace.rules.games.cheese_hunt import CheeseHunt
from mouserace.rules.games.game import Game
from mouserace.rules.movement import Gait
from mouserace.rules.race import STEP, STOP, USE, Race, order_code
from mouserace.rules.racers import Racer
from mouserace.storage.replay import Replay

_ACTIONS = (STEP, STOP, *range(USE, USE + 4))


def old_order(order: list[int]) -> list[int]:
    """In today's codes. There were fewer actions."""
    return [code and order_code((code - 1) // 6, _ACTIONS[(code - 1) % 6]) for code in order]


class _Field(Field):
    """A back-dated step met things as they were when it arrived, and no hole counted as a shortcut."""

    max_delay = 250 * MILLISECOND

    def was_there(self, since: int, racer: Racer) -> bool:
        return True

    def known_from(self, racer: Racer) -> int:
        return racer.stamp

    def steps_home(self, square: int) -> int:
        steps, outside = self.out_of_holes(square)
        return steps + self.depths.steps_from(outside)

    def out_of_holes(self, square: int) -> tuple[int, int]:
        """The steps to the nearer home of the squares beside a hole, and that square."""
        paths, depth_of = self.paths, self.depths.steps_from
        if depth_of(square) != NO_ROUTE:
            return 0, square
        holes = paths.flood([square], FURTHEST_SEARCH, lambda near: depth_of(near) != NO_ROUTE).items()
        sides = ((steps, near) for hole, steps in holes for near in paths[hole] if depth_of(near) != NO_ROUTE)
        _, outside = min(((steps + depth_of(near), near) for steps, near in sides), default=(0, square))
        return len(paths.route(square, outside.__eq__, FURTHEST_SEARCH)), outside


class _CheeseHunt(CheeseHunt):
    field: _Field

    def to_go(self, racer: Racer) -> int:
        steps, outside = self.field.out_of_holes(racer.square)
        wanted = self.wanted[racer]
        return steps + (self.tours.best(outside, wanted)[0] if wanted else self.field.steps_home(outside))


class _CatAndMice(CatAndMice):
    """A silent mouse was taken to be standing still, no cat got hungry, and a catch was two points."""

    def move_cats(self) -> None:
        for mouse in self.mice:
            if mouse.is_racing:
                self.stand(mouse, self.field.time - PROMPT)
        super().move_cats()

    def quicken_hungry_cats(self) -> None:
        pass

    def reward(self, cat: Racer, mouse: Racer, time: int) -> None:
        self.award(cat, 2, time)


class OldRace(Race):
    field_type = _Field

    def __init__(self, replay: Replay, depths: DepthMap) -> None:
        entrants = [row.entrant for row in replay.results.rows]
        super().__init__(replay.maze, depths, replay.settings, entrants, replay.seed)
        for seat in self.racers if replay.head_starts else ():
            self.racers[seat].gait = Gait(replay.settings.pace, wait=replay.wait_of(seat))
        if self.limit is not None:
            self.limit += max(replay.head_starts.values(), default=0) * SECOND

    def new_game(self) -> Game:
        games: dict[str, type[Game]] = {"cheese": _CheeseHunt, "cat": _CatAndMice}
        return games.get(self.settings.game, self.settings.rules)(self.field)
