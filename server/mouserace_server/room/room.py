"""A room, and how it goes from one phase to the next."""

from random import Random
from typing import Literal

from msgspec.structs import replace

from mouserace.mazes.depths import DepthMap
from mouserace.protocol.events import Refused
from mouserace.rules.classroom import Naming, is_offered
from mouserace.rules.clock import MILLISECOND, SECOND
from mouserace.rules.race import Race
from mouserace.rules.racers import Entrant
from mouserace.rules.refusals import Reason, Refusal
from mouserace.rules.settings import Settings
from mouserace_server.room import phases
from mouserace_server.room.access import AccessControl, classroom_objection, free_offered_name
from mouserace_server.room.building import Workshop
from mouserace_server.room.drawing import Drawing
from mouserace_server.room.hints import Hints
from mouserace_server.room.jobs import Archive, Build, Built, Job, MazeSupply
from mouserace_server.room.news import NewsLog, Notice
from mouserace_server.room.registry import RoomRegistry
from mouserace_server.room.running import RunningRace
from mouserace_server.room.seats import Seat, Seats
from mouserace_server.room.series import AnySeries, Series, new_series
from mouserace_server.room.shelving import Shelving
from mouserace_server.room.teams import fill_teams

LOADING_TIME = 5 * SECOND
WAKING_TIME = 10 * SECOND
"""Once most players are ready, how long a start waits for phones that are asleep."""
VERDICT_EVERY = 250 * MILLISECOND
"""While somebody draws."""


