"""Keeps what is being drawn in a draft file until it is saved."""

from functools import partial
from pathlib import Path

import pyglet

from mouserace.mazes.maze import Maze
from mouserace_client.home.drafts import new_draft, write_draft
from mouserace_client.window.background import Background

WRITE_AFTER_S = 0.3
WRITE_AFTER_S_A_SQUARE = 0.5e-6


class Drafting:
    def __init__(self, background: Background) -> None:
        self._background = background
        self._path: Path | None = None
        self._maze: Maze | None = None
        self._is_written = True

    @property
    def unsaved(self) -> Maze | None:
        return self._maze

    def continue_from(self, path: Path, maze: Maze) -> None:
        self._path, self._maze = path, maze

    def keep(self, maze: Maze) -> None:
        if self._is_written:
            pyglet.clock.schedule_once(
                lambda _: self.write(), WRITE_AFTER_S + maze.area * WRITE_AFTER_S_A_SQUARE
            )
        self._path, self._maze, self._is_written = self._path or new_draft(), maze, False

    def turn_to(self, maze: Maze) -> None:
        """Another maze gets another draft, so that replacing a drawing does not lose it."""
        if maze != self._maze:
            self.write()
            self._path = self._maze = None

    def write(self) -> None:
        if self._path and self._maze and not self._is_written:
            self._background.on_disk(partial(write_draft, self._maze, self._path))
        self._is_written = True

    def saved(self, maze: Maze) -> None:
        if self._path and maze == self._maze:
            self._background.on_disk(partial(self._path.unlink, missing_ok=True))
            self._path, self._maze, self._is_written = None, None, True
