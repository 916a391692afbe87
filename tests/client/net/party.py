"""A real server and real players in the test's own event loop."""

import asyncio
import sys
from contextlib import AsyncExitStack, asynccontextmanager
from unittest.mock import patch

from msgspec.structs import replace

from mouserace.mazes.maze import Direction
from mouserace.protocol import commands, events
from mouserace.protocol.message import VERSION
from mouserace.rules.clock import SECOND
from mouserace.rules.settings import Settings
from mouserace_client.address import Address
from mouserace_client.clock import local_time
from mouserace_client.net.child_server import LOOPBACK, PRIVATE
from mouserace_client.net.link import Link
from mouserace_client.play.player import Player
from mouserace_client.play.steering import Steering
from mouserace_server.serving import serving
from tests.shared.mazes.sketches import sketch

_SOLO = """
import time
from mouserace_client.net.child_server import PRIVATE, ChildServer
server = ChildServer(PRIVATE)
print(server.address.port, flush=True)
time.sleep(90)
"""
SOLO_WINDOW = [sys.executable, "-c", _SOLO]
"""A process that starts a private server, prints its port, and waits."""


def straight(steps):
    return sketch("S" + "." * (steps - 1) + "G")


def holding_right(speed):
    steering = Steering(SECOND // speed)
    steering.press(Direction.RIGHT, -SECOND, is_racing=False)
    return steering


async def until(condition):
    async with asyncio.timeout(30):
        while not (value := condition()):
            await asyncio.sleep(0.01)
    return value


class Guest:
    """A window without the window. Its mouse is driven by `driver`, once it has one."""

    def __init__(self, port, name="Ann", room="main", **hello):
        greeting = replace(commands.Hello(VERSION, name), **hello)
        self.player = Player(lambda command: self.send(command))
        self.link = Link(Address(LOOPBACK, port), room, greeting, self.player.clock, self._hear, self._drop)
        self.drops = 0
        self.states = []
        self.send = self.link.send
        self.driver = None
        self.heard = []
        self.trail = []
        """Every square that our own mouse was shown on, in turn."""

    async def __aenter__(self):
        self.running = asyncio.create_task(self.link.run())
        await until(lambda: self.state or self.running.done())
        if self.running.done():
            self.running.result()
        self._frames = asyncio.create_task(self._draw_frames())
        return self

    async def __aexit__(self, *_):
        self.running.cancel()
        self._frames.cancel()
        await asyncio.gather(self.running, self._frames, return_exceptions=True)

    @property
    def state(self):
        return self.player.mirror.state

    def all_heard(self, kind):
        return [event for event in self.heard if isinstance(event, kind)]

    def paints(self, stroke, floor, squares):
        self.send(commands.Paint(self.player.mirror.edition, stroke, floor, squares))

    def set_up(self, maze, **settings):
        self.send(commands.Configure(Settings(**settings)))
        self.send(commands.SetMaze(maze))

    async def results(self):
        """By name."""
        results = await until(lambda: self.state and self.state.results)
        return {row.entrant.name: row for row in results.rows}

    def _drop(self):
        self.drops += 1

    def _hear(self, message, now):
        self.heard += message
        for event in message:
            self.player.receive(event, now)
            if isinstance(event, events.Moves | events.Mice) and self.trail[-1:] != [self.player.square]:
                self.trail.append(self.player.square)
        if self.states[-1:] != [self.state]:
            self.states.append(self.state)

    async def _draw_frames(self):
        while True:
            now = local_time()
            if self.driver:
                self.trail += self.player.drive(self.driver, now)
            self.player.stand(now)
            await asyncio.sleep(0.016)


class Party(AsyncExitStack):
    port: int

    async def join(self, name="Ann", *, port=None, **hello):
        return await self.enter_async_context(Guest(port or self.port, name, **hello))


@asynccontextmanager
async def hosting(**options):
    """A server with a short countdown."""
    with patch("mouserace_server.room.running.COUNTDOWN", SECOND // 2):
        async with serving(replace(PRIVATE, **options)) as running, Party() as party:
            party.port = running.port
            yield party
