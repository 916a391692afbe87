"""A race while it runs: its clock, and everything that the clock sets off."""

import os
from random import Random

from mouserace.bots.autopilot import Autopilot
from mouserace.bots.levels import LevelPilot
from mouserace.mazes.codes import code_of
from mouserace.mazes.recipe import Recipe
from mouserace.protocol.commands import Step
from mouserace.protocol.events import Places, RaceState
from mouserace.rules.clock import COUNTDOWN, MILLISECOND, SECOND, RaceClock
from mouserace.rules.cup import Cup
from mouserace.rules.movement import GRACE
from mouserace.rules.places import placed
from mouserace.rules.race import Race
from mouserace.rules.racers import Outcome
from mouserace.rules.refusals import Reason, Refusal
from mouserace.storage.layout import MAX_ACTIONS, Action
from mouserace.storage.replay import LoggedAction, Replay
from mouserace_server.room.finishes import Finishes
from mouserace_server.room.fog import Fog
from mouserace_server.room.lanes import Lane
from mouserace_server.room.news import Move, NewsLog, ThingChange
from mouserace_server.room.seats import Seat
from mouserace_server.room.stalls import LONGEST_RECOVERY, LONGEST_STALL, Stalls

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
BEARABLE_STALL = 500 * MILLISECOND
"""In fog or among moving things, a player can go on this long unaided. A longer stall stops the clock."""
RETRY_TIME = 50 * MILLISECOND
"""How soon to look again at something that is due, but waits for the end of a stall."""


