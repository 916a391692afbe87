"""What a game is asked, and when."""

from typing import ClassVar

from msgspec.structs import replace

from mouserace.mazes.depths import NO_ROUTE
from mouserace.mazes.recipe import Recipe, Shape
from mouserace.rules.field import FURTHEST_SEARCH, Field
from mouserace.rules.placing import Tally
from mouserace.rules.racers import Racer


class Game:
    """Owns its things, scoring, ending and ranking. It lines the mice up when it is made.

    It raises a Refusal then if it cannot be played in that maze or by those players.
    """

    is_scored: ClassVar[bool] = False
    """It is won on points at the time limit. Its mice affect each other, and it needs ticks."""
    is_built: ClassVar[bool] = False
    """Its round begins with the players building the maze."""
    usual_limit_s: ClassVar[int | None] = None
    optional_role: ClassVar[str] = ""
    """What a player who has asked to be a cat is, if this game has such a part."""
    shape: ClassVar[Shape] = "plain"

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
    def completed(cls, recipe: Recipe) -> Recipe:
        """A recipe that a player gave. One that names no shape or piece takes this game's shape."""
        return replace(recipe, shape=cls.shape) if recipe.is_basic else recipe

    def depart(self, racer: Racer, stamp: int) -> None:
        """A mouse is about to step off its square."""

    def arrive(self, racer: Racer) -> None:
        """A mouse has stepped onto its square."""

    def stand(self, racer: Racer, until: int) -> bool:
        """A mouse is known to have stayed on its square. Returns whether anything came of that."""
        return False

    def tick(self) -> None:
        pass

    def award(self, racer: Racer, points: int, time: int = 0) -> None:
        """Points that come with the `time` at which they were won may count double."""
        if gained := points * 2 if self.doubles_at and time >= self.doubles_at else points:
            racer.score += gained
            self.field.announce(racer, "score", gained)

    def to_go(self, racer: Racer) -> int:
        return 0

    def is_trapped(self, racer: Racer) -> bool:
        return self.field.steps_home(racer.pose) == NO_ROUTE

    def rank(self, racer: Racer) -> tuple[int, ...]:
        """Lowest is best. By score, or else finishers by time and the rest by steps to go."""
        if self.is_scored:
            return (-racer.score,)
        return (1, self.to_go(racer)) if racer.finish is None else (0, racer.finish, racer.stamp)

    def tally(self) -> Tally:
        """Scores that are worked out at the end. They then decide the places, before `rank`."""
        return Tally({}, [])

    def way(self, racer: Racer, most: int) -> list[int]:
        """For a hint: the next poses toward the nearest thing that this mouse seeks, or else home."""
        field = self.field
        goals = {thing.square for thing in field.things.by_id.values() if thing.kind == racer.seeks}
        to_goal = field.paths.route(racer.pose, field.paths.on(goals), FURTHEST_SEARCH) if goals else []
        return to_goal[:most] or field.way_home(racer.pose, most)
