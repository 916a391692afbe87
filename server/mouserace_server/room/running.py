"""A race while it runs: its clock, and everything that the clock sets off."""

from dataclasses import dataclass
from random import Random

from mouserace.bots.pilots import Pilot, pilot_for
from mouserace.mazes.codes import code_of
from mouserace.mazes.depths import DepthMap
from mouserace.mazes.maze import Maze
from mouserace.mazes.recipe import Recipe
from mouserace.protocol.commands import Step
from mouserace.protocol.events import RacerState, RaceState, Results
from mouserace.rules.clock import SECOND, RaceClock
from mouserace.rules.race import GRACE, Outcome, Race, Racer
from mouserace.rules.refusals import Reason, Refusal
from mouserace.rules.settings import Settings
from mouserace.storage.replay import MAX_ACTIONS, Action, LoggedAction, Replay
from mouserace_server.room.fog import Fog
from mouserace_server.room.seats import Seat

COUNTDOWN = 3 * SECOND
RESUME_DELAY = SECOND
SNIFF_TIME = 2 * SECOND
STILL_TIME = 30 * SECOND
WARNING_TIME = 10 * SECOND


@dataclass(slots=True, eq=False)
class Lane:
    """What the room tracks for one mouse, beyond the rules of the race."""

    seat: Seat
    racer: Racer
    pilot: Pilot | None
    beat: int
    """When the pilot next chooses."""
    stirred_at: int
    seq: int = 0
    sniff_ends: int | None = None
    retires_at: int | None = None

    @property
    def is_racing(self) -> bool:
        return self.racer.outcome == "racing"


