"""The server: beside a room with huge mazes, over thousands of races, and against Colyseus. Linux only.

python -m tests.benchmarks.server [--bench FOLDER] [--runs N]
"""

import argparse
import asyncio
import json
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing, contextmanager
from itertools import count
from pathlib import Path
from statistics import median, quantiles

from mouserace.mazes.depths import DepthMap
from mouserace.mazes.maze import FLOOR, MAX_SIDE, Direction, Maze
from mouserace.mazes.recipe import Recipe
from mouserace.protocol import commands, events
from mouserace.rules.clock import SECOND
from mouserace.rules.settings import MAX_SPEED, Settings
from tests.server.edge.guests import Door, start_race
from tests.support.processes import server

NEIGHBOUR_S = 20
STEP_EVERY_S = 0.04
ROOM_SIZE = 8
CYCLES = (1_000, 10_000)
CYCLES_AT_ONCE = 400
FAST = Settings(Recipe(5, 5), speed=MAX_SPEED)


def _both(lead):
    return {"p50_ms": lead, "p99_ms": lead}


WIFI_LEADS = {
    60: {(64, 64): {16: _both(1.5)}},
    120: {(48, 48): {50: _both(2)}},
    190: {
        (8, 8): {50: {"p50_ms": 20}},
        (32, 32): {50: _both(3)},
        (64, 64): {50: _both(2)},
        (64, 8): {50: _both(2)},
    },
    280: {(24, 24): {50: _both(2)}},
    380: {
        (4, 4): {50: {"p50_ms": 20}},
        (8, 8): {50: {"p50_ms": 20}},
        (16, 16): {50: _both(2)},
        (32, 32): {50: _both(2)},
        (48, 48): {50: _both(2)},
        (64, 64): {50: _both(4)},
    },
    600: {(12, 12): {50: _both(2)}},
}
"""The leads to reach, by AIR_US, by players and room size, then by the peer's update interval in ms."""
LOOPBACK_LEADS = {
    (8, 8): {16: {"p50_ms": 10, "p99_ms": 4}},
    (1000, 8): {50: {"p99_ms": 2, "rss_mb": 2}, 16: {"p99_ms": None, "cpu_us_per_move": None}},
    (2000, 8): {50: {"p99_ms": None}},
}


@contextmanager
def fresh_server():
    with tempfile.TemporaryDirectory() as home, server(MOUSERACE_HOME=home) as served:
        yield served.port


async def generate_edit_and_solve(door, rounds):
    guest = await door.join("Builder", "huge")
    for seed in count():
        await guest.send(commands.MakeMaze(Recipe(MAX_SIDE, MAX_SIDE, seed=seed)))
        shown = await guest.next(events.Shown)
        await guest.send(commands.Paint(shown.edition, seed, True, list(range(commands.MAX_PAINT))))
        await guest.send(commands.Sniff())
        await guest.next(events.Sniffed)
        rounds.append(seed)


async def delays_in_a_room(door, room):
    """Milliseconds from each step being sent to each rival seeing it."""
    guests = [await door.join(f"Mouse {number}", room) for number in range(ROOM_SIZE)]
    await guests[0].send(commands.Configure(FAST), commands.SetMaze(Maze.filled(1, 3, FLOOR, 0, (2,))))
    await start_race(*guests)
    sent, delays = {}, []

    async def watch(guest):
        steps = Counter()
        while True:
            for seat, _ in (await guest.next(events.Moves)).squares:
                steps[seat] += 1
                if seat != guest.welcome.seat:
                    delays.append((time.perf_counter() - sent[seat, steps[seat]]) * 1000)

    watchers = [asyncio.create_task(watch(guest)) for guest in guests]
    for seq in range(1, int(NEIGHBOUR_S / STEP_EVERY_S)):
        for guest in guests:
            await asyncio.sleep(STEP_EVERY_S / ROOM_SIZE)
            direction = Direction.RIGHT if seq % 2 else Direction.LEFT
            sent[guest.welcome.seat, seq] = time.perf_counter()
            await guest.send(commands.Step(guest.state.race.id, seq, direction, seq * FAST.pace))
    for watcher in watchers:
        watcher.cancel()
    await asyncio.gather(*(guest.link.close() for guest in guests))
    return (
        f"p50 {median(delays):.2f} ms, p99 {quantiles(delays, n=100)[-1]:.2f} ms, worst {max(delays):.1f} ms"
    )