class RunningRace:
    """One live race: its clock, bots, fog and time-outs. `now` is the server's time, `time` the race's."""

    def __init__(
        self, number: int, rules: Race, seats: list[Seat], *, news: NewsLog, stalls: Stalls, random: Random
    ) -> None:
        self.id = number
        self.rules = rules
        self.settings = settings = rules.settings
        self.hides_rivals = settings.hide_rivals and not rules.game.is_scored
        self.stops_for_stalls = settings.fog or settings.is_live
        self.clock = RaceClock(-(COUNTDOWN + BRIEFING * settings.party) * COUNTDOWN_PERCENT // 100, None)
        starts = {seat: racer.square for seat, racer in rules.racers.items()}
        self.fog = Fog(rules.maze, settings.speed, starts, news) if settings.fog else None
        self.lanes = {seat.id: Lane(seat, rules.racers[seat.id], rules, self.fog) for seat in seats}
        for lane in self.lanes.values():
            if level := lane.seat.level:
                pilot = LevelPilot(level, random.getrandbits(32), None if self.fog else rules.field.depths)
                lane.autopilot = Autopilot(pilot, lane)
        rules.field.things.on_change = lambda thing: news.add(ThingChange(thing))
        self.places = Places([])
        self.is_over = False
        self._news = news
        self._stalls = stalls
        self._actions: list[LoggedAction] = []
        self._finishes = Finishes()
        self._placed_at = 0
        self._is_closing = False
        self._replay_id = f"{random.getrandbits(128):032x}"
        self._closes_at: int | None = None
        self._first_finish: int | None = None
        self._is_paused_by_stall = False
        self._paused_at = self._heard_before_pause = 0
        """The server time of the latest pause, and the race time that players had been heard until then."""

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
        racer = lane.racer
        before = racer.gait, racer.carrying
        if not self._move(lane, step.direction, step.stamp, self.clock.read(now)):
            return False
        if racer.finish is not None:
            racer.finish = self._finishes.judge(racer, self._heard_until(now), self.rules.limit)
            return True
        was_standing = lane.sniff_ends is not None or lane.retires_at is not None
        lane.sniff_ends = lane.retires_at = None
        return was_standing or before != (racer.gait, racer.carrying)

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
                # Without this, back-dated steps would make the standing still free.
                lane.racer.not_before = lane.sniff_ends - GRACE
                lane.sniff_ends = None
                done.append(lane)
        return done

    def pause(self, now: int) -> None:
        self._stop_clock(self.clock.read(now), now, by_stall=False)

    def resume(self, now: int, delay: int = RESUME_DELAY) -> None:
        """The delay lets the news reach everyone before anyone moves."""
        if self.clock.since is None and not self.is_over:
            self.clock, self._is_paused_by_stall = RaceClock(self.clock.at, now + delay), False

    def close_soon(self, now: int) -> None:
        """Finishes that are still on their way count."""
        self._closes_at = self._closes_at or now + GRACE

    def log(self, seat: Seat, action: Action, now: int) -> None:
        if len(self._actions) < MAX_ACTIONS:
            self._actions.append(LoggedAction(self.clock.read(now), seat.id, action))

    def stop(self, lane: Lane, outcome: Outcome) -> None:
        self.rules.stop(lane.racer, outcome)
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
        if self.stops_for_stalls:
            self._pause_while_stalled(now)
        time, heard = self.clock.read(now), self._heard_until(now)
        while (tick := self.rules.next_tick) is not None and tick <= heard:
            self.rules.tick()
        alarms = [alarm for lane in self.lanes.values() for alarm in self._advance_lane(lane, time, heard)]
        is_anyone_racing = any(lane.is_racing for lane in self.lanes.values())
        limit = self.rules.limit
        is_out_of_time = limit is not None and heard >= limit + GRACE
        if is_out_of_time or not is_anyone_racing or self._is_closed(now):
            self.end(now, "timed_out" if is_out_of_time else "stopped")
            return None
        follows_scores = self.rules.game.is_scored and len(self.lanes) <= MOST_PLACED_AT_ONCE
        if time >= self._placed_at + PLACES_EVERY or (follows_scores and self.places.places):
            self._placed_at = time - time % PLACES_EVERY
            self._update_places()
        alarms.append(0 if time < 0 else self._placed_at + PLACES_EVERY)
        if tick is not None:
            alarms.append(tick)
        if limit is not None:
            alarms.append(limit + GRACE)
        deadlines = self.clock.reaches(min(alarms)), self._closes_at
        deadline = min((deadline for deadline in deadlines if deadline is not None), default=None)
        is_waiting = self._is_paused_by_stall or (deadline is not None and deadline <= now)
        return now + RETRY_TIME if is_waiting else deadline

    def state(self) -> RaceState:
        finishers = [racer for racer in self.rules.racers.values() if racer.finish is not None]
        places = {racer: place for place, racer in placed(finishers, self.rules.game.rank)}
        racers = {seat: lane.state(places.get(lane.racer)) for seat, lane in self.lanes.items()}
        limit, doubles_at, settings = self.rules.limit, self.rules.game.doubles_at, self.settings
        return RaceState(
            self.id, self.clock, limit, self._is_closing, doubles_at, settings.game, settings.scenery, racers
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
            cup=list(cup.standings) if cup.is_over else [],
        )

    def _update_places(self) -> None:
        places = Places([(racer.entrant.seat, place) for place, racer in self.rules.places()])
        if places != self.places:
            self.places = places

    def _start_closing_clock(self, time: int) -> None:
        closes_at, limit = time + max(SHORTEST_CLOSING, time // 2), self.rules.limit
        if self.settings.races > 1 and (limit is None or closes_at < limit):
            self.rules.limit, self._is_closing = closes_at, True

    def _heard_until(self, now: int) -> int:
        """The race time that counts against players, which stands still while the server is stalled."""
        until = self._stalls.heard_until(now)
        # A clock that has been paused can no longer say what it read before.
        return self._heard_before_pause if until < self._paused_at else self.clock.read(until)

    def _stop_clock(self, time: int, now: int, *, by_stall: bool) -> None:
        self._paused_at, self._heard_before_pause = now, self._heard_until(now)
        self.clock, self._is_paused_by_stall = RaceClock(time, None), by_stall

    def _pause_while_stalled(self, now: int) -> None:
        """The clock goes back to when the mice ran out of known squares, though never behind a step."""
        stuck_since = self._stalls.heard_until(now) + BEARABLE_STALL
        if self._stalls.length(now) <= BEARABLE_STALL:
            if self._is_paused_by_stall:
                self.resume(now)
        elif self.clock.since is not None and self.clock.since < stuck_since:
            stamps = [racer.stamp for racer in self.rules.racers.values() if racer.steps]
            ticks = [self.rules.field.time] if self.rules.field.time else []
            self._stop_clock(max([self.clock.read(stuck_since), *stamps, *ticks]), now, by_stall=True)

    def _is_closed(self, now: int) -> bool:
        """After End race. A stall of the server delays that, but only by a few seconds."""
        waited_until = max(self._stalls.heard_until(now), now - LONGEST_RECOVERY)
        return self._closes_at is not None and waited_until >= self._closes_at

    def _move(self, lane: Lane, direction: int, stamp: int, time: int) -> bool:
        racer, previous = lane.racer, lane.racer.square
        has_moved = self.rules.step(racer, direction, stamp, time)
        self._news.add(Move(lane.seat.id, racer.square))
        if has_moved:
            lane.moved_at = time
            if self.fog:
                self.fog.look(lane.seat.id, previous, racer.square)
            if racer.finish is not None:
                if self._first_finish is None:
                    self._first_finish = time
                    self._start_closing_clock(time)
                self.stop(lane, "finished")
        return has_moved

    def _advance_lane(self, lane: Lane, time: int, heard: int) -> list[int]:
        """Returns the race times at which this lane next needs attention."""
        if lane.autopilot is None:
            alarms = (self._watch_for_stillness(lane, time, heard), lane.sniff_ends)
            return [alarm for alarm in alarms if alarm is not None]
        # After a stall a bot catches up, as the steps of other players do.
        field, racer, autopilot = self.rules.field, lane.racer, lane.autopilot
        while lane.is_racing:
            step = autopilot.next_step(
                field.maze, racer.square, max(racer.free_at, time - LONGEST_STALL), time
            )
            if step is None:
                return [autopilot.beat + -autopilot.beat % BOT_GRID]
            self._move(lane, *step, time)
        return []

    def _watch_for_stillness(self, lane: Lane, time: int, heard: int) -> int | None:
        if not lane.is_racing:
            return None
        if lane.seat.away_since is not None:
            lane.moved_at, lane.retires_at = max(lane.moved_at, time), None
            return None
        if self._first_finish is None:
            return None
        warning = max(lane.moved_at, self._first_finish) + STILL_TIME
        if heard < warning:
            return warning
        if lane.retires_at is None:
            lane.retires_at = time + WARNING_TIME
        elif heard >= lane.retires_at:
            self.stop(lane, "retired")
        return lane.retires_at
