"""A player with no window, who joins, gets ready, and races once."""

import asyncio
import secrets
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from mouserace.bots.autopilot import Autopilot, Pilot
from mouserace.bots.levels import Level, LevelPilot
from mouserace.mazes.depths import DepthMap
from mouserace.mazes.maze import Maze
from mouserace.problem import Problem, translatable
from mouserace.protocol import commands, events
from mouserace.rules.clock import MILLISECOND, SECOND
from mouserace.rules.phases import BETWEEN_RACES
from mouserace.rules.refusals import Reason
from mouserace.rules.results import Results
from mouserace.rules.settings import Settings
from mouserace_client.address import Address
from mouserace_client.clock import local_time
from mouserace_client.net.link import Link
from mouserace_client.play.player import Player
from mouserace_client.refusals import NONSENSE, rejection

TICK_S = 0.004
READY_EVERY = 500 * MILLISECOND
"""Each stroke in the editor un-readies everyone, and answering each would be taken for a flood."""
_HOPELESS = Reason.MAZE_TOO_LARGE, Reason.MAZE_FAILED, Reason.MAZE_TOO_SMALL


@dataclass(frozen=True)
class Plan:
    level: Level = "expert"
    script: Callable[[], Pilot] | None = None
    players: int = 1
    settings: Settings = Settings()  # noqa: RUF009 (it is frozen)
    maze: Maze | None = None
    """Like the settings, it applies only to a room that the bot makes."""


class Bot:
    """`race` does it all, and returns the results."""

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
        self.recording: bytes | None = None

    async def race(self) -> Results:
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

    async def _play(self) -> Results:
        while True:
            await self._wait_for_a_race()
            if results := await self._run_the_race():
                return results

    async def _wait_for_a_race(self) -> None:
        next_try = 0
        while not self._player.mirror.racer:
            await self._listen(READY_EVERY / SECOND)
            state = self._player.mirror.state
            if state and state.phase in BETWEEN_RACES and not self._player.mirror.racer:
                self._set_up()
                me, is_ready = self._player.mirror.me, self._may_start(state)
                if me and me.ready != is_ready and local_time() >= next_try:
                    next_try = local_time() + READY_EVERY
                    self._link.send(commands.Ready(is_ready))

    async def _run_the_race(self) -> Results | None:
        """None if the seat was lost, as when the server restarts. The bot then starts afresh."""
        mirror = self._player.mirror
        assert mirror.state and mirror.maze
        race, pace = mirror.race_id, mirror.state.settings.pace
        driver = Autopilot(await asyncio.to_thread(self._pilot, mirror.maze, mirror.is_foggy), self._player)
        driven_to = local_time()
        while not mirror.state.results:
            if self._inbox.empty():
                # A beat at a time, so that a slow script which falls behind does not starve the link.
                driven_to = min(driven_to + pace, local_time())
                self._player.drive(driver, driven_to)
            await self._listen(TICK_S)
            if self._player.mirror is not mirror:
                return None
            if mirror.race_id != race:
                raise Problem(
                    translatable("The race ended while the link was down, and its results are gone.")
                )
        return mirror.state.results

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
            if self._plan.maze:
                self._link.send(commands.SetMaze(self._plan.maze))

    def _may_start(self, state: events.State) -> bool:
        maze = self._player.mirror.maze if state.settings.keep_maze else None
        has_no_route = maze is not None and maze == self._maze_with_no_route
        company = sum(not (seat.watching or seat.away) for seat in state.seats.values())
        return company >= self._plan.players and not has_no_route
