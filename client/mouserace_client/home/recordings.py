"""Stored races, run again into tracks and moments, for watching or for a ghost."""

from bisect import bisect_right
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from mouserace.mazes.depths import DepthMap
from mouserace.mazes.maze import Maze
from mouserace.problem import Problem
from mouserace.rules.clock import MILLISECOND
from mouserace.rules.race import Race
from mouserace.rules.racers import Role, stamped
from mouserace.rules.settings import Settings
from mouserace.rules.things import Thing
from mouserace.storage.records import Records, course_of
from mouserace.storage.replay import Replay, read_replay
from mouserace.storage.rerun import rerun
from mouserace_client.play.tracks import Ghost, Track

MOMENT = 100 * MILLISECOND


class Holdings(NamedTuple):
    score: int
    carrying: int
    role: Role


class Moment(NamedTuple):
    """All but where the mice are, from `time` until the next moment."""

    time: int
    things: tuple[Thing, ...]
    hidden: frozenset[tuple[int, int]]
    holdings: dict[int, Holdings]
    """By seat."""

    def things_for(self, seat: int) -> list[Thing]:
        return [thing for thing in self.things if (thing.id, seat) not in self.hidden]


@dataclass(frozen=True)
class Recording:
    replay: Replay
    tracks: list[Track]
    """For each row of the results."""
    moments: list[Moment]

    def moment_at(self, time: int) -> Moment:
        return self.moments[max(0, bisect_right(self.moments, time, key=lambda moment: moment.time) - 1)]


def load_recording(source: Path | Replay) -> Recording:
    replay = read_replay(source) if isinstance(source, Path) else source
    paces: dict[int, int] = {}
    moments: list[Moment] = []
    latest: tuple[Race, int] | None = None

    def note(race: Race, time: int) -> None:
        things, racers = race.field.things, race.racers.items()
        holdings = {seat: Holdings(racer.score, racer.carrying, racer.role) for seat, racer in racers}
        moment = Moment(time, tuple(things.by_id.values()), things.hidden, holdings)
        if not moments or moment[1:] != moments[-1][1:]:
            moments.append(moment)

    def watch(race: Race, time: int) -> None:
        nonlocal latest
        if latest is None:
            paces.update({seat: racer.gait.pace for seat, racer in race.racers.items()})
        if latest is None or time // MOMENT > latest[1] // MOMENT:
            note(race, time)
        latest = race, time

    rerun(replay, DepthMap(replay.maze), watch)
    assert latest
    note(*latest)
    tracks = []
    for row, steps in zip(replay.results.rows, replay.steps, strict=True):
        racer = latest[0].racers[row.entrant.seat]
        tracks.append(Track(replay.maze.cols, [*racer.trail, racer.pose], steps, paces[row.entrant.seat]))
    return Recording(replay, tracks, moments)


def load_ghost(name: str, maze: Maze, settings: Settings) -> Ghost | None:
    """This player's best run on this maze, if they have one. It began on the start, as any record does."""
    try:
        best = Records().best_of(name, course_of(maze, settings), settings.speed)
        if best is None or best.race.replay is None:
            return None
        replay = read_replay(best.race.replay)
        row = next((at for at, row in enumerate(replay.results.rows) if row.entrant.name == name), None)
        return None if row is None else Ghost(_track_of(replay, row), best.time)
    except Problem:
        return None  # storing this race will say what is wrong with the records


def _track_of(replay: Replay, row: int) -> Track:
    maze, steps = replay.maze, replay.steps[row]
    if maze.pieces:  # only the whole rules know where a trap put it back. They would take long in a huge maze
        return load_recording(replay).tracks[row]
    poses = [maze.start]
    for _, direction in stamped(steps):
        poses += maze.glide(poses[-1], direction)
    wait = replay.wait_of(replay.results.rows[row].entrant.seat)
    return Track(maze.cols, poses, steps, replay.settings.pace, wait=wait)
