"""Stored races, read into tracks for watching or for a ghost."""

from dataclasses import dataclass
from pathlib import Path

from mouserace.mazes.depths import DepthMap
from mouserace.mazes.maze import Maze
from mouserace.problem import Problem
from mouserace.storage.records import Records
from mouserace.storage.replay import Replay, read_replay, rerun
from mouserace_client.play.tracks import Ghost, Track


@dataclass(frozen=True)
class Recording:
    replay: Replay
    tracks: list[Track]
    """For each row of the results."""


def load_recording(source: Path | Replay) -> Recording:
    replay = read_replay(source) if isinstance(source, Path) else source
    rerun(replay, DepthMap(replay.maze))
    return Recording(replay, [Track(replay.maze, steps, replay.settings.pace) for steps in replay.steps])


def load_ghost(name: str, maze: Maze, speed: int) -> Ghost | None:
    """This player's best run on this maze, if they have one."""
    try:
        best = Records().best_of(name, maze, speed)
        if best is None or best.race.replay is None:
            return None
        replay = read_replay(best.race.replay)
    except Problem:
        return None  # storing this race will say what is wrong with the records
    for row, steps in zip(replay.results.rows, replay.steps, strict=True):
        if row.entrant.name == name:
            return Ghost(Track(maze, steps, replay.settings.pace, wait=row.wait), best.time)
    return None