async def beside_huge_mazes(port):
    with closing(Door(port)) as door:
        print(f"A room of {ROOM_SIZE}, alone: {await delays_in_a_room(door, 'alone')}")
        rounds = []
        builder = asyncio.create_task(generate_edit_and_solve(door, rounds))
        delays = await delays_in_a_room(door, "beside")
        assert builder.cancel(), builder.exception()
        print(f"Beside {len(rounds)} mazes of {MAX_SIDE} a side, generated, edited and solved: {delays}")


async def join_race_and_leave(port, room):
    guest = await Door(port).join("Mouse", room)
    await guest.send(commands.Configure(FAST))
    await start_race(guest)
    maze = guest.shown.maze
    depths, square = DepthMap(maze), maze.start
    for seq in range(1, depths.steps_from(square) + 1):
        direction = depths.downhill(square)
        square = maze.step(square, direction)
        await guest.send(commands.Step(guest.state.race.id, seq, direction, (seq - 1) * FAST.pace))
        await asyncio.sleep(FAST.pace / SECOND)
    state = await guest.until(lambda state: state.results)
    assert state.results.rows[0].outcome == "finished"
    await guest.link.close()


async def memory_over_cycles(port):
    async def take_turns(numbers, place):
        await asyncio.sleep(4 * place / CYCLES_AT_ONCE)  # spread over the length of a cycle
        for number in numbers:
            await join_race_and_leave(port, f"room {number}")

    megabytes = []
    for first, last in zip((0, *CYCLES), CYCLES, strict=False):
        numbers = iter(range(first, last))
        await asyncio.gather(*(take_turns(numbers, place) for place in range(CYCLES_AT_ONCE)))
        megabytes.append((await Door(port).metrics())["process_resident_memory_bytes"] / 2**20)
        print(f"After {last:,} races: {megabytes[-1]:.1f} MB ({megabytes[-1] / megabytes[0] - 1:+.1%})")


def against_colyseus(bench, runs, leads, *link, **environment):
    for (players, room_size), peers in leads.items():
        options = {
            "driver": Path(__file__).with_name("load_driver.mjs"),
            "players": players,
            "room-size": room_size,
            "patch": ",".join(map(str, peers)),
            "runs": runs,
        }
        command = [bench / "run", *link, "--json", *(f"--{name}={value}" for name, value in options.items())]
        report = json.loads(subprocess.check_output(command, env=os.environ | environment))
        ours = report["figures"]["ours"]
        print(f"Ours: {ours}")
        for interval, goals in peers.items():
            peer = f"colyseus {interval} ms"
            theirs = report["figures"][peer]
            counts = all(each["delivered"] == 1 and each["generator_busy"] < 0.9 for each in (ours, theirs))
            for figure, goal in goals.items():
                lead = report["lead"][peer][figure]
                verdict = (
                    "no goal" if goal is None else f"goal {goal}×: {'reached' if lead >= goal else 'MISSED'}"
                )
                print(
                    f"{players:,} players in rooms of {room_size}, {figure}: ours {ours[figure]}, "
                    f"{peer} {theirs[figure]}, lead {lead}× ({verdict if counts else 'DOES NOT COUNT'})",
                    flush=True,
                )


def main(arguments=()):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--bench", type=Path, help="the folder of the load test beside Colyseus")
    parser.add_argument("--runs", type=int, default=3, help="of each server under each load")
    options = parser.parse_args(arguments)
    for measure in (beside_huge_mazes, memory_over_cycles):
        with fresh_server() as port:
            asyncio.run(measure(port))
    if options.bench and options.bench.is_dir():
        print("On the modelled Wi-Fi channel:", flush=True)
        subprocess.run(
            [options.bench / "wifi", sys.executable, "-m", "tests.benchmarks.whole_class"], check=True
        )
        for air_us, leads in WIFI_LEADS.items():
            print(f"At {air_us} µs a packet:")
            against_colyseus(options.bench, options.runs, leads, "--wifi", AIR_US=str(air_us))
        print("At 380 µs a packet, in JSON:")
        leads = {(32, 32): WIFI_LEADS[380][32, 32]}
        against_colyseus(options.bench, options.runs, leads, "--wifi", AIR_US="380", LOAD_JSON="1")
        print("On loopback:")
        against_colyseus(options.bench, options.runs, LOOPBACK_LEADS)
    else:
        print("Not compared with Colyseus: give the load test's folder with --bench.")


if __name__ == "__main__":
    main(None)
