"""A room and its phases: lobby, preparing, countdown, race, results."""

from random import Random
from typing import Literal

from msgspec.structs import replace

from mouserace.mazes.codes import code_of
from mouserace.mazes.depths import DepthMap
from mouserace.mazes.maze import Maze
from mouserace.mazes.recipe import SEEDS, Recipe
from mouserace.protocol.events import BETWEEN_RACES, RACING, Event, Phase, Refused, Results, Sniffed
from mouserace.protocol.refusals import Reason, Refusal
from mouserace.rules.clock import SECOND
from mouserace.rules.settings import Settings
from mouserace.storage.replay import Replay
from mouserace_server.room.cup import Cup
from mouserace_server.room.drawing import Drawing
from mouserace_server.room.hints import SNIFF_SQUARES, HintVote
from mouserace_server.room.house import House
from mouserace_server.room.jobs import Archive, Build, Job
from mouserace_server.room.running import RunningRace
from mouserace_server.room.seats import Seat, Seats, same_secret

LOADING_TIME = 5 * SECOND


class Room:
    """Commands reach it through `commands.handle`, and news leaves it through `views.Audience`."""

    def __init__(self, name: str, house: House, random: Random) -> None:
        self.name = self.title = name
        self.house = house
        self.password = ""
        self.locked = False
        self.phase: Phase = "lobby"
        self.settings = Settings()
        self.seats = Seats()
        self.drawing = Drawing()
        self.cup = Cup(self.seats)
        self.vote = HintVote()
        self.race: RunningRace | None = None
        self.results: Results | None = None
        self.recording: bytes | None = None
        self.loading: set[Seat] = set()
        self.lobby_sniffers: set[Seat] = set()
        self.ordered: tuple[Recipe, int | None] | None = None
        """The maze to generate next, and who asked for it."""

        self.changed = True
        self.notices: list[tuple[Event, Seat | None]] = []
        """Each for one seat, or for all."""
        self.cursors: dict[int, int | None] = {}
        self.out_of_step: set[Seat] = set()
        """Those who need to be told everything again."""
        self.jobs: list[Job] = []
        self.deadline: int | None = None

        self._random = random
        self._races = 0
        self._loading_ends = 0
        self._is_busy = False

    @property
    def is_empty(self) -> bool:
        return self.seats.owner is None

    def join(self, seat: Seat, now: int, *, password: str = "", take_over: bool = False) -> None:
        take_over = take_over and seat.host
        if not take_over:
            if self.seats.is_banned(seat):
                raise Refusal(Reason.KICKED)
            if self.locked:
                raise Refusal(Reason.ROOM_LOCKED)
            if self.password and not same_secret(password, self.password):
                raise Refusal(Reason.ROOM_PASSWORD)
            if self.house.classroom and seat.bot and not seat.host:
                raise Refusal(Reason.CLASSROOM)
        self.seats.add(seat)
        if take_over:
            self.seats.owner = seat
        self.come_back(seat, now)

    def come_back(self, seat: Seat, now: int) -> None:
        self.advance(now)  # while the seat is still away, so that its absence is not taken for standing still
        seat.away_since = None
        self.out_of_step.add(seat)
        self.update(now)

    def drop(self, seat: Seat, now: int) -> None:
        seat.away_since = now
        self.update(now)

    def leave(self, seat: Seat, now: int) -> None:
        self.remove(seat)
        self.update(now)

    def remove(self, seat: Seat, reason: Reason | None = None) -> None:
        if reason:
            self.notices.append((Refused(reason, final=True), seat))
        if self.race and (lane := self.race.lanes.get(seat.id)) and lane.is_racing:
            self.race.stop(lane, "left")
        self.seats.remove(seat)
        self.vote.asked.discard(seat)
        self.changed = True

    def start(self, maze: Literal["same", "new"] | None = None) -> None:
        if not self.seats.players():
            raise Refusal(Reason.NO_RACERS)
        if self.cup.round >= self.settings.races:
            self.cup.restart()
        is_kept = maze == "same" or (maze is None and self.settings.keep_maze)
        if not is_kept or self.settings.fog or (self.drawing.is_blank and not self.ordered):
            self.order_maze(self.seats.owner)
        self._enter("preparing")

    def to_lobby(self) -> None:
        self._enter("lobby")

    def order_maze(self, author: Seat | None, recipe: Recipe | None = None) -> None:
        recipe = recipe or replace(self.cup.next_recipe(self.settings), seed=self._random.randrange(SEEDS))
        self.make_room_for(recipe.rows * recipe.cols)
        self.ordered = recipe, author.id if author else None

    def make_room_for(self, squares: int) -> None:
        self.house.claim(self.name, max(squares, self.drawing.largest_area))

    def unready(self) -> None:
        for seat in self.seats:
            if seat.ready and seat.level is None:
                seat.ready, self.changed = False, True

    def built(self, job: Build, answer: tuple[Maze, DepthMap] | None, now: int) -> None:
        self._is_busy = False
        if answer is None:
            self.ordered = None
            self.lobby_sniffers.clear()
            self._call_off(Reason.MAZE_FAILED)
        elif self.ordered and job.source is self.ordered[0]:
            recipe, author = self.ordered
            self.drawing.lay(answer[0], author, recipe)
            self.drawing.depths, self.ordered, self.vote = answer[1], None, HintVote()
        elif not self.drawing.is_blank and job.source is self.drawing.sheet.maze:
            self.drawing.depths = answer[1]
        self.update(now)

    def archived(self, job: Archive, recording: bytes, now: int, *, stored: bool) -> None:
        """Results are shown only now, so that none that a player has seen can be lost."""
        assert self.race
        self._is_busy = False
        self.cup.score(job.replay.results.rows, self.settings, self.race.clock.at)
        self.phase, self.results, self.recording = "results", job.replay.results, recording
        self.vote = HintVote()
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
                self.remove(seat)
        if self.house.classroom:
            self._keep_class_in_order()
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
        self._give_hints()
        self.deadline = min((deadline for deadline in deadlines if deadline is not None), default=None)

    def _enter(self, phase: Phase) -> None:
        self.phase, self.vote, self.changed = phase, HintVote(), True
        self.race = self.results = self.recording = None
        self.lobby_sniffers.clear()

    def _call_off(self, reason: Reason) -> None:
        self.notices.append((Refused(reason), None))
        self.unready()
        if self.phase == "preparing":
            self._enter("lobby")

    def _keep_class_in_order(self) -> None:
        for seat in [seat for seat in self.seats if seat.bot and seat.level is None and not seat.host]:
            self.remove(seat, Reason.CLASSROOM)
        if self.seats.owner and not self.seats.owner.host:
            self.seats.owner = next((seat for seat in self.seats if seat.host), self.seats.owner)

    def _is_everyone_ready(self) -> bool:
        present = [seat for seat in self.seats.players() if seat.is_connected]
        may_start = any(seat.host or not self.house.classroom for seat in present)
        return may_start and all(seat.ready for seat in present)

    def _build_what_is_needed(self) -> None:
        if self._is_busy:
            return
        if self.ordered:
            self._hand_out(Build(self.ordered[0]))
        elif (self.phase == "preparing" or self.lobby_sniffers) and self.drawing.depths is None:
            self._hand_out(Build(self.drawing.sheet.maze))

    def _hand_out(self, job: Job) -> None:
        """One at a time, so that no room can fill the workers' queue."""
        self._is_busy = True
        self.jobs.append(job)

    def _prepare(self, now: int) -> int | None:
        if self.race is None:
            if self._is_busy or (depths := self.drawing.depths) is None:
                return None
            maze, players = self.drawing.sheet.maze, self.seats.players()
            if not players or depths.steps_from(maze.start) < 0:
                self._call_off(Reason.NO_ROUTE if players else Reason.NO_RACERS)
                return None
            self._races += 1
            self.race = RunningRace(self._races, maze, depths, self.settings, players, self._random)
            self.loading, self._loading_ends, self.changed = set(players), now + LOADING_TIME, True
        if now < self._loading_ends and any(
            seat.is_connected and seat in self.loading for seat in self.seats
        ):
            return self._loading_ends
        self.race.resume(now, delay=0)
        self.phase, self.changed = "countdown", True
        return None

    def _run(self, race: RunningRace, now: int) -> int | None:
        deadline = race.advance(now)
        if self.phase == "countdown" and race.clock.read(now) >= 0:
            self.phase, self.changed = "race", True
        if race.is_over and not self._is_busy:
            self._hand_out(Archive(self._replay_of(race)))
        self.changed |= race.changed
        race.changed = False
        return deadline

    def _give_hints(self) -> None:
        race = self.race if self.phase in RACING else None
        lanes = list(race.lanes.values()) if race else []
        self.vote.count([lane.seat for lane in lanes if lane.is_racing] if race else self.seats.players())
        hinted = set(self.vote.asked) if self.vote.is_open else set()
        if race:
            for lane in race.sniffers:
                hinted.add(self._tell_the_way(lane.seat, race.depths, lane.racer.square))
            race.sniffers.clear()
        elif self.drawing.depths and not self.ordered:
            for seat in self.lobby_sniffers:
                hinted.add(self._tell_the_way(seat, self.drawing.depths, self.drawing.sheet.maze.start))
            self.lobby_sniffers.clear()
        if not self.drawing.is_blank:
            views = self.drawing.sheet.hinted_views
            views.update(seat.view for seat in hinted)
            for lane in lanes:
                lane.racer.hinted |= lane.is_racing and lane.seat.view in views

    def _tell_the_way(self, seat: Seat, depths: DepthMap, square: int) -> Seat:
        route = depths.route(square, SNIFF_SQUARES)
        self.notices.append((Sniffed(route[1:]) if route else Refused(Reason.NO_ROUTE), seat))
        return seat

    def _replay_of(self, race: RunningRace) -> Replay:
        maze, recipe = race.rules.maze, self.drawing.sheet.recipe
        rows = race.rules.results(race.depths)
        return Replay(
            id=f"{self._random.getrandbits(128):032x}",
            played_at=0,
            maze=maze,
            settings=race.settings,
            results=Results(race.depths.steps_from(maze.start), rows, code_of(recipe) if recipe else None),
            steps=[race.rules.racers[row.entrant.seat].steps.tolist() for row in rows],
            deeds=race.deeds,
        )
