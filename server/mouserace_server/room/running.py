"""A race while it runs: its clock, and everything that the clock sets off."""

import os
from random import Random

from mouserace.bots.autopilot import Autopilot
from mouserace.bots.levels import LevelPilot
from mouserace.mazes.codes import code_of
from mouserace.mazes.recipe import Recipe
from mouserace.protocol.commands import Step
from mouserace.protocol.events import Happened, Places, RaceState
from mouserace.rules.clock import COUNTDOWN, MILLISECOND, SECOND, RaceClock
from mouserace.rules.cup import Cup
from mouserace.rules.field import Happening
from mouserace.rules.movement import MAX_DELAY
from mouserace.rules.placing import placed
from mouserace.rules.race import Race
from mouserace.rules.racers import Outcome, Racer
from mouserace.rules.refusals import Reason, Refusal
from mouserace.storage.layout import MAX_ACTIONS, Action
from mouserace.storage.replay import LoggedAction, Replay
from mouserace_server.room.fog import SCOUT_EVERY, Fog
from mouserace_server.room.lanes import Lane
from mouserace_server.room.news import Move, NewsLog, Notice, ThingChange
from mouserace_server.room.seats import Seat

BRIEFING = 4 * SECOND
"""In a party cup, the time to read what a round is about, before its countdown."""
COUNTDOWN_PERCENT = int(os.environ.get("MOUSERACE_COUNTDOWN_PERCENT", 100))
"""Tests shorten the briefing and the countdown."""
SHORTEST_CLOSING = 12 * SECOND
"""In a cup, the others get this long once a mouse is home, or half its time again if that is more."""
PLACES_EVERY = SECOND
MOST_PLACED_AT_ONCE = 16
"""Among so few mice, places change together with the scores beside them. More would crowd the Wi-Fi."""
BOT_GRID = 25 * MILLISECOND
"""Bots of different paces are woken together. Their steps are still stamped on their own beats."""
RESUME_DELAY = SECOND
SNIFF_TIME = 2 * SECOND
STILL_TIME = 30 * SECOND
WARNING_TIME = 10 * SECOND
SLEEPERS_WAIT = 10 * SECOND
"""How long a race goes on once the only mice left belong to players who are away."""
RESULTS_WAIT = 2 * SECOND
"""When time is up, how long the results wait for a racer whose last steps may still be on their way."""
PUBLIC: tuple[Happening, ...] = ("caught", "finish")
"""Everybody is told of these. The rest matter only to the mouse that they happen to."""


