"""A player with no window, who joins, gets ready, and races once or again and again."""

import asyncio
import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from mouserace.bots.autopilot import Autopilot, Pilot
from mouserace.bots.levels import Level, LevelPilot
from mouserace.bots.script_file import ScriptError
from mouserace.mazes.depths import DepthMap
from mouserace.mazes.maze import Maze
from mouserace.mazes.recipe import Recipe
from mouserace.problem import Problem, translatable
from mouserace.protocol import commands, events
from mouserace.rules.clock import MILLISECOND, SECOND
from mouserace.rules.refusals import Reason
from mouserace.rules.results import Results
from mouserace.rules.settings import BETWEEN_RACES, Settings
from mouserace_client.address import Address
from mouserace_client.clock import local_time
from mouserace_client.net.link import Link
from mouserace_client.play.mirror import Mirror
from mouserace_client.play.player import Player
from mouserace_client.refusals import NONSENSE, rejection

TICK_S = 0.004
READY_EVERY = 500 * MILLISECOND
"""Each stroke in the editor un-readies everyone, and answering each would be taken for a flood."""
RESULTS_SHOWN = 5 * SECOND
"""In a room that no person owns, how long a bot that stays waits before it gets ready again."""
REPLAY_WAIT = 5 * SECOND
"""How long a bot that has given up, and is about to leave, waits for the replay."""
_HOPELESS = Reason.MAZE_TOO_LARGE, Reason.MAZE_FAILED, Reason.MAZE_TOO_SMALL

_RaceKey = tuple[Mirror, int | None]


class Interrupted(KeyboardInterrupt):
    """Raised by a signal handler after `leave_soon`, to break into a script that does not return."""


@dataclass(frozen=True)
class Plan:
    level: Level = "expert"
    script: Callable[[], Pilot] | None = None
    players: int = 1
    settings: Settings = Settings()  # noqa: RUF009 (it is frozen)
    maze: Maze | Recipe | None = None
    """Like the settings, it applies only to a room that the bot makes."""
    stays: bool = False


