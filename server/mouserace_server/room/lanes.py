"""What a room tracks for one mouse beyond the rules of the race, and what that mouse can see."""

from collections.abc import Iterable
from dataclasses import dataclass

from mouserace.bots.autopilot import Autopilot
from mouserace.bots.outlook import Outlook, as_things
from mouserace.mazes.maze import Direction, Maze
from mouserace.protocol.events import RacerState
from mouserace.rules.race import Race
from mouserace.rules.racers import Racer
from mouserace.rules.things import Thing
from mouserace_server.room.fog import Fog
from mouserace_server.room.seats import Seat


def things_in_sight(rules: Race, fog: Fog | None, seat: int, ids: Iterable[int]) -> dict[int, Thing]:
    """Those of `ids` that a player or a watcher may see."""
    things, own = rules.field.things, rules.racers.get(seat)
    found: Iterable[Thing] = filter(None, map(things.by_id.get, ids))
    if fog:
        found = fog.seen_of(found, seat, own.square if own else None, things.lasting)
    return {thing.id: thing for thing in found if (thing.id, seat) not in things.hidden}


@dataclass(slots=True, eq=False)
class Lane:
    seat: Seat
    racer: Racer
    rules: Race
    fog: Fog | None
    autopilot: Autopilot | None = None
    moved_at: int = 0
    seq: int = 0
    heard_until: int = 0
    """The race time up to which all its steps have arrived."""
    away_at: int | None = None
    """The race time at which its player went away."""
    sniff_ends: int | None = None
    retires_at: int | None = None

    @property
    def is_racing(self) -> bool:
        return self.racer.is_racing

    def state(self, place: int | None) -> RacerState:
        racer = self.racer
        return RacerState(
            racer.entrant,
            racer.gait,
            racer.outcome,
            racer.finish,
            place,
            self.sniff_ends,
            self.retires_at,
            racer.role,
            racer.seeks,
            racer.score if self.rules.game.is_scored else None,
            racer.carrying,
            racer.load,
            racer.trick,
            racer.effect,
            racer.effect_ends,
            racer.safe_until,
        )

    def outlook(self, maze: Maze, pose: int, time: int) -> Outlook:
        return Outlook(maze, pose, time, self.racer, self.fog is not None, self._look)

    def use_trick(self, facing: Direction) -> None:
        self.rules.use_trick(self.racer, facing)

    def _look(self) -> list[Thing]:
        rules, fog, seat, me = self.rules, self.fog, self.seat.id, self.racer
        things = things_in_sight(rules, fog, seat, rules.field.things.by_id)
        sight = fog.sight(seat, me.square) if fog else range(rules.maze.area)
        rivals = [
            (rival, rival.square)
            for rival in rules.racers.values()
            if rival.role.kind != me.role.kind and rival.square in sight
        ]
        return [*things.values(), *as_things(me, rivals, rules.field.time)]
