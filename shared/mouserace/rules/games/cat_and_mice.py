"""Harvest, with a cat for about every five mice."""

from collections.abc import Iterator

from msgspec.structs import replace

from mouserace.mazes.maze import Direction, Maze, hops
from mouserace.mazes.paths import Paths
from mouserace.rules.clock import MILLISECOND, SECOND
from mouserace.rules.field import FURTHEST_SEARCH, Field
from mouserace.rules.games.harvest import FARM_SQUARES, Harvest
from mouserace.rules.games.prowling import FOR_EVER, RoomCat, Visit, Visits
from mouserace.rules.racers import Racer
from mouserace.rules.refusals import Reason, Refusal

MOUSE = "mouse"
MICE_TO_A_CAT = 5
PLOTS_TO_A_CAT = 20
SLOWER_PERCENT = 15
CATCH_POINTS = 2
SITTING_TIME = 2 * SECOND
SAFE_TIME = 3 * SECOND
CATCH_GRACE = 150 * MILLISECOND
"""How long a mouse's step away from a cat may take to arrive."""
ESCAPE_MARGIN = 400 * MILLISECOND
"""Leaving a square within this time of a cat's coming is an escape."""
SPILL_SQUARES = 30


class CatAndMice(Harvest):
    has_cats = True

    def __init__(self, field: Field) -> None:
        super().__init__(field)
        if not self.mice:
            raise Refusal(Reason.NO_MICE)
        self._visits = Visits()
        self._standing: dict[Racer, Visit] = {}
        """Where each player's cat is."""
        self._escaped_at: dict[Racer, int] = {}
        lairs = self.plots[len(self.plots) * 2 // 3 :]
        for cat in field.racers.values():
            if cat.entrant.cat:
                cat.square, cat.seeks = field.pick(lairs), MOUSE
                cat.gait = replace(cat.gait, door="shut", pace=_slower(cat.gait.pace))
                self.arrive(cat)
        wanted = max(1, min(round(len(self.mice) / MICE_TO_A_CAT), len(self.plots) // PLOTS_TO_A_CAT))
        self._cats = [
            RoomCat(field, self._visits, field.pick(lairs), _slower(field.pace))
            for _ in range(wanted - len(self._standing))
        ]

    @classmethod
    def shaped(cls, maze: Maze) -> Maze:
        """A dead end is a trap, so each is opened into the passage behind it, or else filled in."""
        maze = super().shaped(maze)
        paths, floor, wall = Paths(maze), set[int](), set[int]()
        for square in paths.flood(maze.granaries, 4 * FARM_SQUARES):
            if len(paths[square]) == 1 and not floor & maze.around(square, 1):
                if (gap := next(_gaps_from(maze, square), None)) is not None:
                    floor.add(gap)
                elif square != maze.start:
                    wall.add(square)
        return maze.painted(floor, wall)

    def depart(self, racer: Racer, stamp: int) -> None:
        if racer.entrant.cat:
            self._standing[racer].until = stamp
            return
        self._judge(racer, stamp)
        is_narrow = any(stamp <= visit.since < stamp + ESCAPE_MARGIN for visit in self._threats(racer))
        if is_narrow and stamp >= max(racer.safe_until, self._escaped_at.get(racer, 0) + SAFE_TIME):
            self._escaped_at[racer] = stamp
            racer.feats["escapes"] += 1

    def arrive(self, racer: Racer) -> None:
        if racer.entrant.cat:
            self._standing[racer] = self._visits.note(racer.square, Visit(racer.stamp, FOR_EVER, racer))
            return
        self._judge(racer, racer.stamp + 1)
        if racer.stamp >= racer.gait.wait:  # or it has been caught, and has yet to hear of it
            super().arrive(racer)

    def tick(self) -> None:
        super().tick()
        for mouse in self.mice:
            if mouse.is_racing and mouse.square in self._visits:
                self._judge(mouse, self.field.time - CATCH_GRACE)
        laden = {mouse.square for mouse in self._prey() if mouse.carrying}
        for cat in self._cats:
            cat.prowl(laden)

    def way(self, racer: Racer, most: int) -> list[int]:
        if not racer.entrant.cat:
            return super().way(racer, most)
        prey = {mouse.square for mouse in self._prey() if not mouse.entrant.is_friend_of(racer.entrant)}
        is_barred = self.field.maze.granaries.__contains__
        return self.field.paths.route(racer.square, prey.__contains__, FURTHEST_SEARCH, is_barred)[:most]

    def _prey(self) -> Iterator[Racer]:
        return (mouse for mouse in self.mice if mouse.is_racing and mouse.safe_until <= self.field.time)

    def _threats(self, mouse: Racer) -> Iterator[Visit]:
        for visit in self._visits.get(mouse.square, ()):
            cat = visit.player
            if visit.until >= mouse.stamp and not (
                cat and (not cat.is_racing or cat.entrant.is_friend_of(mouse.entrant))
            ):
                yield visit

    def _judge(self, mouse: Racer, until: int) -> None:
        """The mouse is known to have stayed on its square from its last stamp up to `until`."""
        for visit in self._threats(mouse):
            met_at = max(visit.since, mouse.stamp, mouse.safe_until)
            if met_at < until and met_at <= visit.until:
                self._catch(mouse, visit.player, met_at)
                return

    def _catch(self, mouse: Racer, cat: Racer | None, time: int) -> None:
        field = self.field
        mouse.change_gait(field.time, wait=time + SITTING_TIME)
        mouse.safe_until = time + SITTING_TIME + SAFE_TIME
        if time - self._escaped_at.pop(mouse, -FOR_EVER) < SECOND:
            mouse.feats["escapes"] -= 1
        around = field.paths.flood([mouse.square], SPILL_SQUARES).items()
        free = [
            s for s, steps in around if steps > 1 and not (self.has_grain(s) or s in field.maze.granaries)
        ]
        for _ in range(min(mouse.carrying, len(free))):
            self.sow(free.pop(field.pick(range(len(free)))))
        mouse.carrying = 0
        self.update_seeks(mouse)
        if cat:
            self.award(cat, CATCH_POINTS, time)
            cat.feats["catches"] += 1


def _slower(pace: int) -> int:
    return pace * (100 + SLOWER_PERCENT) // 100


def _gaps_from(maze: Maze, square: int) -> Iterator[int]:
    """The walls beside a square that have floor behind them."""
    row, col = maze.position(square)
    room = row > 1, col < maze.cols - 2, row < maze.rows - 2, col > 1
    for direction, hop in zip(Direction, hops(maze.cols), strict=True):
        if room[direction] and not maze.is_floor(square + hop) and maze.is_floor(square + 2 * hop):
            yield square + hop
