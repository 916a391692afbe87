"""Drawings that nobody has saved. `NAME.maze` is the latest, and the folder `NAME` has earlier versions."""

import shutil
from pathlib import Path
from typing import NamedTuple

from mouserace.files.formats import write_maze
from mouserace.mazes.maze import Maze
from mouserace.storage.folders import data_folder

MOST_VERSIONS = 64
FEWEST_VERSIONS = 4
MAX_VERSION_BYTES = 32 * 1024 * 1024
"""For one draft. Large mazes keep fewer versions, down to the fewest."""


class Version(NamedTuple):
    written_at: float
    path: Path


class Draft(NamedTuple):
    name: str
    versions: list[Version]
    """Newest first."""


def drafts() -> list[Draft]:
    """Newest first."""
    found = [Draft(path.stem, _versions_of(path)) for path in _folder().glob("*.maze")]
    return sorted(found, key=lambda draft: draft.versions[0], reverse=True)


def write_draft(name: str, maze: Maze) -> None:
    path = _folder() / f"{name}.maze"
    if path.exists():
        path.with_suffix("").mkdir(exist_ok=True)
        shutil.copy2(path, path.with_suffix("") / f"{path.stat().st_mtime_ns}.maze")
    path.parent.mkdir(parents=True, exist_ok=True)
    write_maze(maze, path)
    _thin_out(_versions_of(path), max(FEWEST_VERSIONS, min(MOST_VERSIONS, MAX_VERSION_BYTES // maze.area)))


def discard_draft(name: str) -> None:
    (_folder() / f"{name}.maze").unlink(missing_ok=True)
    shutil.rmtree(_folder() / name, ignore_errors=True)


def _folder() -> Path:
    return data_folder() / "drafts"


def _versions_of(latest: Path) -> list[Version]:
    earlier = [Version(path.stat().st_mtime, path) for path in latest.with_suffix("").glob("*.maze")]
    return [Version(latest.stat().st_mtime, latest), *sorted(earlier, reverse=True)]


def _thin_out(versions: list[Version], most: int) -> None:
    """The version that stood for the shortest time goes, so a finished drawing outlasts any scribbling."""
    while len(versions) > most:
        briefest = min(
            range(1, len(versions)),
            key=lambda index: versions[index - 1].written_at - versions[index].written_at,
        )
        versions.pop(briefest).path.unlink(missing_ok=True)
