"""A room and its phases: lobby, preparing, countdown, race, results."""

from random import Random
from typing import Literal, NamedTuple

from msgspec.structs import replace

from mouserace.mazes.depths import DepthMap
from mouserace.mazes.maze import Maze
from mouserace.mazes.recipe import SEEDS, Recipe
from mouserace.protocol.events import BETWEEN_RACES, RACING, Event, Phase, Refused, Results
from mouserace.rules.clock import SECOND
from mouserace.rules.refusals import Reason, Refusal
from mouserace.rules.settings import Settings
from mouserace_server.room.cup import Cup
from mouserace_server.room.drawing import Drawing
from mouserace_server.room.hints import Hints
from mouserace_server.room.jobs import Archive, Build, Job
from mouserace_server.room.registry import RoomRegistry
from mouserace_server.room.running import RunningRace
from mouserace_server.room.seats import Seat, Seats, same_secret

LOADING_TIME = 5 * SECOND


class Order(NamedTuple):
    """A maze to generate, and who asked for it."""

    recipe: Recipe
    author: int | None


class Room:
    """Commands reach it through `commands.handle`, and news leaves it through `views.Audience`."""

    def __init__(self, name: str, registry: RoomRegistry, random: Random) -> None:
        self.name = self.title = name
        self.registry = registry
        self.password = ""
        self.locked = False
        self.phase: Phase = "lobby"
        self.settings = Settings()
        self.seats = Seats()
        self.drawing = Drawing()
        self.cup = Cup(self.seats)
        self.hints = Hints(self.drawing, self.seats)
        self.races = 0
        """How many have been set up, which makes it the id of the latest."""
        self.race: RunningRace | None = None
        self.results: Results | None = None
        self.recording: bytes | None = None
        self.loading: set[Seat] = set()
        self.ordered: Order | None = None

        self.changed = True
        self.notices: list[tuple[Event, Seat | None]] = []
        """Each for one seat, or for all."""
        self.cursors: dict[int, int | None] = {}
        self.out_of_step: set[Seat] = set()
        """Those who need to be told everything again."""
        self.jobs: list[Job] = []
        self.deadline: int | None = None

        self._random = random
        self._loading_ends = 0
        self._is_busy = False

    @property
    def is_empty(self) -> bool:
        return self.seats.owner is None

    @property
    def is_maze_on_show(self) -> bool:
        """Between races."""
        return self.settings.keep_maze and not self.drawing.is_blank

    def join(self, seat: Seat, now: int, *, password: str = "", take_over: bool = False) -> None:
        take_over = take_over and seat.host
        if not take_over:
            if self.seats.is_banned(seat):
                raise Refusal(Reason.KICKED)
            if self.locked:
                raise Refusal(Reason.ROOM_LOCKED)
            if self.password and not same_secret(password, self.password):
                raise Refusal(Reason.ROOM_PASSWORD)
            if seat.bot and not self.registry.trusts(seat):
                raise Refusal(Reason.CLASSROOM)
        self.seats.add(seat, as_owner=take_over)
        self.come_back(seat, now)

    def come_back(self, seat: Seat, now: int) -> None:
        # Away until this very moment, so that the seat does not expire and its absence is not stillness.
        if seat.away_since is not None:
            seat.away_since = now
        self.advance(now)
        seat.away_since = None
        self.out_of_step.add(seat)
        self.update(now)

    def drop(self, seat: Seat, now: int) -> None:
        seat.away_since = now
        self.update(now)

    def leave(self, seat: Seat, now: int) -> None:
        self.remove(seat, now)
        self.update(now)

    def remove(self, seat: Seat, now: int, reason: Reason | None = None) -> None:
        if reason and seat.is_connected:
            self.notices.append((Refused(reason, final=True), seat))
        self.seats.remove(seat)
        self.drawing.forget(seat.id)
        self.hints.asked.discard(seat)
        self.loading.discard(seat)
        self.changed = True
        if self.race and (lane := self.race.lanes.get(seat.id)) and lane.is_racing:
            self.race.stop(lane, "left")
        if self.phase in RACING and self.race and self.seats.owner and self.seats.owner.bot:
            self.race.resume(now)  # a bot would leave it paused for ever

    def start(self, maze: Literal["same", "new"] | None = None) -> None:
        if not self.seats.players():
            raise Refusal(Reason.NO_RACERS)
        is_kept = maze == "same" or (maze is None and self.settings.keep_maze)
        if not is_kept or self.settings.fog or (self.drawing.is_blank and not self.ordered):
            self.order_maze(self.seats.owner, self.seeded(self.cup.next_recipe(self.settings)))
        self._enter("preparing")

    def to_lobby(self) -> None:
        self._enter("lobby")

    def seeded(self, recipe: Recipe) -> Recipe:
        return replace(recipe, seed=self._random.randrange(SEEDS))

    def order_maze(self, author: Seat | None, recipe: Recipe) -> None:
        self.make_room_for(recipe.rows * recipe.cols)
        self.ordered = Order(recipe, author.id if author else None)

    def make_room_for(self, squares: int) -> None:
        """For a maze that takes the place of any on order."""
        self.registry.claim(self.name, max(squares, self.drawing.largest_area))

    def withdraw_hints(self) -> None:
        self.hints = Hints(self.drawing, self.seats)

    def unready(self) -> None:
        for seat in self.seats:
            if seat.ready and seat.level is None:
                seat.ready, self.changed = False, True

    def built(self, job: Build, answer: tuple[Maze, DepthMap] | None, now: int) -> None:
        self._is_busy = False
        order = self.ordered if self.ordered and job.source is self.ordered.recipe else None
        if answer and order:
            self.ordered = None
            self.drawing.lay(answer[0], order.author, order.recipe)
            self.drawing.solve(*answer)
        elif answer and isinstance(job.source, Maze):
            self.drawing.solve(job.source, answer[1])
        elif order or (isinstance(job.source, Maze) and not self.ordered):
            self.ordered = None
            self.hints.sniffers.clear()
            self._call_off(Reason.MAZE_FAILED)
        self.update(now)

    def archived(self, job: Archive, recording: bytes, now: int, *, stored: bool) -> None:
        """Results are shown only now, so that none that a player has seen can be lost."""
        assert self.race
        self._is_busy = False
        self.cup.score(job.replay.results.rows, self.settings, self.race.clock.at)
        self.phase, self.results, self.recording = "results", job.replay.results, recording
        self.withdraw_hints()
        self.unready()
        if not stored:
            self.notices.append((Refused(Reason.NOT_STORED), self.seats.owner))
        self.update(now)

    def update(self, now: int) -> None:
        """Follow a change through, and see that everyone hears of it."""
        self.changed = True
        self.advance(now)

    def advance(self, now: int) -> None:
        """Do whatever has become due, and set the next deadline."""
        for expiry, seat in self.seats.expiries():
            if now >= expiry:
                self.remove(seat, now)
        if self.registry.classroom:
            self._keep_class_in_order(now)
        if self.hints.edition != self.drawing.edition:
            self.withdraw_hints()
        if self.phase in BETWEEN_RACES and self._is_everyone_ready():
            try:
                self.start()
            except Refusal as refusal:
                self._call_off(refusal.reason)
        self._build_what_is_needed()
        deadlines: list[int | None] = [expiry for expiry, _ in self.seats.expiries()]
        if self.phase == "preparing":
            deadlines.append(self._prepare(now))
        if self.race and self.phase in RACING:
            deadlines.append(self._run(self.race, now))
            self.hints.give_in(self.race)
        else:
            self.hints.give_between_races()
        if self.race and self.race.changed:
            self.changed, self.race.changed = True, False
        self.deadline = min((deadline for deadline in deadlines if deadline is not None), default=None)

    def _enter(self, phase: Phase) -> None:
        self.phase, self.changed = phase, True
        self.race = self.results = self.recording = None
        self.withdraw_hints()

    def _call_off(self, reason: Reason) -> None:
        self.notices.append((Refused(reason), None))
        self.unready()
        if self.phase == "preparing":
            self._enter("lobby")

    def _keep_class_in_order(self, now: int) -> None:
        for seat in [seat for seat in self.seats if seat.bot and seat.level is None and not seat.host]:
            self.remove(seat, now, Reason.CLASSROOM)
        if self.seats.owner and not self.seats.owner.host:
            self.seats.owner = next((seat for seat in self.seats if seat.host), self.seats.owner)

    def _is_everyone_ready(self) -> bool:
        present = [seat for seat in self.seats.players() if seat.is_connected]
        return any(map(self.registry.trusts, present)) and all(seat.ready for seat in present)

    def _build_what_is_needed(self) -> None:
        if self._is_busy:
            return
        if self.ordered:
            self._hand_out(Build(self.ordered.recipe))
        elif (self.phase == "preparing" or self.hints.sniffers) and self.drawing.depths is None:
            self._hand_out(Build(self.drawing.revision.maze))

    def _hand_out(self, job: Job) -> None:
        """One at a time, so that no room can fill the workers' queue."""
        self._is_busy = True
        self.jobs.append(job)

    def _prepare(self, now: int) -> int | None:
        if self.race is None:
            if self._is_busy or (depths := self.drawing.depths) is None:
                return None
            maze, players = self.drawing.revision.maze, self.seats.players()
            if not players or depths.steps_from(maze.start) < 0:
                self._call_off(Reason.NO_ROUTE if players else Reason.NO_RACERS)
                return None
            self.cup.begin_round(self.settings)
            self.races += 1
            self.race = RunningRace(self.races, maze, depths, self.settings, players, self._random)
            self.loading, self._loading_ends, self.changed = set(players), now + LOADING_TIME, True
        if now < self._loading_ends and any(seat.is_connected for seat in self.loading):
            return self._loading_ends
        self.race.resume(now, delay=0)
        self.phase, self.changed = "countdown", True
        return None

    def _run(self, race: RunningRace, now: int) -> int | None:
        deadline = race.advance(now)
        if self.phase == "countdown" and race.clock.read(now) >= 0:
            self.phase, self.changed = "race", True
        if race.is_over and not self._is_busy:
            self._hand_out(Archive(race.replay(self.drawing.revision.recipe)))
        return deadline
