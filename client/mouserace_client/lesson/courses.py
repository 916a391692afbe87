"""The mazes that bots are tried on."""

from pathlib import Path
from typing import NamedTuple

from mouserace.files.formats import read_maze_file
from mouserace.files.notes import NO_NOTES, Notes
from mouserace.files.printing.sheets import series
from mouserace.files.questions import Answers
from mouserace.mazes.codes import code_of, recipe_from_text
from mouserace.mazes.depths import NO_ROUTE, DepthMap
from mouserace.mazes.generate import generate
from mouserace.mazes.maze import Maze
from mouserace.mazes.recipe import Recipe
from mouserace.problem import Problem, translatable
from mouserace.rules.settings import Settings


class Course(NamedTuple):
    maze: Maze
    name: str
    """Its code, or its file."""
    code: str | None = None
    notes: Notes = NO_NOTES


def recipe_for(seed: str, settings: Settings) -> Recipe:
    """A maze code, or any other text."""
    return settings.rules.completed(recipe_from_text(seed, settings.fresh_recipe(0)))


def generated_courses(seed: str, count: int, settings: Settings) -> list[Course]:
    """The first is the maze of that seed, and the rest are of its size and kind."""
    recipes = series(recipe_for(seed, settings), count)
    return [Course(generate(each), code_of(each), code_of(each)) for each in recipes]


def opened_course(path: Path, answers: Answers) -> Course:
    maze, notes = read_maze_file(path, answers)
    if DepthMap(maze).steps_from(maze.start) == NO_ROUTE:
        raise Problem(translatable("{path} has no route to the granary, so it cannot be raced."), path=path)
    return Course(maze, str(path), notes=notes)
