"""Harvest, with a cat for about every five mice."""

from msgspec.structs import replace

from mouserace.mazes.pieces import BASKET, pose_of, square_of
from mouserace.rules.clock import SECOND
from mouserace.rules.field import Field
from mouserace.rules.games.chasing import CATCHER, Chasing, RoomCat
from mouserace.rules.games.harvest import GRAIN, Harvest
from mouserace.rules.racers import CAT, MOUSE, Racer, Role
from mouserace.rules.refusals import Reason, Refusal

MICE_TO_A_CAT = 5
PLOTS_TO_A_CAT = 20
SLOWER_PERCENT = 15
HUNGER_EVERY, HUNGER_PERCENT, MOST_HUNGER = 3 * SECOND, 12, 3
"""For each such time without a catch, up to three, a player's cat takes this much less over a step."""
SPILL_SQUARES = 30
LEAD = 3
"""A catch takes a cat toward this many points more than its mouse has."""


class CatAndMice(Chasing, Harvest):
    shape = "circuit"
    mouse_role = Role(fears=CAT, carries=GRAIN)

    def __init__(self, field: Field) -> None:
        super().__init__(field)
        if not self.mice:
            raise Refusal(Reason.NO_MICE)
        baskets = field.maze.holding(BASKET) or self.plots[len(self.plots) * 2 // 3 :]
        lairs = [pose_of(square, field.maze.keys) for square in baskets]  # no gate stops a cat
        players = [racer for racer in field.racers.values() if racer.entrant.cat]
        for cat in players:
            cat.pose, cat.seeks = field.pick(lairs), MOUSE
            cat.gait = replace(cat.gait, door="shut", pace=_slower(cat.gait.pace))
            self.cast(cat, CATCHER)
        self._fed = {cat: (0, cat.gait.pace) for cat in players}
        """When each player's cat last caught a mouse, and its pace when fed."""
        wanted = max(1, min(round(len(self.mice) / MICE_TO_A_CAT), len(self.plots) // PLOTS_TO_A_CAT))
        self._cats = [
            RoomCat(field, self.visits, field.pick(lairs), _slower(field.pace))
            for _ in range(wanted - len(players))
        ]

    def tick(self) -> None:
        super().tick()
        self.move_cats()
        self.quicken_hungry_cats()

    def move_cats(self) -> None:
        laden = {mouse.square for mouse in self.prey() if mouse.carrying}
        for cat in self._cats:
            cat.prowl(laden)

    def quicken_hungry_cats(self) -> None:
        """Or a player's cat would hardly ever catch mice that dodge well."""
        time = self.field.time
        for cat, (fed_at, fed_pace) in self._fed.items():
            hunger = min(MOST_HUNGER, (time - fed_at) // HUNGER_EVERY)
            pace = fed_pace * (100 - hunger * HUNGER_PERCENT) // 100
            if pace != cat.gait.pace:
                cat.change_gait(time, replace(cat.gait, pace=pace))

    def caught(self, mouse: Racer, cat: Racer | None, time: int) -> None:
        field = self.field
        around = field.paths.flood([mouse.pose], SPILL_SQUARES, lambda pose: field.steps_home(pose) < 0)
        spots = dict.fromkeys(square_of(pose) for pose, steps in around.items() if steps > 1)
        free = [s for s in spots if not (self.has_grain(s) or s in field.maze.granaries)]
        for _ in range(min(mouse.carrying, len(free))):
            self.sow(free.pop(field.pick(range(len(free)))))
        mouse.carrying = 0
        self.update_seeks(mouse)
        if cat:
            self._fed[cat] = field.time, self._fed[cat][1]
            self.reward(cat, mouse, time)

    def reward(self, cat: Racer, mouse: Racer, time: int) -> None:
        """A cat catches up with the mice that it catches, so it keeps pace with them however good they are.

        In a crowd it catches many more, so each catch closes less of the gap.
        """
        percent = max(60, 47 + 380 // (len(self.mice) + 8))  # fitted with tests/benchmarks/party.py
        gap = max(0, mouse.score + LEAD - cat.score)
        self.award(cat, gap * percent // 100)


def _slower(pace: int) -> int:
    return pace * (100 + SLOWER_PERCENT) // 100
