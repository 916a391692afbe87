"""Patchwork: whether quilts can be finished, how long they take, and how soon a stroke is shown.

python -m tests.benchmarks.patchwork [ROUNDS]
AIR_US=380 FOLDER/wifi python -m tests.benchmarks.patchwork strokes
"""

import asyncio
import os
import sys
import tempfile
from itertools import product
from random import Random
from statistics import median, quantiles

from mouserace.protocol import commands, events
from mouserace.protocol.message import VERSION
from mouserace.rules.clock import MILLISECOND, SECOND
from mouserace.rules.racers import MAX_RACERS
from mouserace.rules.settings import Settings
from mouserace_client.address import Address
from mouserace_client.clock import local_time
from mouserace_client.net.link import Link
from mouserace_client.play.brush import Brush
from mouserace_client.play.player import Player
from tests.client.net.party import until
from tests.server.room.builders import built_and_raced, scribble, spite
from tests.support.processes import server

DRAWING_S, SQUARE_EVERY_S = 15, 1 / 10


def print_rounds(count):
    """`count` rounds in all."""
    cases = list(product((4, 8, 16, 64), (scribble, spite)))
    for players, builder in cases:
        rounds = [
            built_and_raced(players, builder, seed).phase.results.rows for seed in range(count // len(cases))
        ]
        finished = [rows for rows in rounds if all(row.time for row in rows)]
        seconds = median(median(row.seconds for row in rows) for rows in finished)
        outcome = f"all got home in {len(finished)} of {len(rounds)}, median {seconds:.0f} s"
        print(f"{players} players who {builder.__name__}: {outcome}", flush=True)


class Screen:
    """One connection. Only the television reads what it is sent, since one process stands in for all."""

    def __init__(self, port, hello, on_painted=None):
        self.player, self._on_painted = Player(lambda command: self.link.send(command)), on_painted
        self.link = Link(Address("127.0.0.1", port), "main", hello, self.player.clock, self._hear)
        self.task = asyncio.create_task(self.link.run())
        self.is_drawing = False

    def _hear(self, message, now):
        for event in () if self.is_drawing else message:
            self.player.receive(event, now)
            if self._on_painted and isinstance(event, events.Painted):
                self._on_painted(event, now)

    async def draw(self, drawn_at, random):
        """To and fro through its share of its plot, digging and planting in turn."""
        mirror, brush, self.is_drawing = self.player.mirror, Brush(self.player), True
        (plot,) = (plot for plot in mirror.state.building.plots if mirror.seat in plot.makers)
        squares = [
            plot.corner + row * mirror.maze.cols + col for row in range(plot.side) for col in range(plot.side)
        ]
        own = squares[plot.makers.index(mirror.seat) :: len(plot.makers)]
        await asyncio.sleep(random.random())
        for count in range(int(DRAWING_S / SQUARE_EVERY_S)):
            stroke, square = count // len(own), own[count % len(own)]
            drawn_at[square] = local_time()
            brush.paint(stroke, stroke % 2 == 0, [square])
            brush.point(square)
            for _ in range(4):  # a client looks in each frame whether it is time to send
                brush.send_if_due(local_time())
                await asyncio.sleep(SQUARE_EVERY_S / 4)
        brush.flush()


async def print_strokes(port):
    drawn_at, delays = {}, []

    def on_painted(event, now):
        delays.extend(
            (now - drawn_at.pop(s)) / MILLISECOND for s in event.floor + event.wall if s in drawn_at
        )

    television = Screen(port, commands.Hello(VERSION, "Television", watch=True), on_painted)
    await until(lambda: television.player.mirror.state)
    phones = []
    for number in range(MAX_RACERS):
        phones.append(Screen(port, commands.Hello(VERSION, f"Phone {number}")))
        await asyncio.sleep(0.1)
    await until(lambda: all(phone.player.mirror.state for phone in phones))
    for command in (commands.Configure(Settings(game="patchwork")), commands.Start()):
        television.link.send(command)
    await until(lambda: all(phone.player.mirror.state.building for phone in phones))
    began = local_time()
    await asyncio.gather(*(phone.draw(drawn_at, Random(number)) for number, phone in enumerate(phones)))
    cuts = quantiles(delays, n=100)
    print(
        f"{len(delays)} squares in {(local_time() - began) / SECOND:.0f} s reached the television"
        f" in {cuts[49]:.0f} ms (p50), {cuts[98]:.0f} ms (p99)"
    )
    for screen in (television, *phones):
        screen.task.cancel()


def main(part="200"):
    if part != "strokes":
        print_rounds(int(part))
        return
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(MOUSERACE_DISCOVERY="off", MOUSERACE_HOME=home)
        with server() as served:
            asyncio.run(print_strokes(served.port))


if __name__ == "__main__":
    main(*sys.argv[1:])
