"""What a game is asked, and when."""

from abc import ABC, abstractmethod
from typing import ClassVar

from mouserace.mazes.maze import Maze
from mouserace.mazes.recipe import Recipe
from mouserace.rules.field import Field
from mouserace.rules.racers import Racer


class Game(ABC):
    """Owns its things, scoring, ending and ranking. It lines the mice up when it is made.

    It raises a Refusal then if it cannot be played in that maze or by those players.
    """

    is_scored: ClassVar[bool] = False
    """It is won on points at the time limit. Its mice affect each other, and it needs ticks."""
    usual_limit_s: ClassVar[int | None] = None
    has_cats: ClassVar[bool] = False

    def __init__(self, field: Field) -> None:
        self.field = field
        self.shortest = field.depths.steps_from(field.maze.start)
        """The steps of a perfect run."""
        self.doubles_at: int | None = None
        """The race time from which points count double."""

    @classmethod
    def suited(cls, recipe: Recipe) -> Recipe:
        """The recipe for a fresh maze."""
        return recipe

    @classmethod
    def shaped(cls, maze: Maze) -> Maze:
        """Finishes a maze that has just been generated."""
        return maze

    def depart(self, racer: Racer, stamp: int) -> None:  # noqa: B027 (most games have nothing to do)
        """A mouse is about to step off its square."""

    def arrive(self, racer: Racer) -> None:  # noqa: B027
        """A mouse has stepped onto its square."""

    def tick(self) -> None:  # noqa: B027
        pass

    def to_go(self, racer: Racer) -> int:
        return 0

    def rank(self, racer: Racer) -> tuple[int, ...]:
        """Lowest is best. By default finishers by time and then by stamp, and the rest by steps to go."""
        return (1, self.to_go(racer)) if racer.finish is None else (0, racer.finish, racer.stamp)

    @abstractmethod
    def way(self, racer: Racer, most: int) -> list[int]:
        """For a hint: the next squares toward what this mouse needs."""
