"""Many guests with the longest of names, who are ready for the first race and know the way."""

import asyncio
import threading
from contextlib import contextmanager, suppress

from mouserace.bots.autopilot import Autopilot
from mouserace.bots.levels import LevelPilot
from mouserace.mazes.depths import DepthMap
from mouserace.problem import Problem
from mouserace.protocol import commands
from mouserace.protocol.message import VERSION
from mouserace.rules.settings import RACING
from mouserace_client.address import Address
from mouserace_client.clock import local_time
from mouserace_client.net.link import Link
from mouserace_client.play.player import Player

NAMES = ("Øyvind Wolfeschlegelst", "欧阳诸葛司马上官皇甫令狐慕容宇文长孙东方西门")


async def _guest(port, number):
    def receive(message, now):
        for event in message:
            player.receive(event, now)

    hello = commands.Hello(VERSION, f"{NAMES[number % 2]}{number:02}")
    player = Player(lambda command: link.send(command))
    link = Link(Address("127.0.0.1", port), "main", hello, player.clock, receive)
    linked, driver = asyncio.create_task(link.run()), None
    with suppress(Problem):
        while not linked.done():
            await asyncio.sleep(0.1)
            state, maze = player.mirror.state, player.mirror.maze
            if state and state.phase in RACING:
                level = "expert" if number % 3 else "hard"
                driver = driver or Autopilot(LevelPilot(level, number, DepthMap(maze)), player)
                player.drive(driver, now := local_time())
                player.stand(now)
            elif state:
                driver = None
                if state.race is None and state.cup.round == 0 and not player.mirror.me.ready:
                    player.send(commands.Ready())
        linked.result()


@contextmanager
def crowd(port, size):
    """They go when the server does."""

    async def gather():
        await asyncio.gather(*(_guest(port, number) for number in range(size)))

    thread = threading.Thread(target=asyncio.run, args=[gather()], daemon=True)
    thread.start()
    yield
    thread.join(10)
