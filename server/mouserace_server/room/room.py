"""A room and its phases: lobby, preparing, countdown, race, results."""

from collections.abc import Iterable
from random import Random
from typing import Literal, NamedTuple

from msgspec.structs import replace

from mouserace.mazes.depths import DepthMap
from mouserace.mazes.maze import Maze
from mouserace.mazes.recipe import SEEDS, Recipe
from mouserace.protocol.events import Refused
from mouserace.rules import permissions
from mouserace.rules.classroom import Naming, is_offered
from mouserace.rules.clock import SECOND
from mouserace.rules.cup import Cup
from mouserace.rules.games.game import Game
from mouserace.rules.permissions import Role
from mouserace.rules.phases import BETWEEN_RACES, RACING, Phase
from mouserace.rules.race import Race
from mouserace.rules.racers import Entrant
from mouserace.rules.refusals import Reason, Refusal
from mouserace.rules.results import Results
from mouserace.rules.settings import Settings
from mouserace_server.room import classroom, cups
from mouserace_server.room.access import AccessControl
from mouserace_server.room.drawing import Drawing
from mouserace_server.room.hints import Hints
from mouserace_server.room.jobs import Archive, Build, Job, SyncHints
from mouserace_server.room.news import NewsLog, Notice
from mouserace_server.room.quota import Origin
from mouserace_server.room.registry import RoomRegistry, cost_of
from mouserace_server.room.running import RunningRace
from mouserace_server.room.seats import Seat, Seats
from mouserace_server.room.teams import fill_teams

LOADING_TIME = 5 * SECOND
WAIT_FOR_DROPPED = 15 * SECOND
"""How long a player who was not ready, and has dropped, holds up the start."""
CUP_KEPT = 30 * 60 * SECOND
"""How long an empty room keeps a cup for its players to come back to."""


