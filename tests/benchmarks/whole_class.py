"""A whole lesson: 64 players join, get ready, race, play Cat and mice, and draw together. Linux only.

Run it on the modelled Wi-Fi channel: FOLDER/wifi python -m tests.benchmarks.whole_class
"""

import asyncio
import gc
import os
import re
import tempfile
from collections import Counter, defaultdict
from contextlib import contextmanager
from pathlib import Path
from random import Random
from statistics import quantiles
from time import process_time

from mouserace.bots.autopilot import Autopilot
from mouserace.bots.levels import LevelPilot
from mouserace.mazes.maze import Direction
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
from tests.support.processes import server

JOINING_S = 8
STARTING_S = 10
"""Each mouse sets off at a moment of its own within this time."""
HUNTING_S = 30
DRAWING_S = 8
FRAME_S = 1 / 60


class Pupil:
    """Steps as a person does, a little off the beat, which makes the replay as large as a real one."""

    def __init__(self, number, port, sent_at):
        """`sent_at` has, for each seat, when each of its steps was sent."""
        self._sent_at = sent_at
        self._moves_heard = Counter()
        self.is_timing, self.delays = False, []
        self._random = Random(number)
        self.player = Player(self._send)
        hello = commands.Hello(VERSION, f"Pupil number {number}")
        self.link = Link(Address("127.0.0.1", port), "main", hello, self.player.clock, self._hear, self._drop)
        self.drops, self.round_trips = 0, []
        self.last_step = self.finished_at = self.results_at = None

    @property
    def state(self):
        return self.player.mirror.state

    async def race(self, starting_s):
        self._moves_heard.clear()
        self._autopilot = Autopilot(LevelPilot("hard", self._random.getrandbits(32), None), self.player)
        self._goes_at = self._random.randrange(starting_s * SECOND)
        while not self.state.results:
            self.player.drive(self, now := local_time())
            self.player.stand(now)
            await asyncio.sleep(FRAME_S)

    def next_step(self, maze, square, earliest, time):
        step = self._autopilot.next_step(maze, square, max(earliest, self._goes_at), time)
        if step and self._random.random() < 0.3:
            self._goes_at = self._autopilot.beat + self._random.randrange(60 * MILLISECOND)
        return step

    async def draw(self):
        brush, maze, ends = Brush(self.player), self.player.mirror.maze, local_time() + DRAWING_S * SECOND
        square, began = self._random.randrange(maze.area), local_time() - self._random.randrange(SECOND)
        while (now := local_time()) < ends:
            stroke = (now - began) // SECOND
            square = (
                square + (-maze.cols, 1, maze.cols, -1)[self._random.choice(list(Direction))]
            ) % maze.area
            brush.paint(stroke, stroke % 2 == 0, [square])
            brush.point(square)
            brush.send_if_due(now)
            await asyncio.sleep(4 * FRAME_S)
        brush.flush()

    def _send(self, command):
        if isinstance(command, commands.Step):
            self.last_step, self.finished_at = command, local_time()
            self._sent_at[self.player.mirror.seat].append(self.finished_at)
        self.link.send(command)

    def _drop(self):
        self.drops += 1

    def _hear(self, message, now):
        for event in message:
            self.player.receive(event, now)
            if isinstance(event, events.Pong):
                self.round_trips.append((now - event.sent) / MILLISECOND)
            elif isinstance(event, events.Moves) and self.is_timing:
                self._time_moves(event.squares, now)
        if self.state.results and self.results_at is None:
            self.results_at = now

    def _time_moves(self, moves, now):
        """Without fog, every step is shown to everybody, in order."""
        for seat, _ in moves:
            if seat != self.player.mirror.seat:
                self.delays.append((now - self._sent_at[seat][self._moves_heard[seat]]) / MILLISECOND)
            self._moves_heard[seat] += 1


def traffic():
    """The bytes and packets that loopback has carried."""
    return map(int, re.search(r"lo:\s*(\d+)\s+(\d+)", Path("/proc/net/dev").read_text()).groups())


