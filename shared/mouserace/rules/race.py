"""One race of any game: which steps count, what happens by itself, and who is placed where."""

from array import array
from collections.abc import Sequence

from msgspec.structs import replace

from mouserace.mazes.depths import NO_ROUTE, DepthMap
from mouserace.mazes.maze import Direction, Maze
from mouserace.mazes.pieces import KEY_BITS
from mouserace.rules.clock import FOR_EVER, MILLISECOND, SECOND
from mouserace.rules.field import TICK, Field
from mouserace.rules.games.game import Game
from mouserace.rules.movement import MAX_AHEAD, Gait
from mouserace.rules.placing import placed
from mouserace.rules.racers import SAFE_TIME, Entrant, Outcome, Racer
from mouserace.rules.refusals import Reason, Refusal
from mouserace.rules.results import Result, Results, per_head, placed_teams
from mouserace.rules.settings import Settings
from mouserace.rules.tricks import Tricks

QUICKER_PERCENT = 5
"""For each step of a handicap."""
TRAPPED_TIME = 1500 * MILLISECOND
"""How long a mouse waits after being put back, so that its player can see what has happened."""

STEP, STOP, STAND, GO_AWAY, COME_BACK, USE = range(6)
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

    field_type = Field

    def __init__(
        self, maze: Maze, depths: DepthMap, settings: Settings, entrants: Sequence[Entrant], seed: int = 0
    ) -> None:
        if not entrants:
            raise Refusal(Reason.NO_RACERS)
        if depths.steps_from(maze.start) == NO_ROUTE:
            raise Refusal(Reason.NO_ROUTE)
        self.maze = maze
        """As it began. `field` has it with its holes."""
        self.settings = settings
        self.seed = seed
        self.limit = None if settings.limit_s is None else settings.limit_s * SECOND
        self.field = self.field_type(maze, depths, settings.pace, self.limit, seed)
        self.racers = self.field.racers
        for entrant in sorted(entrants, key=lambda entrant: entrant.seat):
            pace = settings.pace * 100 // (100 + QUICKER_PERCENT * entrant.handicap)
            self.racers[entrant.seat] = Racer(entrant, maze.start, Gait(pace))
        self.game = self.new_game()
        self._origins = {racer: racer.pose for racer in self.racers.values()}
        self.order = array("H")
        """The order of events, each TICK_CODE or an `order_code`. Empty unless `settings.is_live`."""
        self.stands: list[int] = []
        """The time of each STAND in `order`."""
        self._indexes = {racer: index for index, racer in enumerate(self.racers.values())}
        self._is_live = settings.is_live
        self._tricks = Tricks(self.field, self.places) if settings.tricks else None

    def new_game(self) -> Game:
        return self.settings.rules(self.field)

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
        pose = racer.gait.move(self.field.maze, racer.pose, direction)
        if pose is None or (self.limit is not None and stamp > self.limit):
            return False
        self._note(racer, STEP)
        self.game.depart(racer, stamp)
        racer.steps.append((stamp - racer.stamp) * 4 + direction)
        racer.trail.append(racer.pose)
        racer.pose, racer.stamp = pose, stamp
        if self.maze.pieces and self.game.is_trapped(racer):
            self._put_back(racer)
        self.game.arrive(racer)
        if self._tricks:
            self._tricks.arrive(racer)
        if racer.gait.is_home(self.maze, racer.pose):
            racer.outcome, racer.finish, racer.trick = "finished", stamp, None
            self.field.announce(racer, "finish", 0)
        return True

    def stand(self, racer: Racer, until: int) -> bool:
        """A mouse has taken no more steps up to this race time. Returns whether anything came of that."""
        until = min(until, FOR_EVER if self.limit is None else self.limit)
        has_effect = racer.is_racing and self.game.stand(racer, until)
        if has_effect:
            self._note(racer, STAND)
            self.stands.append(until)
        return has_effect

    def set_away(self, racer: Racer, is_away: bool) -> None:
        """A mouse whose player is away is out of play."""
        self._note(racer, GO_AWAY if is_away else COME_BACK)
        racer.safe_until = FOR_EVER if is_away else self.field.time + SAFE_TIME * self.game.is_scored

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
            self.field.announce(racer, "finish" if racer.outcome == "finished" else "lose", 0)

    def places(self) -> list[tuple[int, Racer]]:
        """Best first."""
        return placed(self.racers.values(), self.game.rank)

    def results(self, code: str | None = None) -> Results:
        scores, plots = self.game.tally()
        places = (
            placed(scores, lambda racer: (-scores[racer], *self.game.rank(racer)))
            if scores
            else self.places()
        )
        rows = [
            Result(
                racer.entrant,
                place=place,
                outcome=racer.outcome,
                time=racer.finish,
                steps=len(racer.steps),
                to_go=self.game.to_go(racer),
                hinted=racer.hinted,
                score=racer.score if self.game.is_scored else scores.get(racer),
                feats=dict(+racer.feats),
            )
            for place, racer in places
        ]
        results = Results(self.game.shortest, rows, code, self.settings.game, self.settings.tricks)
        means = per_head(rows, lambda row: results.points(row) if row.score is None else row.score)
        return replace(results, teams=placed_teams(means), plots=plots)

    def _put_back(self, racer: Racer) -> None:
        """On the square where it began. It keeps its keys, unless a gate that it opens is a trap too."""
        racer.pose = self._origins[racer] | racer.pose & KEY_BITS
        if self.game.is_trapped(racer):
            racer.pose = self._origins[racer]
        ends = max(racer.gait.wait, racer.stamp + TRAPPED_TIME)
        racer.stop_until(self.field.time, "trapped", ends)
        racer.gait = replace(racer.gait, void_until=ends)
        if not racer.role.needs_full_load:  # or a trap would be a quick way home
            racer.carrying = 0
        self.field.announce(racer, "trapped", 0)

    def _note(self, racer: Racer, action: int) -> None:
        if self._is_live:
            self.order.append(order_code(self._indexes[racer], action))
