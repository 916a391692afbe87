"""Drawings that nobody has saved yet."""

import secrets
from pathlib import Path

from mouserace.mazes.maze import Maze
from mouserace.storage.folders import data_folder


def drafts() -> list[tuple[float, Path]]:
    """Each with its date, newest first."""
    return sorted(
        ((path.stat().st_mtime, path) for path in (data_folder() / "drafts").glob("*.maze")), reverse=True
    )


def new_draft() -> Path:
    return data_folder() / "drafts" / f"{secrets.token_hex(6)}.maze"


def write_draft(maze: Maze, path: Path) -> None:
    from mouserace.files.formats import write_maze  # not needed for the start screen

    path.parent.mkdir(parents=True, exist_ok=True)
    write_maze(maze, path)
