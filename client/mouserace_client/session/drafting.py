"""Keeps what is being drawn in a draft until it is saved."""

import secrets

from mouserace.mazes.maze import Maze
from mouserace_client.session.ports import Ports

WRITE_AFTER_S = 0.3
WRITE_AFTER_S_A_SQUARE = 0.5e-6


class Drafting:
    """Writes the drawing a moment after it changes, so that a stroke is one write."""

    def __init__(self, ports: Ports) -> None:
        self._ports = ports
        self._name: str | None = None
        self._is_written = True
        self.unsaved: Maze | None = None

    def continue_from(self, name: str, maze: Maze) -> None:
        self._name, self.unsaved = name, maze

    def keep(self, maze: Maze) -> None:
        if maze == self.unsaved:
            return
        if self._is_written:
            self._ports.call_later(WRITE_AFTER_S + maze.area * WRITE_AFTER_S_A_SQUARE, self.write)
        self._name, self.unsaved, self._is_written = self._name or secrets.token_hex(6), maze, False

    def switch_to(self, maze: Maze) -> None:
        """Another maze gets another draft, so that replacing a drawing does not lose it."""
        if maze != self.unsaved:
            self.write()
            self._name = self.unsaved = None

    def write(self) -> None:
        if self._name and self.unsaved and not self._is_written:
            self._ports.storage.write_draft(self._name, self.unsaved)
        self._is_written = True

    def saved(self, maze: Maze) -> None:
        if self._name and maze == self.unsaved:
            self._ports.storage.discard_draft(self._name)
            self._name, self.unsaved, self._is_written = None, None, True