class Room:
    """A room as pure logic. Commands and the time go in; news, jobs and a deadline come out.

    Players come in through `joining`, and commands through `commands.handle`. After a change, `advance`
    follows it through. `views.Audience` tells each player their part of `news`.
    """

    def __init__(self, name: str, registry: RoomRegistry, random: Random) -> None:
        self.name = self.title = name
        self.instance = f"{random.getrandbits(64):016x}"
        self.registry = registry
        self.random = random
        self.news = NewsLog()
        self.jobs: list[Job] = []
        self.deadline: int | None = None

        self.access = AccessControl()
        self.seats = Seats()
        self.settings = Settings()
        """The owner's. Each round has its own, from the series."""
        self.series: AnySeries = Series()
        self.phase: phases.AnyPhase = phases.Lobby()
        self.races = 0
        """How many have been set up, which makes it the id of the latest."""
        self.drawing = Drawing(self.news)
        self.mazes = MazeSupply(name, self.drawing, registry, random)
        self.shelving = Shelving(registry.shelf, self.drawing, self.news)
        self.hints = Hints(self.drawing, self.news)
        self._verdict_due: int | None = None

    @property
    def race(self) -> RunningRace | None:
        return self.phase.race if isinstance(self.phase, phases.WithRace) else None

    @property
    def workshop(self) -> Workshop | None:
        return self.phase.workshop if isinstance(self.phase, phases.Building) else None

    def trusts(self, seat: Seat) -> bool:
        """A classroom trusts only its host."""
        return seat.host or not self.registry.classroom

    def naming_of(self, seat: Seat) -> Naming:
        if self.access.name_given_to(seat):
            return "given"
        return "offered" if self.registry.class_rules.offered_names and not self.trusts(seat) else "any"

    def series_after_race(self) -> AnySeries:
        """Counting a race whose results are yet to be shown."""
        if not isinstance(self.phase, phases.Countdown | phases.Racing | phases.Storing):
            return self.series
        race = self.phase.race
        return self.series.after(race.settings, race.rules.results(), race.clock.at)

    def retitle(self, title: str) -> None:
        self.registry.register(title, self.name)
        self.title = title

    def configure(self, settings: Settings) -> None:
        old, self.settings = self.settings, settings
        if (settings.races, settings.party) != (old.races, old.party) and not self.series.cup.is_over:
            self.series = new_series(settings, self.random)
        if not settings.auto_handicap:
            self.series = self.series.without_handicaps(self.series.handicaps)

    def set_handicap(self, seat: Seat, handicap: int) -> None:
        seat.handicap, self.series = handicap, self.series.without_handicaps([seat.id])

    def remove(self, seat: Seat, reason: Reason | None = None) -> None:
        seat.removed_for = reason
        self.seats.remove(seat)
        self.drawing.forget(seat.id)
        self.hints.vote(seat, False)
        if self.race and (lane := self.race.lanes.get(seat.id)) and lane.is_racing:
            self.race.stop(lane, "left")

    def show_as(self, seat: Seat, name: str) -> None:
        """Renames a player at once, wherever the room shows their name."""
        self.seats.show_as(seat, name)
        self.series = self.series.renamed(seat.id, seat.name)
        if self.race and (racer := self.race.rules.racers.get(seat.id)):
            racer.entrant = replace(racer.entrant, name=seat.name)
        if isinstance(self.phase, phases.ShowingResults):
            self.phase.results = self.phase.results.renamed(seat.id, seat.name)

    def follow_stroke(self, now: int, *, is_news: bool) -> None:
        """Strokes come too quickly to advance after each."""
        if is_news or self._verdict_due is None:
            self._verdict_due = now + VERDICT_EVERY
            self.advance(now)

    def start(self, now: int, maze: Literal["same", "new"] | None = None) -> None:
        if not (self.seats.leader and any(seat.is_expected for seat in self.seats)):
            raise Refusal(Reason.NO_RACERS)
        series = self._series_to_play()
        settings = series.next_round(self.settings)
        is_kept = maze == "same" or (maze is None and settings.keep_maze)
        is_rerun = maze == "same" and not self.drawing.is_blank and self.drawing.source.plots
        if settings.rules.is_built and not is_rerun:
            self.mazes.cancel()
            self.seats.unready()
            players = [seat for seat in self.seats if seat.is_expected]
            self._enter(phases.Building(Workshop(self.drawing, settings, players, self.random, now)))
        else:
            if not (is_kept and self.mazes.has_maze):
                self.mazes.request(self.seats.leader, settings)
            self._enter(phases.MakingMaze(settings))
        self.series = series

    def go_to_lobby(self) -> None:
        self.series = self._series_to_play()
        self._enter(phases.Lobby())

    def built(self, job: Build, answer: Built, now: int) -> None:
        if not self.mazes.take(job, answer):
            self.hints.sniffers.clear()
            self._call_off(Reason.MAZE_FAILED)
        self.advance(now)

    def archived(self, job: Archive, recording: bytes, stored: bool, now: int) -> None:
        assert self.race
        self.series = self.series_after_race()
        results = replace(self.race.rules.results(), code=job.replay.results.code)
        self.shelving.follow_race(self.race, results)
        self._enter(phases.ShowingResults(self.race, results, recording))
        self.seats.unready()
        if not stored and self.seats.leader:
            self.news.add(Notice(Refused(Reason.NOT_STORED), self.seats.leader.id))
        self.advance(now)

    def break_off(self, now: int, *, is_run_again: bool) -> Archive | None:
        """For a room that is closing: its race, if a person's finish would otherwise be lost."""
        if not isinstance(self.phase, phases.Countdown | phases.Racing):
            return None
        race = self.phase.race
        if all(racer.finish is None or racer.entrant.bot for racer in race.rules.racers.values()):
            return None
        race.end(now, "stopped")
        return self._archive(race, self.series if is_run_again else self.series_after_race())

    def recover_from_stall(self, began_at: int, now: int) -> None:
        if isinstance(self.phase, phases.Countdown | phases.Racing):
            self.phase.race.recover_from_stall(began_at, now)
        self.advance(now)

    def advance(self, now: int) -> None:
        """Follow any change through, do whatever has become due, and set the next deadline."""
        deadlines = self._tend_seats(now)
        if self.hints.edition != self.drawing.edition:
            self.hints.withdraw()
        if isinstance(self.phase, phases.BetweenRaces):
            deadlines.append(self._start_when_ready(self.phase, now))
        if workshop := self.workshop:
            deadlines.append(workshop.advance(now))
            if deadlines[-1] is None:
                self.phase = phases.MakingMaze(workshop.settings)
        if isinstance(self.phase, phases.MakingMaze) and not self.mazes.requested and self.drawing.depths:
            self._set_up_race(self.phase.settings, self.drawing.depths, now)
        if isinstance(self.phase, phases.Loading):
            deadlines.append(self._wait_for_loading(self.phase, now))
        if isinstance(self.phase, phases.Countdown | phases.Racing):
            deadlines += self._run(self.phase.race, now)
        elif isinstance(self.phase, phases.BetweenRaces):
            self.hints.give_between_races(self.seats.players())
        if self._verdict_due is not None and now >= self._verdict_due:
            self._verdict_due = None
        deadlines.append(self._verdict_due)
        self.jobs += self.mazes.next_jobs(needs_depths=self._needs_depths())
        self.deadline = min((deadline for deadline in deadlines if deadline is not None), default=None)
        self.news.note_update()

    def _needs_depths(self) -> bool:
        is_edited = isinstance(self.phase, phases.BetweenRaces) and any(
            seat.is_looking for seat in self.seats
        )
        wants_verdict = is_edited and self._verdict_due is None and not self.drawing.is_blank
        return wants_verdict or isinstance(self.phase, phases.MakingMaze) or bool(self.hints.sniffers)

    def _enter(self, phase: phases.AnyPhase) -> None:
        self.phase = phase
        self.hints.withdraw()

    def _series_to_play(self) -> AnySeries:
        return self.series if self.series.cup.is_under_way else new_series(self.settings, self.random)

    def _archive(self, race: RunningRace, series: Series) -> Archive:
        return Archive(race.replay(self.drawing.recipe, series.cup))

    def _call_off(self, reason: Reason) -> None:
        self.news.add(Notice(Refused(reason)))
        self.seats.unready()
        if isinstance(self.phase, phases.MakingMaze):
            self.go_to_lobby()

    def _tend_seats(self, now: int) -> list[int | None]:
        """Returns when they next need it."""
        seats = self.seats
        for expiry, seat in seats.expiries():
            if now >= expiry:
                self.remove(seat)
        if self.registry.classroom:
            self._keep_class_rules()
        kicked = frozenset(seat.id for seat in seats.departed if seat.level or seat.id in self.access.bans)
        if self.series.removed != kicked:
            self.series = self.series.rescored(removed=kicked)
        if seats.departed:
            racing = self.race.lanes if self.race and self.series.races > 1 else ()
            scored = (row.entrant.seat for played in self.series.rounds for row in played.results.rows)
            hinted = () if self.drawing.is_blank else self.drawing.source.hinted
            seats.forget_departed(apart_from={*racing, *scored, *hinted})
            if not self.series.has_points_at_stake:  # or a stranger who walks in would own the cup
                seats.pass_on_crown()
        if not isinstance(self.phase, phases.Countdown | phases.Racing):
            fill_teams(list(seats), self.settings.teams)
        return [seats.choose_leader(now), *(expiry for expiry, _ in seats.expiries())]

    def _keep_class_rules(self) -> None:
        seats, rules = self.seats, self.registry.class_rules
        guests = [seat for seat in seats if not (seat.host or seat.level)]
        for number, seat in enumerate(guests):
            if reason := classroom_objection(rules, seat, guests[:number]):
                self.remove(seat, reason)
            elif self.naming_of(seat) == "offered" and not is_offered(seat.name):
                self.show_as(seat, free_offered_name(seat, seats))
        if seats.owner and not self.trusts(seats.owner):
            seats.crown(next((seat for seat in seats if seat.host), seats.owner))

    def _start_when_ready(self, phase: phases.BetweenRaces, now: int) -> int | None:
        """Most of the people must be ready, or the first phone to wake after a break would start alone."""
        players, waited_for = [seat for seat in self.seats if seat.is_expected], self.seats.not_ready()
        is_led_by_a_bot = self.seats.leader is not None and self.seats.leader.bot
        starters = (seat for seat in players if seat.is_connected and (is_led_by_a_bot or not seat.bot))
        asleep, people = (sum(not seat.bot for seat in some) for some in (waited_for, players))
        is_held_up = any(seat.is_connected for seat in waited_for) or 0 < people <= 2 * asleep
        if is_held_up or not any(map(self.trusts, starters)):
            phase.starts_at = None
            return None
        phase.starts_at = phase.starts_at or now + WAKING_TIME
        if waited_for and now < phase.starts_at:
            return phase.starts_at
        try:
            self.start(now)
        except Refusal as refusal:
            self._call_off(refusal.reason)
        return None

    def _set_up_race(self, settings: Settings, depths: DepthMap, now: int) -> None:
        players = [seat for seat in self.seats if seat.is_expected]
        has_cats = settings.rules.optional_role and not (settings.party and all(seat.cat for seat in players))
        entrants = [self._entrant(seat, is_cat=bool(has_cats and seat.cat)) for seat in players]
        try:
            rules = Race(self.drawing.maze, depths, settings, entrants, self.random.getrandbits(32))
        except Refusal as refusal:
            if settings.party and self.settings.keep_maze and players:  # a party goes on, in fresh mazes
                self.news.add(Notice(Refused(refusal.reason)))
                self.settings = replace(self.settings, keep_maze=False)
                self.mazes.request(players[0], self.series.next_round(self.settings))
                self.phase = phases.MakingMaze(self.series.next_round(self.settings))
            else:
                self._call_off(refusal.reason)
            return
        self.races += 1
        for seat in self.seats:
            seat.is_looking, seat.is_gone = False, seat.away_since is not None
            seat.has_raced |= seat in players
        race = RunningRace(self.races, rules, players, self.news, self.random)
        self.phase = phases.Loading(race, set(players), now + LOADING_TIME)

    def _entrant(self, seat: Seat, *, is_cat: bool) -> Entrant:
        handicap = self.series.handicaps.get(seat.id, seat.handicap)
        rest = seat.fur, seat.hat, self.drawing.source.plots.get(seat.id, 0)
        return Entrant(
            seat.id, seat.number, seat.name, seat.bot, handicap, seat.aid, seat.team, is_cat, *rest
        )

    def _wait_for_loading(self, phase: phases.Loading, now: int) -> int | None:
        if now < phase.ends_at and any(
            seat.is_connected and seat.id in self.seats for seat in phase.waiting_for
        ):
            return phase.ends_at
        phase.race.resume(now, delay=0)
        self.phase = phases.Countdown(phase.race)
        return None

    def _run(self, race: RunningRace, now: int) -> list[int | None]:
        if self.seats.leader is None or self.seats.leader.bot:
            race.resume(now)  # or it would stay paused for ever
        self.hints.give_in(race, now)
        deadlines = [race.advance(now), self.hints.give_in(race, now)]  # a mouse that has stopped has no say
        if race.is_over:
            self.jobs.append(self._archive(race, self.series_after_race()))
            self.phase = phases.Storing(race)
            return []
        if race.clock.read(now) >= 0:
            self.phase = phases.Racing(race)
        return deadlines