class RunningRace:
    """One live race: its clock, bots, fog and time-outs. `now` is the server's time, `time` the race's."""

    def __init__(self, number: int, rules: Race, seats: list[Seat], news: NewsLog, random: Random) -> None:
        self.id = number
        self.rules = rules
        self.settings = settings = rules.settings
        self.hides_rivals = settings.hide_rivals and not rules.game.is_scored
        self.clock = RaceClock(-(COUNTDOWN + BRIEFING * settings.party) * COUNTDOWN_PERCENT // 100, None)
        starts = {seat: racer.square for seat, racer in rules.racers.items()}
        self.fog = Fog(rules.maze, settings.speed, starts, news) if settings.fog else None
        self.lanes = {seat.id: Lane(seat, rules.racers[seat.id], rules, self.fog) for seat in seats}
        for lane in self.lanes.values():
            if level := lane.seat.level:
                pilot = LevelPilot(level, random.getrandbits(32), None if self.fog else rules.field.depths)
                lane.autopilot = Autopilot(pilot, lane)
            self._scout(lane)
        rules.field.things.on_change = lambda thing: news.add(ThingChange(thing))
        rules.field.announce = self._announce
        self.places = Places([])
        self.is_over = False
        self._news = news
        self._pieces = rules.maze.families
        self._actions: list[LoggedAction] = []
        self._announced = self._placed_at = 0
        self._is_closing = False
        self._replay_id = f"{random.getrandbits(128):032x}"
        self._first_finish: int | None = None
        self._stopped_at: int | None = None
        """The race time at which the owner ended it."""
        self._results_due: int | None = None
        """Once time is up, the server time at which it stops waiting for silent racers."""
        self._stalled = (0, 0)
        """The race times between which the server last stood still. That is no delay of a player's."""
        self._run_on_until = self.clock.at
        """A client runs on until it hears that the clock has stopped. Its steps count up to this stamp."""

    def lane_of(self, seat: Seat) -> Lane:
        lane = self.lanes.get(seat.id)
        if lane is None or not lane.is_racing:
            raise Refusal(Reason.NOT_RACING)
        return lane

    def is_racing_on(self, device: str) -> bool:
        return any(lane.seat.device == device and lane.is_racing for lane in self.lanes.values())

    def step(self, seat: Seat, step: Step, now: int) -> bool:
        """Returns whether more has changed than the mouse's square."""
        lane = self.lanes.get(seat.id)
        if lane is None:
            raise Refusal(Reason.NOT_RACING)
        if step.seq != lane.seq + 1:  # one that overtook others on a new link comes again after them
            return False
        lane.seq = step.seq
        before = lane.racer.gait, lane.sniff_ends, lane.retires_at, self._announced
        if self._move(lane, step.direction, step.stamp, self.clock.read(now)):
            lane.sniff_ends = lane.retires_at = None
        after = lane.racer.gait, lane.sniff_ends, lane.retires_at, self._announced
        return before != after or self._results_due is not None

    def stand(self, seat: Seat, stamp: int, now: int) -> bool:
        """Returns whether anything may have changed."""
        if (lane := self.lanes.get(seat.id)) is None:
            return False
        lane.heard_until = max(lane.heard_until, stamp)
        return self.rules.stand(lane.racer, min(stamp, self.clock.read(now))) or self._results_due is not None

    def sniff(self, seat: Seat, now: int) -> None:
        lane = self.lane_of(seat)
        if lane.sniff_ends is None:
            lane.sniff_ends = max(self.clock.read(now), 0) + SNIFF_TIME
            self.log(seat, "sniff", now)

    def end_sniffs(self, now: int) -> list[Lane]:
        """Returns those who have stood still for long enough to be told the way."""
        time, done = self.clock.read(now), []
        for lane in self.lanes.values():
            if lane.sniff_ends is not None and time >= lane.sniff_ends:
                lane.sniff_ends = None
                done.append(lane)
        return done

    def pause(self, now: int) -> None:
        if self.clock.since is not None:
            self.clock = RaceClock(self.clock.read(now), None)
            self._run_on_until = self.clock.at + MAX_DELAY

    def resume(self, now: int, delay: int = RESUME_DELAY) -> None:
        """The delay lets the news reach everyone before anyone moves."""
        if self.clock.since is None and not self.is_over:
            self.clock = RaceClock(self.clock.at, now + delay)

    def recover_from_stall(self, began_at: int, now: int) -> None:
        """The server's process stood still. In fog or among moving things nobody could play on."""
        if (self.fog or self.settings.is_live) and self.clock.since is not None:
            self.pause(began_at)
            self.resume(now)
        elif self._ends_at(self.clock.read(now)) is not None:
            self._results_due = now + MAX_DELAY  # clients may have to reconnect first
        self._stalled = self.clock.read(began_at), self.clock.read(now)

    def end_soon(self, now: int) -> None:
        """Steps that are still on their way count."""
        if self._stopped_at is None:
            self._stopped_at = self.clock.read(now)

    def log(self, seat: Seat, action: Action, now: int) -> None:
        if len(self._actions) < MAX_ACTIONS:
            self._actions.append(LoggedAction(self.clock.read(now), seat.id, action))

    def stop(self, lane: Lane, outcome: Outcome) -> None:
        is_absent = lane.away_at is not None and not lane.racer.steps and outcome != "left"
        self.rules.stop(lane.racer, "absent" if is_absent else outcome)
        lane.sniff_ends = lane.retires_at = None
        if self.fog and not self.is_over:
            self.fog.retire(lane.seat.id)

    def end(self, now: int, outcome: Outcome) -> None:
        """`outcome` is that of those who are still racing."""
        self.is_over = True
        for lane in self.lanes.values():
            if lane.is_racing:
                self.stop(lane, outcome)
        self.pause(now)
        self._update_places()

    def advance(self, now: int) -> int | None:
        """Do what is due, and return the server time at which something next will be."""
        if self.is_over:
            return None
        time = self.clock.read(now)
        while (tick := self.rules.next_tick) is not None and tick <= time:
            self.rules.tick()
        alarms = [tick, *(alarm for lane in self.lanes.values() for alarm in self._advance_lane(lane, time))]
        if (ends_at := self._ends_at(time)) is not None:
            self._results_due = self._results_due or now + RESULTS_WAIT
            if now >= self._results_due or not self._may_yet_hear_of(ends_at, now):
                self.end(now, "timed_out" if ends_at == self.rules.limit else "stopped")
        alarms += [self.rules.limit, self._watch_for_sleepers(time, now)]
        if self.is_over:
            return None
        follows_scores = self.rules.game.is_scored and len(self.lanes) <= MOST_PLACED_AT_ONCE
        if time >= self._placed_at + PLACES_EVERY or (follows_scores and self.places.places):
            self._placed_at = time - time % PLACES_EVERY
            self._update_places()
        alarms.append(0 if time < 0 else self._placed_at + PLACES_EVERY)
        next_alarm = self.clock.reaches(min(alarm for alarm in alarms if alarm is not None and alarm > time))
        deadlines = next_alarm, self._results_due, self.clock.since
        return min((due for due in deadlines if due is not None and due > now), default=None)

    def state(self) -> RaceState:
        finishers = [racer for racer in self.rules.racers.values() if racer.finish is not None]
        places = {racer: place for place, racer in placed(finishers, self.rules.game.rank)}
        racers = {seat: lane.state(places.get(lane.racer)) for seat, lane in self.lanes.items()}
        limit, doubles_at = self.rules.limit, self.rules.game.doubles_at
        return RaceState(
            self.id, self.clock, limit, self._is_closing, doubles_at, self.settings, racers, self._pieces
        )

    def replay(self, recipe: Recipe | None, cup: Cup) -> Replay:
        """If `cup` is over, its standings are stored with this race."""
        results = self.rules.results(code_of(recipe) if recipe else None)
        return Replay(
            id=self._replay_id,
            played_at=0,
            maze=self.rules.maze,
            settings=self.settings,
            results=results,
            steps=[self.rules.racers[row.entrant.seat].steps.tolist() for row in results.rows],
            actions=self._actions,
            seed=self.rules.seed,
            order=self.rules.order.tolist(),
            stands=self.rules.stands,
            cup=list(cup.standings) if cup.is_over else [],
        )

    def _update_places(self) -> None:
        places = Places([(racer.entrant.seat, place) for place, racer in self.rules.places()])
        if places != self.places:
            self.places = places

    def _announce(self, racer: Racer, happening: Happening, points: int) -> None:
        seat, self._announced = racer.entrant.seat, self._announced + 1
        is_public = happening in PUBLIC and not self.is_over
        self._news.add(Notice(Happened(seat, happening, points), None if is_public else seat))

    def _without_stall(self, time: int) -> int:
        """What arrives just after a stall counts as having arrived when it began."""
        began, ended = self._stalled
        return min(time, began) if time <= ended + MAX_DELAY else time

    def _ends_at(self, time: int) -> int | None:
        """The race time at which it ended, by its limit or by the owner, if that has come."""
        return min(
            (end for end in (self.rules.limit, self._stopped_at) if end is not None and end <= time),
            default=None,
        )

    def _may_yet_hear_of(self, time: int, now: int) -> bool:
        """Whether steps stamped up to `time` may still be on their way."""
        silent = (lane.seat for lane in self.lanes.values() if lane.is_racing and lane.heard_until < time)
        return time > 0 and any(
            seat.away_since is None or now < seat.away_since + MAX_DELAY for seat in silent
        )

    def _watch_for_sleepers(self, time: int, now: int) -> int | None:
        """Ends a race that nobody is left in, or only players who are away. Returns when to look again."""
        away_at = [lane.away_at for lane in self.lanes.values() if lane.is_racing]
        if None in away_at or len(away_at) == len(self.lanes):
            return None
        due = max((at + SLEEPERS_WAIT for at in away_at if at is not None), default=time)
        if time >= due and not self.is_over:
            self.end(now, "retired")
        return due

    def _scout(self, lane: Lane) -> None:
        racer = lane.racer
        is_due = len(racer.steps) % SCOUT_EVERY == 0 or racer.stamp < racer.gait.void_until
        if self.fog and not lane.autopilot and is_due:
            self.fog.scout(
                lane.seat.id, lane.racer.pose, self.rules.field.paths, SECOND / lane.racer.gait.pace
            )

    def _move(self, lane: Lane, direction: int, stamp: int, time: int) -> bool:
        racer, previous = lane.racer, lane.racer.square
        has_moved = self.rules.step(racer, direction, stamp, max(time, self._run_on_until))
        self._news.add(Move(lane.seat.id, racer.pose))
        if has_moved:
            lane.moved_at, lane.heard_until = time, stamp
            if self.fog:
                self.fog.look(lane.seat.id, previous, racer.square)
                self._scout(lane)
            if racer.finish is not None:
                self._finish(lane, stamp, time)
        return has_moved

    def _finish(self, lane: Lane, stamp: int, time: int) -> None:
        """In a cup, the quickest finish starts the closing clock, in whatever order finishes arrive."""
        arrived_at = min(self._without_stall(time), self.rules.limit or time)
        finish = lane.racer.finish = max(stamp, arrived_at - MAX_DELAY)
        self._first_finish = time if self._first_finish is None else self._first_finish
        closes_at, limit = finish + max(SHORTEST_CLOSING, finish // 2), self.rules.limit
        if self.settings.races > 1 and (limit is None or closes_at < limit):
            self.rules.limit, self._is_closing = closes_at, True
        self.stop(lane, "finished")

    def _advance_lane(self, lane: Lane, time: int) -> list[int | None]:
        """Returns the race times at which this lane next needs attention."""
        if not lane.is_racing:
            return []
        if lane.autopilot:
            return [self._drive(lane, lane.autopilot, time)]
        is_away = lane.seat.away_since is not None
        if is_away != (lane.away_at is not None):
            lane.away_at, lane.moved_at, lane.retires_at = time if is_away else None, max(0, time), None
            self.rules.set_away(lane.racer, is_away)
        return [] if is_away else [self._watch_for_stillness(lane, time), lane.sniff_ends]

    def _drive(self, lane: Lane, autopilot: Autopilot, time: int) -> int | None:
        """After a stall a bot catches up, as the steps of other players do."""
        field, racer = self.rules.field, lane.racer
        while lane.is_racing:
            earliest = max(racer.free_at, self._without_stall(time) - MAX_DELAY)
            if (step := autopilot.next_step(field.maze, racer.pose, earliest, time)) is None:
                lane.heard_until = time
                self.rules.stand(racer, time)
                return autopilot.beat + -autopilot.beat % BOT_GRID
            self._move(lane, *step, time)
        return None

    def _watch_for_stillness(self, lane: Lane, time: int) -> int | None:
        if self._first_finish is None:
            return None
        warning = max(lane.moved_at, self._first_finish) + STILL_TIME
        if time < warning:
            return warning
        if lane.retires_at is None:
            lane.retires_at = time + WARNING_TIME
        elif time >= lane.retires_at:
            self.stop(lane, "retired")
        return lane.retires_at
