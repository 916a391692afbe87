"""What makes racing alone worth another go: stars, a harder maze, and the maze of the day."""

from datetime import date

from msgspec.structs import replace

from mouserace.mazes.codes import recipe_from_text
from mouserace.mazes.maze import MAX_SIDE
from mouserace.mazes.pieces import some_pieces
from mouserace.mazes.recipe import Recipe
from mouserace.rules.results import Result

THREE_STARS, TWO_STARS = 1.2, 1.8
"""The most that each may take, as a multiple of the perfect time."""
STEPS_A_POINT = 9, 16
"""The most for three stars and for two."""


def perfect_time(shortest: int, pace: int) -> int:
    return (shortest - 1) * pace


def stars(result: Result, perfect: int, steps_possible: int = 0) -> int:
    """A score goes by how many steps each point took, of those that the time allowed."""
    if result.score:
        return (
            1 if result.hinted else 1 + sum(steps_possible <= result.score * most for most in STEPS_A_POINT)
        )
    if result.time is None:
        return 0
    return 1 if result.hinted else 1 + sum(result.time <= perfect * most for most in (TWO_STARS, THREE_STARS))


def harder(recipe: Recipe) -> Recipe:
    """Trickier first, then larger."""
    if recipe.difficulty != "hard":
        return replace(recipe, difficulty="normal" if recipe.difficulty == "easy" else "hard")
    rows, cols = (min(MAX_SIDE, side + max(2, side // 5)) for side in (recipe.rows, recipe.cols))
    return replace(recipe, rows=rows, cols=cols)


def maze_of_the_day(day: date) -> Recipe:
    """With 29 a side, passages run along every edge. With 31 they miss, and leave a comb of stubs."""
    recipe = recipe_from_text(day.isoformat(), Recipe(rows=29, cols=29))
    return replace(recipe, pieces=some_pieces(recipe.seed))