@contextmanager
def part_of_the_lesson(name, pupils):
    (bytes_before, packets_before), began, cpu = traffic(), local_time(), process_time()
    for pupil in pupils:
        pupil.round_trips.clear()
    yield
    (size, packets), seconds = traffic(), (local_time() - began) / SECOND
    slow_trip = quantiles((trip for pupil in pupils for trip in pupil.round_trips), n=100)[-1]
    print(
        f"  {name}, {seconds:.1f} s: {(packets - packets_before) / seconds:,.0f} packets/s, "
        f"{(size - bytes_before) / seconds / 1000:,.0f} kB/s, round trip p99 {slow_trip:.0f} ms, "
        f"pupils' process {(process_time() - cpu) / seconds:.0%} busy"
    )


def wait_for_results(pupils):
    """Seconds, from the last step that anybody took until everybody had the results."""
    return (max(pupil.results_at for pupil in pupils) - max(pupil.finished_at for pupil in pupils)) / SECOND


async def cat_and_mice(pupils, *, fog):
    settings = Settings(game="cat", fog=fog, tricks=True, time_limit=HUNTING_S)
    for command in (commands.Configure(settings), commands.Start()):
        pupils[0].link.send(command)
    await until(lambda: all(pupil.state.phase == "countdown" for pupil in pupils))
    for pupil in pupils:
        pupil.is_timing, pupil.results_at = not fog, None
    gc.disable()  # one pause of this process would count against every pupil at once
    with part_of_the_lesson("Cat and mice", pupils):
        await asyncio.gather(*(pupil.race(1) for pupil in pupils))
    gc.enable()
    print(f"  Everyone had the results {wait_for_results(pupils):.2f} s after the last step")
    if not fog:
        delays = quantiles((delay for pupil in pupils for delay in pupil.delays), n=100)
        print(f"  A rival's move arrives in {delays[49]:.0f} ms (p50), {delays[98]:.0f} ms (p99)")


async def lesson(port, *, fog):
    sent_at = defaultdict(list)
    pupils, links = [Pupil(number, port, sent_at) for number in range(MAX_RACERS)], []
    teacher = pupils[0]
    with part_of_the_lesson("Joining and getting ready", pupils):
        for pupil in pupils:
            links.append(asyncio.create_task(pupil.link.run()))
            await asyncio.sleep(JOINING_S / len(pupils))
        await until(lambda: all(pupil.state and len(pupil.state.seats) == len(pupils) for pupil in pupils))
        teacher.link.send(commands.Configure(Settings(fog=fog)))
        for pupil in pupils:
            pupil.link.send(commands.Ready())
            await asyncio.sleep(0.01)
        await until(lambda: all(pupil.state.phase == "countdown" for pupil in pupils))
    with part_of_the_lesson("Racing", pupils):
        await asyncio.gather(*(pupil.race(STARTING_S) for pupil in pupils))
    times = {row.entrant.seat: row.time for row in teacher.state.results.rows}
    as_stamped = sum(times[pupil.player.mirror.seat] == pupil.last_step.stamp for pupil in pupils)
    waited = wait_for_results(pupils)
    sent_at.clear()
    await cat_and_mice(pupils, fog=fog)
    teacher.link.send(commands.Configure(Settings(keep_maze=True)))
    await until(lambda: all(pupil.state.settings.keep_maze for pupil in pupils))
    with part_of_the_lesson("Drawing", pupils):
        await asyncio.gather(*(pupil.draw() for pupil in pupils))
    await asyncio.sleep(0.5)
    agree = sum(pupil.player.mirror.maze == teacher.player.mirror.maze for pupil in pupils)
    dropped = sum(bool(pupil.drops) or link.done() for pupil, link in zip(pupils, links, strict=True))
    print(
        f"  Dropped: {dropped}. Times as stamped: {as_stamped} of {len(pupils)}. "
        f"Everyone had the results {waited:.2f} s after the last finish. Same drawing: {agree}."
    )
    for link in links:
        link.cancel()
    await asyncio.gather(*links, return_exceptions=True)


def main():
    for fog in (False, True):
        print("In fog" if fog else "In the clear")
        with tempfile.TemporaryDirectory() as pupils, tempfile.TemporaryDirectory() as host:
            os.environ["MOUSERACE_HOME"] = pupils
            with server(MOUSERACE_HOME=host) as served:
                asyncio.run(lesson(served.port, fog=fog))


if __name__ == "__main__":
    main()
