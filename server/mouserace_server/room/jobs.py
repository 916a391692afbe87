"""Work that a room hands out, because it takes long or touches the disk."""

from dataclasses import dataclass

from mouserace.mazes.depths import DepthMap
from mouserace.mazes.generate import generate
from mouserace.mazes.maze import Maze
from mouserace.mazes.recipe import Recipe
from mouserace.rules.games.game import Game
from mouserace.storage.replay import Replay
from mouserace_server.room.edit_log import MazeSource


@dataclass(frozen=True, eq=False)
class Build:
    """Generate a maze if need be, and solve it. The answer goes to `Room.built`."""

    source: Recipe | Maze
    game: type[Game]
    """The game that a generated maze is shaped for."""

    def __call__(self) -> tuple[Maze, DepthMap]:
        maze = self.game.shaped(generate(self.source)) if isinstance(self.source, Recipe) else self.source
        return maze, DepthMap(maze)


@dataclass(frozen=True, eq=False)
class Archive:
    """Date, pack and store a replay. The answer goes to `Room.archived`."""

    replay: Replay


@dataclass(frozen=True, eq=False)
class SyncHints:
    """Store who has seen this maze's route, and find who else has. The answer goes to `Room.synced_hints`."""

    maze: Maze
    hinted: frozenset[str]
    source: MazeSource


Job = Build | Archive | SyncHints
