"""A player with no window, who joins, gets ready, and races once."""

import asyncio
import secrets
from collections.abc import Callable
from dataclasses import dataclass

from mouserace.bots.pilots import Level, Pilot, pilot_for
from mouserace.mazes.depths import DepthMap
from mouserace.mazes.maze import Maze
from mouserace.problem import Problem
from mouserace.protocol import commands, events
from mouserace.protocol.refusals import Reason
from mouserace.rules.settings import Settings
from mouserace_client.net.address import Address
from mouserace_client.net.link import NONSENSE, Dropped, Link
from mouserace_client.play.autopilot import Autopilot
from mouserace_client.play.player import Player
from mouserace_client.play.server_clock import local_time
from mouserace_client.refusals import rejection

TICK_S = 0.004


@dataclass(frozen=True)
class Plan:
    level: Level = "expert"
    script: Callable[[], Pilot] | None = None
    players: int = 1
    settings: Settings = Settings()  # noqa: RUF009 (it is frozen)
    maze: Maze | None = None
    """Like the settings, it applies only to a room that the bot makes."""


class Bot:
    def __init__(self, address: Address, room: str, hello: commands.Hello, plan: Plan) -> None:
        self._plan = plan
        self._inbox: asyncio.Queue[tuple[events.Event | Dropped, int]] = asyncio.Queue()
        self._link = Link(address, room, hello, lambda event, now: self._inbox.put_nowait((event, now)))
        self._player = Player(self._link.send)
        self._is_new_here = True
        self._dead_end: Maze | None = None
        self._driver: Autopilot | None = None
        self._driven_race: int | None = None
        self.recording: bytes | None = None

    async def race(self) -> events.Results:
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

    async def _play(self) -> events.Results:
        while True:
            if self._driver is None or not self._inbox.empty():
                self._take(*await self._inbox.get())
            else:
                self._player.drive(self._driver, local_time())
                await asyncio.sleep(TICK_S)
            mirror = self._player.mirror
            if mirror.state and mirror.racer and mirror.maze:
                if mirror.state.results:
                    return mirror.state.results
                if self._driven_race != mirror.race_id:
                    pilot = await asyncio.to_thread(self._pilot, mirror.maze, mirror.is_foggy)
                    self._driver, self._driven_race = (
                        Autopilot(pilot, mirror.state.settings.pace),
                        mirror.race_id,
                    )

    def _pilot(self, maze: Maze, is_foggy: bool) -> Pilot:
        if self._plan.script:
            return self._plan.script()
        knows_the_way = self._plan.level == "expert" and not is_foggy
        return pilot_for(self._plan.level, secrets.randbits(32), DepthMap(maze) if knows_the_way else None)

    def _take(self, event: events.Event | Dropped, now: int) -> None:
        if isinstance(event, Dropped):
            return
        try:
            self._player.receive(event, now)
        except ValueError as error:
            raise Problem(NONSENSE) from error
        match event:
            case events.State() if event.phase in events.BETWEEN_RACES and not self._player.mirror.racer:
                self._get_ready(event)
            case events.Painted() | events.Shown() if self._dead_end and self._player.mirror.state:
                self._get_ready(self._player.mirror.state)
            case events.Recorded():
                self.recording = event.replay
            case events.Refused() if event.code == Reason.NO_ROUTE:
                self._dead_end = self._player.mirror.maze
            case events.Refused() if event.command in ("configure", "set_maze"):
                raise rejection(event.code)
        self._is_new_here &= not isinstance(event, events.State)

    def _get_ready(self, state: events.State) -> None:
        mirror = self._player.mirror
        if self._is_new_here and state.owner == mirror.seat:
            self._link.send(commands.Configure(self._plan.settings))
            if self._plan.maze:
                self._link.send(commands.SetMaze(self._plan.maze))
        is_waiting_for_a_route = state.settings.keep_maze and self._dead_end and self._dead_end == mirror.maze
        has_company = sum(not seat.watching for seat in state.seats) >= self._plan.players
        if mirror.me and not mirror.me.ready and has_company and not is_waiting_for_a_route:
            self._dead_end = None
            self._link.send(commands.Ready())
