"""Work that a room hands out, because it takes long or touches the disk, and the mazes that it waits for."""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import NamedTuple, Protocol

from mouserace.mazes.depths import DepthMap
from mouserace.mazes.generate import generate
from mouserace.mazes.maze import Maze
from mouserace.mazes.recipe import SEEDS, Recipe
from mouserace.rules.settings import Settings
from mouserace.storage.replay import Replay
from mouserace_server.room.drawing import Drawing
from mouserace_server.room.quota import Origin
from mouserace_server.room.registry import RoomRegistry, cost_of
from mouserace_server.room.seats import Seat
from mouserace_server.room.shelf import Kept

Built = tuple[Maze, DepthMap] | None
"""None if the maze could not be made."""


@dataclass(frozen=True, eq=False)
class Build:
    """Generate a maze if need be, and solve it. The answer goes to `Room.built`."""

    source: Recipe | Maze

    def __call__(self) -> tuple[Maze, DepthMap]:
        maze = generate(self.source) if isinstance(self.source, Recipe) else self.source
        return maze, DepthMap(maze)


@dataclass(frozen=True, eq=False)
class Archive:
    """Date, pack and store a replay. The answer goes to `Room.archived`."""

    replay: Replay


Job = Build | Archive


class Cancellable(Protocol):
    def cancel(self) -> object: ...


class Work(Protocol):
    """Does jobs. Each calls `done` later, with its answer."""

    def build(self, job: Build, done: Callable[[Built], None]) -> Cancellable: ...

    def archive(self, job: Archive, done: Callable[[bytes, bool], None]) -> None:
        """Answers with the packed replay, and whether it and every room saved so far are safely on disk."""

    def save_room(self, name: str, checkpoint: bytes | None) -> None:
        """None forgets the room."""

    def save_maze(self, maze_id: str, kept: Kept | None) -> None:
        """On the shelf. None erases it."""


class MazeRequest(NamedTuple):
    job: Build
    recipe: Recipe
    author: int


class MazeSupply:
    """Gets a room's mazes made and solved, within the server's budget of squares."""

    def __init__(self, room: str, drawing: Drawing, registry: RoomRegistry, random: Random) -> None:
        self._room = room
        self._drawing = drawing
        self._registry = registry
        self._random = random
        self._is_building = False
        self.requested: MazeRequest | None = None

    @property
    def has_maze(self) -> bool:
        """On show or on its way."""
        return self.requested is not None or not self._drawing.is_blank

    @property
    def recipe(self) -> Recipe | None:
        """Of that maze, unless it was drawn or opened."""
        if self.requested:
            return self.requested.recipe
        return None if self._drawing.is_blank else self._drawing.recipe

    def request(self, author: Seat, settings: Settings, recipe: Recipe | None = None) -> None:
        """With no recipe, a fresh maze that suits the settings."""
        recipe = (
            settings.rules.completed(recipe)
            if recipe
            else settings.fresh_recipe(self._random.randrange(SEEDS))
        )
        self.claim_squares(author.origin, recipe.rows * recipe.cols, in_fog=settings.fog)
        self.requested = MazeRequest(Build(recipe), recipe, author.id)

    def cancel(self) -> None:
        self.requested = None

    def claim_squares(self, origin: Origin, area: int, *, in_fog: bool = False) -> None:
        """For a maze that takes the place of any that was requested."""
        cost = max(cost_of(area, in_fog=in_fog), cost_of(self._drawing.largest_area))
        self._registry.claim_squares(self._room, origin, cost)

    def next_jobs(self, *, needs_depths: bool) -> list[Build]:
        """One at a time, so that no room can fill the workers' queue."""
        if self._is_building or not (self.requested or (needs_depths and self._drawing.depths is None)):
            return []
        self._is_building = True
        return [self.requested.job if self.requested else Build(self._drawing.maze)]

    def take(self, job: Build, answer: Built) -> bool:
        """Returns False if a maze that is still wanted could not be made."""
        self._is_building, request = False, self.requested
        if request and request.job is job:
            self.requested = None
            if answer:
                self._drawing.replace(answer[0], request.author, request.recipe)
                self._drawing.solve(*answer)
        elif isinstance(job.source, Recipe) or request:
            return True
        elif answer:
            self._drawing.solve(job.source, answer[1])
        return answer is not None
