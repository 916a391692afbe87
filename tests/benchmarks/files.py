"""Every reader and writer, and the maze commands as a whole. Every time is CPU time."""

import os
import subprocess
import sys
import tempfile
import time
import timeit
from functools import partial

from mouserace.files import classic, plain_text, png
from mouserace.files.formats import parse_maze
from mouserace.mazes.depths import DepthMap
from mouserace.mazes.generate import generate
from mouserace.mazes.maze import FLOOR, Maze
from mouserace.mazes.recipe import Recipe
from tests.shared.files import samples

SIDES = (101, 1001, 2001)
TENTH_OF_THE_LARGEST = 633
COMMANDS = (
    "new --rows {side} --cols {side} --seed oats -f -o a.maze",
    "solve a.maze --json",
    "convert a.maze a.dat -f",
    "convert a.maze a.png -f",
    "convert a.png b.maze -f",
)


def seconds(work):
    timer = timeit.Timer(work, timer=time.process_time)
    first = timer.timeit(1)
    return first if first > 1 else min(first, *timer.repeat(2, 1))


def carved(side):
    return generate(Recipe(side, side, start="corner", seed=1))


def hall(side):
    return Maze.filled(side, side, FLOOR, 0, (side * side - 1,))


def walled(inner):
    """With the outer wall that micromouse files need, and the two openings that pictures need."""
    wall = "#" * inner.cols
    rows = [wall, *plain_text.write(inner).decode().split(), wall]
    closed = samples.grid(*(f"#{row}#" for row in rows))
    return closed, closed.painted(floor=[1, closed.area - 2])


def jobs(make, side):
    maze = make(side)
    closed, opened = walled(make(side - 2))
    route = DepthMap(maze).route(maze.start)
    yield "write text", partial(plain_text.write, maze)
    yield "write .dat", partial(classic.write, maze)
    yield "write PNG", partial(png.write, maze)
    yield "write PNG with route", partial(png.write, maze, route)
    yield "read text", partial(parse_maze, plain_text.write(maze))
    yield "read .dat", partial(parse_maze, classic.write(maze))
    yield "read our PNG", partial(parse_maze, png.write(maze))
    yield "read plain PNG", partial(parse_maze, samples.png_bytes(samples.as_picture(opened)))
    yield "read Moving AI", partial(parse_maze, samples.as_movingai(maze).encode())
    yield "read micromouse text", partial(parse_maze, samples.as_drawing(closed).encode())
    yield "read micromouse .num", partial(parse_maze, samples.as_numbers(closed).encode())


def print_row(name, cells):
    print(f"{name:28}" + "".join(f"{cell:>10}" for cell in cells))


def time_formats(title, make):
    times = {}
    for side in (*SIDES, TENTH_OF_THE_LARGEST):
        for name, work in jobs(make, side):
            times.setdefault(name, []).append(seconds(work))
    print()
    print_row(f"{title}, ms", [*SIDES, "tenfold"])
    for name, (*shown, tenth) in times.items():
        print_row(name, [*(f"{1000 * taken:.1f}" for taken in shown), f"{shown[-1] / tenth:.1f}×"])


def command_seconds(line, folder):
    before = os.times()
    command = [sys.executable, "-m", "mouserace_client", "maze", *line.split()]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system


def time_commands():
    with tempfile.TemporaryDirectory() as folder:
        times = [[command_seconds(line.format(side=side), folder) for line in COMMANDS] for side in SIDES]
    print()
    print_row("mouserace maze, s", SIDES)
    for line, row in zip(COMMANDS, zip(*times, strict=True), strict=True):
        print_row(line.split(" -")[0], [f"{taken:.2f}" for taken in row])


def main():
    print(f"Tenfold: the time at {SIDES[-1]} a side over that at {TENTH_OF_THE_LARGEST} (goal: at most 15×).")
    time_formats("Mazes", carved)
    time_formats("Open halls", hall)
    contest = partial(parse_maze, samples.as_maz(samples.contest()))
    print(f"\nA micromouse .maz, always 33 a side, reads in {1000 * seconds(contest):.2f} ms.")
    time_commands()


if __name__ == "__main__":
    main()
