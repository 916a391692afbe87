"""The shortest way through a file's maze, in the game that its note names."""

from typing import NamedTuple

from mouserace.files.notes import NO_NOTES, Notes
from mouserace.mazes.depths import DepthMap
from mouserace.mazes.maze import Maze
from mouserace.mazes.pieces import CHEESE_SPOT, square_of
from mouserace.problem import Problem, translatable
from mouserace.rules.field import Field
from mouserace.rules.games.cheese_hunt import CHEESE, CheeseHunt
from mouserace.rules.refusals import Reason, Refusal
from mouserace.rules.settings import Settings


class Solution(NamedTuple):
    steps: int | None
    """None if there is no route."""
    route: list[int]
    """As `Maze.trace` gives it, so it jumps from a burrow to its twin."""
    cheeses: list[int]
    """Those that the route must fetch."""
    traps: list[int]
    """The squares on which a mouse can be left with no way home, nearest the start first."""


def solve(maze: Maze, notes: Notes = NO_NOTES) -> Solution:
    depths = DepthMap(maze)
    poses, cheeses = depths.route(maze.start), list[int]()
    if poses and notes.game == CHEESE:
        poses, cheeses = _hunt(maze, depths)
    traps = list(dict.fromkeys(map(square_of, depths.traps())))
    return Solution(len(poses) - 1 if poses else None, maze.trace(poses), cheeses, traps)


def shows_a_hunt(maze: Maze, notes: Notes) -> bool:
    """Cheese that the game would hide by itself is not on a picture or on paper."""
    return notes.game == CHEESE and CHEESE_SPOT in maze.pieces


def route_to_draw(maze: Maze, notes: Notes = NO_NOTES) -> list[int]:
    route = solve(maze, notes if shows_a_hunt(maze, notes) else NO_NOTES).route
    if not route:
        raise Problem(translatable("This maze has no route to draw. Save it without one."))
    return route


def _hunt(maze: Maze, depths: DepthMap) -> tuple[list[int], list[int]]:
    try:
        hunt = CheeseHunt(Field(maze, depths, Settings().pace, None, 0))
    except Refusal as refusal:
        if refusal.reason == Reason.NO_ROUTE:
            return [], maze.holding(CHEESE_SPOT)
        raise Problem(
            translatable("This maze has no room to hide cheese. Mark each cheese with *.")
        ) from None
    tour = hunt.perfect_tour()
    return tour + depths.route(tour[-1])[1:], [thing.square for thing in hunt.field.things.by_id.values()]
