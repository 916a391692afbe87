"""One race of any game: which steps count, what happens by itself, and who is placed where."""

from array import array
from collections.abc import Sequence

from msgspec.structs import replace

from mouserace.mazes.depths import NO_ROUTE, DepthMap
from mouserace.mazes.maze import Direction, Maze
from mouserace.rules.clock import SECOND
from mouserace.rules.field import TICK, Field
from mouserace.rules.movement import MAX_AHEAD, Gait
from mouserace.rules.places import placed
from mouserace.rules.racers import Entrant, Outcome, Racer
from mouserace.rules.refusals import Reason, Refusal
from mouserace.rules.results import Result, Results, per_head, placed_teams
from mouserace.rules.settings import Settings
from mouserace.rules.tricks import Tricks

QUICKER_PERCENT = 5
"""For each step of a handicap."""

STEP, STOP, USE = 0, 1, 2
"""What a racer did, in `Race.order`. The direction that it faced is added to USE."""
_CODES_PER_RACER = USE + len(Direction)
TICK_CODE = 0


def order_code(index: int, action: int) -> int:
    """The entry in `Race.order` for what a racer did. `index` counts the racers by seat, from 0."""
    return 1 + _CODES_PER_RACER * index + action


def split_order_code(code: int) -> tuple[int, int]:
    """The index and the action. The index is negative for a tick."""
    return divmod(code - 1, _CODES_PER_RACER)


class Race:
    """A room follows it live and a replay follows it again: the same calls give the same race.

    Raises a Refusal if the game cannot be played in this maze or by these entrants.
    """

    def __init__(
        self, maze: Maze, depths: DepthMap, settings: Settings, entrants: Sequence[Entrant], seed: int = 0
    ) -> None:
        if depths.steps_from(maze.start) == NO_ROUTE:
            raise Refusal(Reason.NO_ROUTE)
        self.maze = maze
        """As it began. `field` has it with its holes."""
        self.settings = settings
        self.seed = seed
        longest = max(entrant.head_start for entrant in entrants)
        self.limit = None if settings.limit_s is None else (settings.limit_s + longest) * SECOND
        self.field = Field(maze, depths, settings.pace, self.limit, seed)
        self.racers = self.field.racers
        self._waits = {entrant.seat: (longest - entrant.head_start) * SECOND for entrant in entrants}
        for entrant in sorted(entrants, key=lambda entrant: entrant.seat):
            pace = settings.pace * 100 // (100 + QUICKER_PERCENT * entrant.handicap)
            self.racers[entrant.seat] = Racer(entrant, maze.start, Gait(pace, wait=self._waits[entrant.seat]))
        self.game = settings.rules(self.field)
        self.order = array("H")
        """The order of events, each TICK_CODE or an `order_code`. Empty unless `settings.is_live`."""
        self._indexes = {racer: index for index, racer in enumerate(self.racers.values())}
        self._is_live = settings.is_live
        self._tricks = Tricks(self.field, self.places) if settings.tricks else None

    @property
    def next_tick(self) -> int | None:
        time = self.field.time + TICK
        return time if self._is_live and (self.limit is None or time <= self.limit) else None

    def tick(self) -> None:
        self.field.time += TICK
        self.order.append(TICK_CODE)
        self.game.tick()
        if self._tricks:
            self._tricks.tick()

    def step(self, racer: Racer, direction: int, stamp: int, time: int) -> bool:
        """Take a step that arrived at race time `time`, if the rules allow it."""
        if racer.outcome != "racing" or stamp > time + MAX_AHEAD or not racer.may_step_at(stamp):
            return False
        square = racer.gait.move(self.field.maze, racer.square, direction)
        if square is None or (self.limit is not None and stamp > self.limit):
            return False
        self._note(racer, STEP)
        self.game.depart(racer, stamp)
        racer.steps.append((stamp - racer.stamp) * 4 + direction)
        racer.square, racer.stamp = square, stamp
        self.game.arrive(racer)
        if self._tricks:
            self._tricks.arrive(racer)
        if racer.gait.is_home(self.maze, square):
            racer.outcome, racer.finish, racer.trick = "finished", stamp, None
        return True

    def use_trick(self, racer: Racer, facing: int) -> bool:
        is_used = bool(racer.is_racing and self._tricks and self._tricks.use(racer, Direction(facing)))
        if is_used:
            self._note(racer, USE + facing)
        return is_used

    def stop(self, racer: Racer, outcome: Outcome) -> None:
        """A scored game is finished by lasting until its time is up."""
        if racer.is_racing:
            self._note(racer, STOP)
            racer.outcome = "finished" if outcome == "timed_out" and self.game.is_scored else outcome
            racer.trick = None

    def places(self) -> list[tuple[int, Racer]]:
        """Best first."""
        return placed(self.racers.values(), self.game.rank)

    def results(self, code: str | None = None) -> Results:
        rows = [
            Result(
                racer.entrant,
                place=place,
                outcome=racer.outcome,
                time=racer.finish,
                steps=len(racer.steps),
                to_go=self.game.to_go(racer),
                hinted=racer.hinted,
                wait=self._waits[racer.entrant.seat],
                score=racer.score if self.game.is_scored else None,
                feats=dict(+racer.feats),
            )
            for place, racer in self.places()
        ]
        results = Results(self.game.shortest, rows, code, self.settings.game, self.settings.tricks)
        figures = [results.points(row) if row.score is None else row.score for row in rows]
        return replace(results, teams=placed_teams(per_head(rows, figures)))

    def _note(self, racer: Racer, action: int) -> None:
        if self._is_live:
            self.order.append(order_code(self._indexes[racer], action))