class Bot:
    """`race` does it all. A script that fails makes its mouse give up, so that the race gets its replay."""

    def __init__(self, address: Address, room: str, hello: commands.Hello, plan: Plan) -> None:
        self._plan = plan
        self._inbox: asyncio.Queue[tuple[list[events.Event], int]] = asyncio.Queue()
        self._player = Player(lambda command: self._link.send(command))
        self._link: Link = Link(
            address, room, hello, self._player.clock, lambda *message: self._inbox.put_nowait(message)
        )
        self._made_the_room: bool | None = None
        self._is_set_up = False
        self._maze_with_no_route: Maze | None = None
        self._ready_from = 0
        self._leaves_at: int | None = None
        self.recording: bytes | None = None
        """Of the latest race."""
        self.on_seated: Callable[[str], object] = lambda name: None
        self.on_results: Callable[[Results], object] = lambda results: None
        self.on_error: Callable[[ScriptError], object] = lambda error: None
        """Like `on_results`, it is called only for a bot that stays."""

    @property
    def seat(self) -> int:
        return self._player.mirror.seat

    def leave_soon(self) -> bool:
        """Returns whether there is a race to give up first. If so, `race` will end by itself."""
        if self._leaves_at or not self._player.mirror.is_racing:
            return False
        self._leaves_at = local_time() + REPLAY_WAIT
        return True

    async def race(self) -> Results | None:
        """None if it was told to leave. Raises a ScriptError if the script failed, unless the bot stays."""
        link, play = asyncio.create_task(self._link.run()), asyncio.create_task(self._play())
        try:
            await asyncio.wait([link, play], return_when=asyncio.FIRST_COMPLETED)
            if not play.done():
                link.result()
            return play.result()
        finally:
            link.cancel()
            play.cancel()
            await asyncio.gather(link, play, return_exceptions=True)

    async def _play(self) -> Results | None:
        while True:
            await self._wait_for_a_race()
            mirror, self.recording = self._player.mirror, None
            race = mirror, mirror.race_id
            try:
                await self._steer(race)
            except ScriptError as error:
                if not self._plan.stays:
                    self._leaves_at = self._leaves_at or local_time() + REPLAY_WAIT
                    await self._give_up(race)
                    raise
                self.on_error(error)
            await self._give_up(race)
            if self._leaves_at:
                return None
            if self._player.mirror is not mirror:
                continue  # the seat was lost, as when the server restarts
            results = mirror.state.results if mirror.state and mirror.race_id == race[1] else None
            if not self._plan.stays:
                if results is None:
                    raise Problem(
                        translatable("The race ended while the link was down, and its results are gone.")
                    )
                return results
            if results and mirror.state:
                self.on_results(results)
                self._ready_from = local_time() + RESULTS_SHOWN * _is_led_by_a_bot(mirror.state)

    async def _wait_for_a_race(self) -> None:
        while not self._is_in_a_race:
            await self._listen(READY_EVERY / SECOND)
            state = self._player.mirror.state
            if state and state.phase in BETWEEN_RACES:
                self._set_up()
                me, is_ready = self._player.mirror.me, self._may_start(state)
                if me and me.ready != is_ready and local_time() >= self._ready_from:
                    self._ready_from = local_time() + READY_EVERY
                    self._link.send(commands.Ready(is_ready))

    @property
    def _is_in_a_race(self) -> bool:
        mirror = self._player.mirror
        return bool(mirror.racer and mirror.state and not mirror.state.results)

    def _is_still_in(self, race: _RaceKey) -> bool:
        return self._is_in_a_race and race == (self._player.mirror, self._player.mirror.race_id)

    async def _steer(self, race: _RaceKey) -> None:
        mirror = self._player.mirror
        assert mirror.state and mirror.maze
        pace = mirror.settings.pace
        driver = Autopilot(await asyncio.to_thread(self._pilot, mirror.maze, mirror.is_foggy), self._player)
        driven_to = local_time()
        while self._is_still_in(race) and not self._leaves_at:
            if self._inbox.empty():
                # A beat at a time, so that a slow script which falls behind does not starve the link.
                driven_to = min(driven_to + pace, local_time())
                with suppress(Interrupted):
                    self._player.drive(driver, driven_to)
                self._player.stand(driven_to)
            until_beat = min(pace // 2, driver.beat - self._player.race_time(local_time()))
            await self._listen(max(TICK_S, (until_beat if mirror.is_racing else READY_EVERY) / SECOND))

    async def _give_up(self, race: _RaceKey) -> None:
        """Returns when the race is over. A bot that is leaving does not wait for other mice."""
        next_try = 0
        while self._is_still_in(race):
            mirror = self._player.mirror
            if mirror.is_racing and local_time() >= next_try:  # it is lost while the link is down
                next_try = local_time() + READY_EVERY
                self._link.send(commands.GiveUp())
            goes_on = not mirror.is_racing and any(r.outcome == "racing" for r in mirror.racers.values())
            if self._leaves_at and (goes_on or local_time() > self._leaves_at):
                return
            await self._listen(READY_EVERY / SECOND)

    def _pilot(self, maze: Maze, is_foggy: bool) -> Pilot:
        if self._plan.script:
            return self._plan.script()
        knows_the_way = self._plan.level == "expert" and not is_foggy
        return LevelPilot(self._plan.level, secrets.randbits(32), DepthMap(maze) if knows_the_way else None)

    async def _listen(self, timeout_s: float) -> None:
        """Take the next message, if one comes in time."""
        with suppress(TimeoutError):
            async with asyncio.timeout(timeout_s):
                message, now = await self._inbox.get()
            for event in message:
                self._take(event, now)

    def _take(self, event: events.Event, now: int) -> None:
        try:
            self._player.receive(event, now)
        except ValueError as error:
            raise Problem(NONSENSE) from error
        mirror = self._player.mirror
        match event:
            case events.Welcome():
                self._is_set_up = False  # a drop may have swallowed the commands
                if mirror.state is None:  # a new seat
                    self._made_the_room = None
            case events.State() if self._made_the_room is None:
                self._made_the_room = event.owner == mirror.seat and not event.cup.is_under_way
                self.on_seated(event.seats[mirror.seat].name)
            case events.Recorded():
                self.recording = event.replay
            case events.Refused(code=Reason.NO_ROUTE, command=None):
                self._maze_with_no_route = mirror.maze
            case events.Refused(code=code) if self._made_the_room and code in _HOPELESS:
                raise rejection(event.code)

    def _set_up(self) -> None:
        if self._made_the_room and not self._is_set_up:
            self._is_set_up = True
            self._link.send(commands.Configure(self._plan.settings))
            if isinstance(maze := self._plan.maze, Recipe):
                self._link.send(commands.MakeMaze(maze))
            elif maze:
                self._link.send(commands.SetMaze(maze))

    def _may_start(self, state: events.State) -> bool:
        maze = self._player.mirror.maze if state.settings.keep_maze else None
        has_no_route = maze is not None and maze == self._maze_with_no_route
        company = sum(not (seat.watching or seat.away) for seat in state.seats.values())
        return company >= self._plan.players and not has_no_route


def _is_led_by_a_bot(state: events.State) -> bool:
    return any(seat.bot and seat.id == state.leader for seat in state.seats.values())
