"""Where a screen can send the player. The router implements it, so that screens need not know each other."""

from pathlib import Path
from typing import Protocol

from mouserace.mazes.maze import Maze
from mouserace.mazes.recipe import Recipe
from mouserace.storage.replay import Replay
from mouserace_client.window.dialogs.opener import DialogOpener


class Routes(Protocol):
    dialogs: DialogOpener

    def show_start(self) -> None: ...
    def host(self) -> None: ...
    def show_join(self) -> None: ...
    def show_records(self) -> None: ...
    def show_replay(self, source: Path | Replay) -> None: ...

    def show_algorithms(self, recipe: Recipe, maze: Maze | None, *, is_route_seen: bool = False) -> None:
        """The searches run in `maze`, or else in one from the recipe."""

    def leave_room(self) -> None: ...

    def set_up_room(self, is_on: bool) -> None:
        """For a watcher: the ordinary lobby, in place of the big screen's."""
