"""Every reader and writer, and the maze commands as a whole. Every time is CPU time."""

import json
import os
import subprocess
import sys
import tempfile
import time
import timeit
from functools import partial
from random import Random

from mouserace.files import classic, own_text, picture
from mouserace.files.formats import parse_maze
from mouserace.files.notes import Notes
from mouserace.files.questions import Answers
from mouserace.files.solving import solve
from mouserace.mazes.depths import DepthMap
from mouserace.mazes.generate import generate
from mouserace.mazes.maze import FLOOR, Maze
from mouserace.mazes.pieces import FAMILIES
from mouserace.mazes.recipe import Recipe
from tests.shared.files import samples, styles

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
    rows = [wall, *own_text.write(inner).decode().split(), wall]
    closed = samples.grid(*(f"#{row}#" for row in rows))
    return closed, closed.painted(floor=[1, closed.area - 2])


def jobs(make, side):
    maze = make(side)
    closed, opened = walled(make(side - 2))
    route = DepthMap(maze).route(maze.start)
    yield "write text", partial(own_text.write, maze)
    yield "write .dat", partial(classic.write, maze)
    yield "write PNG", partial(picture.write, maze)
    yield "write PNG with route", partial(picture.write, maze, route)
    yield "read text", partial(parse_maze, own_text.write(maze))
    yield "read .dat", partial(parse_maze, classic.write(maze))
    yield "read our PNG", partial(parse_maze, picture.write(maze))
    yield "read plain PNG", partial(parse_maze, samples.png_bytes(samples.as_picture(opened)))
    yield "read Moving AI", partial(parse_maze, samples.as_movingai(maze).encode())
    yield "read micromouse text", partial(parse_maze, samples.as_drawing(closed).encode())
    ends = Answers(closed.position(closed.start), closed.position(closed.granaries[0]))
    yield "read micromouse .num", partial(parse_maze, samples.as_numbers(closed).encode(), ends)
    yield "read box lines", partial(parse_maze, "\n".join(styles.box_lines(opened, Random(0))).encode())
    digits = styles.tokens(opened, "1", "0", "")
    yield "read spaced text", partial(parse_maze, "\n".join(map(" ".join, digits)).encode())
    yield "read CSV", partial(parse_maze, "\n".join(map(",".join, digits)).encode())
    yield "read JSON", partial(parse_maze, json.dumps([list(map(int, row)) for row in digits]).encode())
    yield "read Python list", partial(parse_maze, f"maze = {digits}".encode())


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


def time_pictures():
    print()
    print_row("Others' pictures, ms", ["pixels", "PNG", "JPEG"])
    for cells in 20, 64, 200:
        drawn = styles.drawn(walled(carved(2 * cells - 1))[1], marks=("green", "red"))
        files = styles.saved(drawn), styles.saved(drawn, "JPEG", quality=90)
        times = [f"{1000 * seconds(partial(parse_maze, file)):.0f}" for file in files]
        print_row(f"{cells} × {cells} cells, thin walls", [drawn.width, *times])


def time_pieces():
    maze = generate(Recipe(64, 64, seed=1, loops=15, pieces=FAMILIES))
    jobs = {
        "read text": partial(parse_maze, own_text.write(maze)),
        "write text": partial(own_text.write, maze),
        "read our PNG": partial(parse_maze, picture.write(maze)),
        "write PNG": partial(picture.write, maze),
        "solve": partial(solve, maze),
        "solve a hunt": partial(solve, maze, Notes(game="cheese")),
    }
    print("\n64 a side with every kind of piece, ms")
    for name, work in jobs.items():
        print_row(name, [f"{1000 * seconds(work):.1f}"])


def command_seconds(line, folder):
    before = os.times()
    command = [sys.executable, "-m", "mouserace_client", "maze", *line.split()]
    home = os.environ | {"MOUSERACE_HOME": folder}
    subprocess.run(command, cwd=folder, env=home, check=True, capture_output=True)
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
    time_pictures()
    time_pieces()
    time_commands()
    with tempfile.TemporaryDirectory() as folder:
        print(f"\n30 worksheets take {command_seconds('new -o a.pdf --count 30', folder):.2f} s.")


if __name__ == "__main__":
    main()
