"""From a recipe to a maze: carve candidates, and keep one that is worth racing.

Maze codes depend on every number here. Changing one needs a new version of the code.
"""

from collections.abc import Callable
from math import isqrt
from random import Random
from typing import NamedTuple

from mouserace.mazes.algorithms import ALGORITHMS
from mouserace.mazes.challenge import Challenge, challenge_of
from mouserace.mazes.furnishing import furnish
from mouserace.mazes.lattice import Chance, Lattice
from mouserace.mazes.maze import Maze
from mouserace.mazes.recipe import Difficulty, Recipe
from mouserace.mazes.shapes import SHAPES

NewLattice = Callable[[int, int, int], Lattice]

MOST_TRIES = 64
MOST_SQUARES = 64_000
"""For all the candidates together, which bounds the time and leaves a large maze one try."""
SAMPLE = 7
"""The first candidates show what route length is typical, which differs with every option."""


class Standard(NamedTuple):
    forks_per_hundred: int
    """Real forks for each hundred squares of the maze's side."""
    lures: int
    lengths: slice
    """Which of the sample's route lengths, shortest first, span the range that is wanted."""


STANDARDS: dict[Difficulty, Standard] = {
    "easy": Standard(forks_per_hundred=6, lures=0, lengths=slice(0, 2)),
    "normal": Standard(forks_per_hundred=16, lures=1, lengths=slice(1, 6)),
    "hard": Standard(forks_per_hundred=20, lures=1, lengths=slice(5, 7)),
}


def generate(recipe: Recipe, new_lattice: NewLattice = Lattice) -> Maze:
    """The same recipe gives the same maze, on every machine."""
    chance = Random(recipe.seed).random

    def new_maze() -> Maze:
        return SHAPES[recipe.shape](_worth_racing(recipe, chance, new_lattice))

    return furnish(new_maze, recipe, chance) if recipe.pieces else new_maze()


def _worth_racing(recipe: Recipe, chance: Chance, new_lattice: NewLattice) -> Maze:
    tries = min(MOST_TRIES, MOST_SQUARES // (recipe.rows * recipe.cols))
    if tries <= 1:
        return carve(recipe, chance, new_lattice)

    def candidate() -> tuple[Maze, Challenge]:
        maze = carve(recipe, chance, new_lattice)
        return maze, challenge_of(maze)

    sample = [candidate() for _ in range(min(SAMPLE, tries))]
    lengths = sorted(challenge.steps for _, challenge in sample)
    standard = STANDARDS[recipe.difficulty]
    wanted = [lengths[rank * len(lengths) // SAMPLE] for rank in range(SAMPLE)][standard.lengths]
    forks = isqrt(recipe.rows * recipe.cols) * standard.forks_per_hundred // 100

    def shortfall(entry: tuple[Maze, Challenge]) -> tuple[int, int, int]:
        _, challenge = entry
        return (
            max(0, standard.lures - challenge.lures),
            max(0, forks - challenge.forks),
            max(0, wanted[0] - challenge.steps, challenge.steps - wanted[-1]),
        )

    best = min(sample, key=shortfall)
    for _ in range(tries - len(sample)):
        if not any(shortfall(best)):
            break
        best = min(best, candidate(), key=shortfall)
    return best[0]


def carve(recipe: Recipe, chance: Chance, new_lattice: NewLattice = Lattice) -> Maze:
    """One candidate, however dull."""
    lattice = new_lattice(recipe.rows, recipe.cols, _place_start(recipe, chance))
    ALGORITHMS[recipe.algorithm](lattice, chance)
    if recipe.loops:
        lattice.open_loops(recipe.loops, chance)
    return lattice.finish(chance)


def _place_start(recipe: Recipe, chance: Chance) -> int:
    middle_row, middle_col = recipe.rows // 2, recipe.cols // 2
    match recipe.start:
        case "centre":
            return middle_row * recipe.cols + middle_col
        case "corner":
            return 0
        case "random":
            while True:
                square = int(chance() * (recipe.rows * recipe.cols))
                row, col = divmod(square, recipe.cols)
                # A start in the granary's own quarter would hardly be a race.
                if row <= middle_row or col <= middle_col:
                    return square