class Order(NamedTuple):
    """A maze to generate, and who asked for it."""

    recipe: Recipe
    game: type[Game]
    author: int | None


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
        self.advanced_at = 0

        self.access = AccessControl()
        self.seats = Seats()
        self.phase: Phase = "lobby"
        self.settings = Settings()
        self.drawing = Drawing(self.news)
        self.ordered: Order | None = None
        self.hints = Hints(self.drawing, self.news)
        self.cup = Cup()
        self.cup_handicaps: dict[int, int] = {}
        """By seat. They stand in for the seats' own until the cup ends."""
        self.races = 0
        """How many have been set up, which makes it the id of the latest."""
        self.race: RunningRace | None = None
        self.loading: set[Seat] = set()
        self.results: Results | None = None
        self.recording: bytes | None = None

        self._loading_ends = 0
        self._is_busy = False
        self._empty_since: int | None = None
        self._hints_synced = (0, 0, 0)

    @property
    def is_empty(self) -> bool:
        return self.seats.owner is None

    def is_finished(self, now: int) -> bool:
        """Whether nobody is here, and nobody has anything to come back for."""
        if self._empty_since is None:
            return False
        return not self.has_points_to_keep or now >= self._empty_since + CUP_KEPT

    @property
    def has_points_to_keep(self) -> bool:
        return _has_points_at_stake(self.score()[0])

    @property
    def outlasts_a_stop(self) -> bool:
        """Whether a server that is stopping saves this room. A cup's last race, too, is then run again."""
        is_interrupted = self.race is not None and not self.race.is_over
        return self.has_points_to_keep or (is_interrupted and _has_points_at_stake(self.cup))

    @property
    def recipe(self) -> Recipe | None:
        """Of the maze on order or on show, unless that was drawn or opened."""
        if self.ordered:
            return self.ordered.recipe
        return None if self.drawing.is_blank else self.drawing.recipe

    def role_of(self, seat: Seat) -> Role:
        is_owner = seat is self.seats.owner
        return Role(is_owner, seat.host, self.registry.classroom, self.phase, self.settings, self.cup)

    def trusts(self, seat: Seat) -> bool:
        return permissions.act_freely(self.role_of(seat)) is None

    def handicap_of(self, seat: Seat) -> int:
        return self.cup_handicaps.get(seat.id, seat.handicap)

    def score(self) -> tuple[Cup, dict[int, int]]:
        """The cup and its handicaps, counting a race whose results are yet to be shown."""
        if not (self.race and self.phase in RACING):
            return self.cup, self.cup_handicaps
        results = self.race.rules.results()
        cup = self.cup.after(results)
        if not (cup.is_under_way and self.settings.auto_handicap):
            return cup, {}
        return cup, self.cup_handicaps | cups.handicaps_after(results, self.race.clock.at)

    def remove(self, seat: Seat, now: int, reason: Reason | None = None) -> None:
        seat.removed_for = reason
        self.seats.remove(seat)
        self.drawing.forget(seat.id)
        self.hints.asked.discard(seat)
        self.loading.discard(seat)
        if self.race and (lane := self.race.lanes.get(seat.id)) and lane.is_racing:
            self.race.stop(lane, "left")
        owner = self.seats.owner
        if self.phase in RACING and self.race and (owner is None or owner.bot):
            self.race.resume(now)  # a bot would leave it paused for ever
        if owner is None:  # so that nobody walks in on the last owner's lock or password
            self.access = AccessControl(ban_keys=self.access.ban_keys)

    def naming_of(self, seat: Seat) -> Naming:
        if self.access.name_given_to(seat):
            return "given"
        return "offered" if self.registry.class_rules.offered_names and not self.trusts(seat) else "any"

    def show_as(self, seat: Seat, name: str) -> None:
        """Renames a player at once, wherever the room shows their name."""
        self.seats.show_as(seat, name)
        if self.race and (racer := self.race.rules.racers.get(seat.id)):
            racer.entrant = replace(racer.entrant, name=seat.name)
        if self.results:
            rows = [
                replace(row, entrant=replace(row.entrant, name=seat.name))
                if row.entrant.seat == seat.id
                else row
                for row in self.results.rows
            ]
            self.results = replace(self.results, rows=rows)
        standings = (replace(s, name=seat.name) if s.seat == seat.id else s for s in self.cup.standings)
        self.cup = replace(self.cup, standings=tuple(standings))

    def start(self, maze: Literal["same", "new"] | None = None) -> None:
        if not self.seats.players():
            raise Refusal(Reason.NO_RACERS)
        cup = self.cup if self.cup.is_under_way else self._new_cup()
        settings = cups.next_settings(cup, self.settings)
        is_kept = maze == "same" or (maze is None and settings.keep_maze)
        if not is_kept or settings.fog or (self.drawing.is_blank and not self.ordered):
            assert self.seats.owner
            self.order_maze(self.seats.owner, self.fresh(cups.next_recipe(cup, settings), settings), settings)
        self.enter("preparing")
        self.cup, self.settings = cup, settings

    def enter(self, phase: Literal["lobby", "preparing"]) -> None:
        self.phase = phase
        self.race = self.results = self.recording = None
        self._forget_round()
        self.withdraw_hints()
        if not self.cup.is_under_way:
            self.begin_cup()

    def begin_cup(self) -> None:
        self.cup, self.cup_handicaps = self._new_cup(), {}

    def fresh(self, recipe: Recipe, settings: Settings) -> Recipe:
        return replace(settings.rules.suited(recipe), seed=self.random.randrange(SEEDS))

    def order_maze(self, author: Seat, recipe: Recipe, settings: Settings) -> None:
        self.claim_squares(author.origin, recipe.rows * recipe.cols, in_fog=settings.fog)
        self.ordered = Order(recipe, settings.rules, author.id)

    def claim_squares(self, origin: Origin, area: int, *, in_fog: bool = False) -> None:
        """For a maze that takes the place of any on order."""
        cost = max(cost_of(area, in_fog=in_fog), cost_of(self.drawing.largest_area))
        self.registry.claim_squares(self.name, origin, cost)

    def withdraw_hints(self) -> None:
        self.hints = Hints(self.drawing, self.news)

    def unready(self) -> bool:
        """Returns whether anybody was ready."""
        ready = [seat for seat in self.seats if seat.ready and seat.level is None]
        for seat in ready:
            seat.ready = False
        return bool(ready)

    def built(self, job: Build, answer: tuple[Maze, DepthMap] | None, now: int) -> None:
        self._is_busy = False
        is_ordered = self.ordered and job.source is self.ordered.recipe and job.game is self.ordered.game
        order = self.ordered if is_ordered else None
        if answer and order:
            self.ordered = None
            self.drawing.replace(answer[0], order.author, order.recipe, order.game)
            self.drawing.solve(*answer)
        elif answer and isinstance(job.source, Maze):
            self.drawing.solve(job.source, answer[1])
        elif order or (isinstance(job.source, Maze) and not self.ordered):
            self.ordered = None
            self.hints.sniffers.clear()
            self._call_off(Reason.MAZE_FAILED)
        self.advance(now)

    def archived(self, job: Archive, recording: bytes, stored: bool, now: int) -> None:
        """Results are shown only now, so that none that a player has seen can be lost."""
        self._is_busy = False
        self.cup, self.cup_handicaps = self.score()
        self.phase, self.results, self.recording = "results", job.replay.results, recording
        self._forget_round()
        self.withdraw_hints()
        self.unready()
        if not stored and self.seats.owner:
            self.news.add(Notice(Refused(Reason.NOT_STORED), self.seats.owner.id))
        self.advance(now)

    def break_off(self, now: int, *, is_run_again: bool) -> Archive | None:
        """For a room that is closing: its race, if a person's finish would otherwise be lost."""
        race = self.race
        if race is None or self.phase not in RACING:
            return None
        if all(racer.finish is None or racer.entrant.bot for racer in race.rules.racers.values()):
            return None
        race.end(now, "stopped")
        return self._archive(race, self.cup if is_run_again else self.score()[0])

    def synced_hints(self, job: SyncHints, hinted: Iterable[str], now: int) -> None:
        job.source.hinted.update(hinted)
        self.advance(now)

    def advance(self, now: int) -> None:
        """Follow any change through, do whatever has become due, and set the next deadline."""
        self.advanced_at = now
        self._tend_seats(now)
        if self.hints.edition != self.drawing.edition:
            self.withdraw_hints()
        deadlines: list[int | None] = [expiry for expiry, _ in self.seats.expiries()]
        if self._empty_since is not None and now < self._empty_since + CUP_KEPT:
            deadlines.append(self._empty_since + CUP_KEPT)
        if self.phase in BETWEEN_RACES:
            deadlines.append(self._start_when_ready(now))
        self._build_what_is_needed()
        if self.phase == "preparing":
            deadlines.append(self._prepare(now))
        if self.race and self.phase in RACING:
            deadlines.append(self._run(self.race, now))
        else:
            self.hints.give_between_races(self.seats.players())
        self._sync_hints()
        self.deadline = min((deadline for deadline in deadlines if deadline is not None), default=None)
        self.news.note_update()

    def _new_cup(self) -> Cup:
        party = self.random.randrange(cups.PARTY_NUMBERS) if self.settings.party else None
        return Cup(self.settings.races, party=party)

    def _forget_round(self) -> None:
        """A party's round has settings of its own."""
        if self.settings.party:
            self.settings = self.settings.settled()

    def _archive(self, race: RunningRace, cup: Cup) -> Archive:
        return Archive(race.replay(self.drawing.recipe_in(race.settings.rules), cup))

    def _call_off(self, reason: Reason) -> None:
        self.news.add(Notice(Refused(reason)))
        self.unready()
        if self.phase == "preparing":
            self.enter("lobby")

    def _tend_seats(self, now: int) -> None:
        seats = self.seats
        for expiry, seat in seats.expiries():
            if now >= expiry:
                self.remove(seat, now)
        if self.registry.classroom:
            self._keep_class_rules(now)
        if seats.departed:
            racing = self.race.lanes if self.race and self.cup.races > 1 else ()
            seats.forget_departed(apart_from={*racing, *(standing.seat for standing in self.cup.standings)})
        if self.phase not in RACING:
            fill_teams(list(seats), self.settings.teams)
        self._empty_since = (self._empty_since or now) if self.is_empty else None

    def _keep_class_rules(self, now: int) -> None:
        seats, rules = self.seats, self.registry.class_rules
        guests = [seat for seat in seats if not (seat.host or seat.level)]
        for number, seat in enumerate(guests):
            if reason := classroom.objection(rules, seat, guests[:number]):
                self.remove(seat, now, reason)
            elif self.naming_of(seat) == "offered" and not is_offered(seat.name):
                self.show_as(seat, classroom.free_name(seat, seats))
        if seats.owner and not self.trusts(seats.owner):
            seats.owner = next((seat for seat in seats if seat.host), seats.owner)

    def _start_when_ready(self, now: int) -> int | None:
        """Returns until when it waits for a player who has only just dropped."""
        players = self.seats.players()
        present = [seat for seat in players if seat.is_connected]
        is_led_by_a_bot = self.seats.owner is not None and self.seats.owner.bot
        starters = (seat for seat in present if is_led_by_a_bot or not seat.bot)
        if not (all(seat.ready for seat in present) and any(map(self.trusts, starters))):
            return None
        dropped = [seat.away_since for seat in players if seat.away_since is not None and not seat.ready]
        if dropped and now < max(dropped) + WAIT_FOR_DROPPED:
            return max(dropped) + WAIT_FOR_DROPPED
        try:
            self.start()
        except Refusal as refusal:
            self._call_off(refusal.reason)
        return None

    def _build_what_is_needed(self) -> None:
        if self._is_busy:
            return
        if self.ordered:
            self._hand_out(Build(self.ordered.recipe, self.ordered.game))
        elif (self.phase == "preparing" or self.hints.sniffers) and self.drawing.depths is None:
            self._hand_out(Build(self.drawing.maze, self.settings.rules))

    def _hand_out(self, job: Build | Archive) -> None:
        """One at a time, so that no room can fill the workers' queue."""
        self._is_busy = True
        self.jobs.append(job)

    def _sync_hints(self) -> None:
        """The records outlast this room, so they are told of each new mark, and asked before each race."""
        if self.drawing.is_blank:
            return
        source = self.drawing.source
        wanted = self.races, self.drawing.edition, len(source.hinted)
        if wanted != self._hints_synced and (self.race or source.hinted):
            self._hints_synced = wanted
            self.jobs.append(SyncHints(self.drawing.maze, frozenset(source.hinted), source))

    def _prepare(self, now: int) -> int | None:
        if self.race is None:
            if self._is_busy or (depths := self.drawing.depths) is None:
                return None
            players = self.seats.players()
            try:
                self.race = self._new_race(players, depths)
            except Refusal as refusal:
                self._call_off(refusal.reason)
                return None
            self.loading, self._loading_ends = set(players), now + LOADING_TIME
        if now < self._loading_ends and any(seat.is_connected for seat in self.loading):
            return self._loading_ends
        self.race.resume(now, delay=0)
        self.phase = "countdown"
        return None

    def _new_race(self, players: list[Seat], depths: DepthMap) -> RunningRace:
        maze, random = self.drawing.maze, self.random
        if not players:
            raise Refusal(Reason.NO_RACERS)
        rules = Race(maze, depths, self.settings, list(map(self._entrant, players)), random.getrandbits(32))
        self.races += 1
        for seat in self.seats:
            seat.is_looking = False
            seat.has_raced |= not seat.watching
        return RunningRace(
            self.races, rules, players, news=self.news, stalls=self.registry.stalls, random=random
        )

    def _entrant(self, seat: Seat) -> Entrant:
        is_cat, handicap = seat.cat and self.settings.rules.has_cats, self.handicap_of(seat)
        if self.settings.party and all(other.cat for other in self.seats.players()):
            is_cat = False  # rather than hold up the cup
        return Entrant(
            seat.id,
            seat.number,
            seat.name,
            seat.bot,
            handicap,
            seat.aid,
            seat.team,
            is_cat,
            seat.fur,
            seat.hat,
        )

    def _run(self, race: RunningRace, now: int) -> int | None:
        self.hints.give_in(race, now)
        deadline = race.advance(now)
        self.hints.give_in(race, now)  # a mouse that has just stopped no longer has a say
        if self.phase == "countdown" and race.clock.read(now) >= 0:
            self.phase = "race"
        if race.is_over and not self._is_busy:
            self._hand_out(self._archive(race, self.score()[0]))
        return deadline


def _has_points_at_stake(cup: Cup) -> bool:
    return not cup.is_over and any(standing.points for standing in cup.standings)
