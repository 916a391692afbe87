"""Races the bots through default mazes, to show whether those mazes tell racers apart."""

import time
from collections import defaultdict
from random import Random
from statistics import median, quantiles
from typing import get_args

from mouserace.bots.levels import Level, explorer_for
from mouserace.mazes.bearings import toward
from mouserace.mazes.challenge import REAL_BRANCH
from mouserace.mazes.depths import DepthMap
from mouserace.mazes.generate import carve, generate
from mouserace.mazes.recipe import Recipe

PRESETS = (18, 25, 40)
MAZES = 500
LEVELS = get_args(Level)


def beats_to_finish(pilot, maze):
    square, beats = maze.start, 0
    while square not in maze.granaries:
        beats += 1
        if (direction := pilot.choose(maze, square)) is not None:
            square = maze.step(square, direction)
    return beats


def heading_for_granary_is_perfect(maze, foresight):
    """For a mouse that takes the straightest branch among those that run on for `foresight` squares."""

    def onward(behind, square, directions=range(4)):
        return [near for way in directions if (near := maze.step(square, way)) not in (None, behind)]

    def runs_on(behind, square, length):
        if length == 1 or square in maze.granaries:
            return True
        return any(runs_on(square, near, length - 1) for near in onward(behind, square))

    route = DepthMap(maze).route(maze.start)
    for behind, square, right in zip([None, *route], route, route[1:], strict=False):
        row, col = maze.position(square)
        branches = onward(behind, square, toward(maze.rows - 1 - row, maze.cols - 1 - col))
        if next(near for near in branches if runs_on(square, near, foresight)) != right:
            return False
    return True


def percent(outcomes):
    return f"{100 * sum(outcomes) / MAZES:.1f}%"


def report(side):
    recipes = [Recipe(rows=side, cols=side, seed=seed) for seed in range(MAZES)]
    mazes = [generate(recipe) for recipe in recipes]
    beats, cpu = defaultdict(list), defaultdict(float)
    for seed, maze in enumerate(mazes):
        depths = DepthMap(maze)
        for level in LEVELS:
            began = time.process_time()
            beats[level].append(beats_to_finish(explorer_for(level, Random(seed), depths), maze))
            cpu[level] += time.process_time() - began

    print(f"{side} x {side}, {MAZES} mazes, median route {median(beats['expert']):.0f} steps")
    for field in (LEVELS, LEVELS[:-1]):
        races = zip(*(beats[level] for level in field), strict=True)
        print(f"  win tied among {', '.join(field)}: {percent(race.count(min(race)) > 1 for race in races)}")
    first_carved = [carve(recipe, Random(recipe.seed).random) for recipe in recipes]
    for foresight in (1, REAL_BRANCH):
        chosen, plain = (
            percent(heading_for_granary_is_perfect(maze, foresight) for maze in batch)
            for batch in (mazes, first_carved)
        )
        print(
            f"  heading for the granary, seeing {foresight} ahead, is perfect: {chosen} (unchosen: {plain})"
        )
    for level in LEVELS:
        low, middle, high = quantiles(map(int.__truediv__, beats[level], beats["expert"], strict=False))
        print(
            f"  {level}: {middle:.2f}x the perfect time (quartiles {low:.1f} to {high:.1f}), "
            f"{cpu[level] / sum(beats[level]) * 1e6:.0f} µs a beat"
        )


def main():
    for side in PRESETS:
        report(side)


if __name__ == "__main__":
    main()