class RunningRace:
    def __init__(
        self, number: int, maze: Maze, depths: DepthMap, settings: Settings, seats: list[Seat], random: Random
    ) -> None:
        self.id = number
        self.depths = depths
        self.settings = settings
        self.rules = Race(maze, settings, [seat.entrant() for seat in seats])
        self.clock = RaceClock(-COUNTDOWN, None)
        self.fog = Fog(maze, settings.speed, self.rules.racers) if settings.fog else None
        self.lanes: dict[int, Lane] = {}
        for seat in seats:
            racer = self.rules.racers[seat.id]
            pilot = seat.level and pilot_for(seat.level, random.getrandbits(32), None if self.fog else depths)
            self.lanes[seat.id] = Lane(seat, racer, pilot or None, beat=racer.wait, stirred_at=racer.wait)
        self.deeds: list[LoggedAction] = []
        self.moves: list[tuple[int, int, int]] = []
        self.sniffers: list[Lane] = []
        """Those whose sniff is over and who have yet to be told the way."""
        self.changed = False
        """Something happened that is more than a move."""
        self.is_over = False
        self._replay_id = f"{random.getrandbits(128):032x}"
        self._closes_at: int | None = None
        self._first_finish: int | None = None

    def lane_of(self, seat: Seat) -> Lane:
        lane = self.lanes.get(seat.id)
        if lane is None or not lane.is_racing:
            raise Refusal(Reason.NOT_RACING)
        return lane

    def step(self, seat: Seat, step: Step, now: int) -> None:
        lane = self.lanes.get(seat.id)
        if lane is None:
            raise Refusal(Reason.NOT_RACING)
        if step.seq == lane.seq + 1:  # one that overtook others on a new link comes again after them
            lane.seq = step.seq
            self._move(lane, step.direction, step.stamp, self.clock.read(now))

    def sniff(self, seat: Seat, now: int) -> None:
        lane = self.lane_of(seat)
        if lane.sniff_ends is None:
            lane.sniff_ends = max(self.clock.read(now), lane.racer.wait) + SNIFF_TIME
            self.note(seat, "sniff", now)

    def pause(self, now: int) -> None:
        self.clock = RaceClock(self.clock.read(now), None)

    def resume(self, now: int, delay: int = RESUME_DELAY) -> None:
        """The delay lets the news reach everyone before anyone moves."""
        if self.clock.since is None and not self.is_over:
            self.clock = RaceClock(self.clock.at, now + delay)

    def close_soon(self, now: int) -> None:
        """Finishes that are still on their way count."""
        self._closes_at = self._closes_at or now + GRACE

    def note(self, seat: Seat, action: Action, now: int) -> None:
        if len(self.deeds) < MAX_ACTIONS:
            self.deeds.append(LoggedAction(self.clock.read(now), seat.id, action))

    def stop(self, lane: Lane, outcome: Outcome) -> None:
        lane.racer.outcome = outcome
        lane.sniff_ends = lane.retires_at = None
        self.changed = True
        if self.fog:
            self.fog.retire(lane.seat.id)

    def advance(self, now: int) -> int | None:
        """Do what is due, and return the server time at which something next will be."""
        if self.is_over:
            return None
        time = self.clock.read(now)
        alarms = [alarm for lane in self.lanes.values() for alarm in self._advance_lane(lane, time)]
        racing = [lane for lane in self.lanes.values() if lane.is_racing]
        if not racing:
            self.close_soon(now)
        limit = self.rules.limit
        out_of_time = limit is not None and time >= limit + GRACE
        if out_of_time or (self._closes_at is not None and now >= self._closes_at):
            for lane in racing:
                self.stop(lane, "timed_out" if out_of_time else "stopped")
            self.pause(now)
            self.is_over = self.changed = True
            return None
        if time < 0:
            alarms.append(0)
        if limit is not None:
            alarms.append(limit + GRACE)
        deadlines = (self.clock.reaches(min(alarms)) if alarms else None, self._closes_at)
        return min((deadline for deadline in deadlines if deadline is not None), default=None)

    def state(self) -> RaceState:
        racers = [
            RacerState(r.entrant, r.wait, r.outcome, r.finish, lane.sniff_ends, lane.retires_at)
            for lane in self.lanes.values()
            for r in [lane.racer]
        ]
        return RaceState(self.id, self.clock, self.rules.limit, racers)

    def replay(self, recipe: Recipe | None) -> Replay:
        maze, rows = self.rules.maze, self.rules.results(self.depths)
        return Replay(
            id=self._replay_id,
            played_at=0,
            maze=maze,
            settings=self.settings,
            results=Results(self.depths.steps_from(maze.start), rows, code_of(recipe) if recipe else None),
            steps=[self.rules.racers[row.entrant.seat].steps.tolist() for row in rows],
            deeds=self.deeds,
        )

    def _move(self, lane: Lane, direction: int, stamp: int, time: int) -> None:
        racer = lane.racer
        if self.rules.step(racer, direction, stamp, time):
            lane.stirred_at = time
            if self.fog:
                self.fog.look(lane.seat.id, racer.square)
            if racer.finish is not None:
                self._first_finish = time if self._first_finish is None else self._first_finish
                self.stop(lane, "finished")
            elif lane.sniff_ends is not None or lane.retires_at is not None:
                lane.sniff_ends = lane.retires_at = None
                self.changed = True
        self.moves.append((lane.seat.id, racer.square, lane.seq))

    def _advance_lane(self, lane: Lane, time: int) -> list[int]:
        """Returns the race times at which this lane next needs attention."""
        if lane.pilot is not None:
            self._steer(lane, lane.pilot, time)
            return [lane.beat] if lane.is_racing else []
        if lane.sniff_ends is not None and time >= lane.sniff_ends:
            # Without this, back-dated steps would make the standing still free.
            lane.racer.free_at = max(lane.racer.free_at, lane.sniff_ends - GRACE)
            lane.sniff_ends = None
            self.sniffers.append(lane)
            self.changed = True
        alarms = (self._watch_for_stillness(lane, time), lane.sniff_ends)
        return [alarm for alarm in alarms if alarm is not None]

    def _steer(self, lane: Lane, pilot: Pilot, time: int) -> None:
        lane.beat = max(lane.beat, time - GRACE)  # after a hiccup, do not run a long way at once
        while lane.is_racing and lane.beat <= time:
            direction = pilot.choose(self.rules.maze, lane.racer.square)
            if direction is not None:
                lane.seq += 1
                self._move(lane, direction, lane.beat, time)
            lane.beat += self.rules.pace

    def _watch_for_stillness(self, lane: Lane, time: int) -> int | None:
        if not lane.is_racing:
            return None
        if lane.seat.away_since is not None:
            lane.stirred_at, lane.retires_at = max(lane.stirred_at, time), None
            return None
        if self._first_finish is None:
            return None
        warning = max(lane.stirred_at, self._first_finish) + STILL_TIME
        if time < warning:
            return warning
        if lane.retires_at is None:
            lane.retires_at = time + WARNING_TIME
            self.changed = True
        elif time >= lane.retires_at:
            self.stop(lane, "retired")
        return lane.retires_at
