"""Generated mazes with pieces: whether they are sound and worth racing, and how long they take.

python -m tests.benchmarks.pieces [SEEDS]
"""

import sys
from itertools import product
from random import Random
from statistics import fmean, median
from time import process_time

from mouserace.bots.levels import LevelPilot
from mouserace.bots.trial import Trial
from mouserace.mazes.codes import code_of, recipe_from_text
from mouserace.mazes.depths import DepthMap
from mouserace.mazes.generate import generate
from mouserace.mazes.maze import FLOOR, Maze
from mouserace.mazes.pieces import FAMILIES
from mouserace.mazes.recipe import Recipe
from mouserace.rules.race import Race
from mouserace.rules.racers import Entrant
from mouserace.rules.settings import Settings
from tests.shared.mazes.plain_search import plain_search

PRESET_SIDES = 18, 25, 40
DIFFICULTIES = "easy", "normal", "hard"


def timed(work):
    began = process_time()
    work()
    return (process_time() - began) * 1000


def bot_steps(maze, seed):
    trial = Trial(maze, Settings(), "Bot")
    trial.run(LevelPilot("normal", seed, None))
    assert trial.racer.finish is not None
    return len(trial.racer.steps)


def print_soundness(pieces, side, count):
    """The seeds take the three difficulties in turn."""
    unsound = changed = lacking = 0
    steps = {difficulty: [] for difficulty in DIFFICULTIES}
    for seed in range(count):
        recipe = Recipe(side, side, difficulty=DIFFICULTIES[seed % 3], seed=seed, pieces=pieces)
        maze = generate(recipe)
        depths = DepthMap(maze)
        unsound += bool(depths.traps()) or recipe_from_text(code_of(recipe), Recipe()) != recipe
        changed += depths.steps_from(maze.start) != DepthMap(maze.without_pieces()).steps_from(maze.start)
        lacking += maze.families != pieces
        steps[recipe.difficulty].append(bot_steps(maze, seed))
    print(
        f"{'+'.join(pieces)} at {side}: {unsound} with a trap or a wrong code, {lacking} lack a kind,"
        f" route changed in {changed / count:.1%},"
        f" the normal bot's mean steps {[round(fmean(each)) for each in steps.values()]}",
        flush=True,
    )


def hall_with_three_keys():
    """The most poses that a maze can have, give or take its ice."""
    spots = Random(0).sample(range(1, 64 * 64 - 1), 6)
    return Maze.filled(64, 64, FLOOR, 0, (64 * 64 - 1,)).painted(pieces=zip(spots, "abcABC", strict=True))


def print_times():
    times = [timed(lambda s=seed: generate(Recipe(seed=s, pieces=FAMILIES))) for seed in range(200)]
    print(f"A default maze with every kind: median {median(times):.0f} ms, most {max(times):.0f} ms")
    hunt = Settings(game="cheese", recipe=Recipe(64, 64), pieces=FAMILIES)
    for name, maze in ("generated", generate(hunt.fresh_recipe(1))), ("open hall", hall_with_three_keys()):
        ours = min(timed(lambda m=maze: DepthMap(m).route(m.start)) for _ in range(5))
        plain = min(timed(lambda m=maze: plain_search(m)) for _ in range(3))
        depths = DepthMap(maze)
        start = timed(lambda m=maze, d=depths: Race(m, d, hunt, [Entrant(1, 1, "Ann")]))
        print(
            f"64 a side, three keys, {name}: route and traps {ours:.0f} ms, a plain search {plain:.0f} ms;"
            f" setting up a hunt {start:.0f} ms"
        )


def main(count=1000):
    print_times()
    for pieces, side in product([*zip(FAMILIES), FAMILIES], PRESET_SIDES):
        print_soundness(pieces, side, count)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
