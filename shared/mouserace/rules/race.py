"""Which steps count, and who is placed where."""

from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Literal

import msgspec

from mouserace.mazes.depths import DepthMap
from mouserace.mazes.maze import Maze
from mouserace.rules.clock import MILLISECOND, SECOND, Time
from mouserace.rules.places import placed
from mouserace.rules.settings import HeadStart, Settings
from mouserace.text import Name

MAX_RACERS = 64
MAX_AHEAD = 100 * MILLISECOND
"""How far a stamp may run ahead of the server's clock."""

Ordinal = Annotated[int, msgspec.Meta(ge=1, le=2**31)]
Outcome = Literal["racing", "finished", "timed_out", "gave_up", "retired", "left", "stopped"]


class Entrant(msgspec.Struct, frozen=True):
    """A player as they stood at the start of a race."""

    seat: Ordinal
    number: Ordinal
    name: Name
    bot: bool = False
    head_start: HeadStart = 0
    aid: bool = False


class Result(msgspec.Struct, frozen=True):
    entrant: Entrant
    place: Ordinal
    outcome: Outcome
    time: Time | None
    steps: int
    to_go: int
    hinted: bool
    wait: Time
    """How long this mouse waited for those with a head start. It is part of `time`."""

    @property
    def seconds(self) -> float | None:
        # Rounded up, so that no time reads as quicker than the pace allows.
        return None if self.time is None else -(-self.time // MILLISECOND) / 1000

    def points(self, field_size: int) -> int:
        """One for finishing, and one for each mouse not placed higher."""
        return 0 if self.time is None else field_size - self.place + 1

    @property
    def sets_records(self) -> bool:
        helped = self.hinted or self.entrant.aid or self.entrant.head_start
        return self.time is not None and not self.entrant.bot and not helped


class Results(msgspec.Struct, frozen=True):
    shortest: int
    rows: list[Result]
    """Best first."""
    code: Annotated[str, msgspec.Meta(max_length=64)] | None
    """None for a maze that was drawn or opened."""

    @property
    def first(self) -> Result | None:
        """The first mouse home, if any got there."""
        return next((row for row in self.rows if row.time is not None), None)


@dataclass(slots=True, eq=False)
class Racer:
    """One mouse in a race."""

    entrant: Entrant
    square: int
    wait: int
    free_at: int
    """The earliest stamp for the next step."""
    stamp: int = 0
    steps: "array[int]" = field(default_factory=lambda: array("q"))
    """Each is 4 * (its stamp - the one before) + its direction, which compresses to almost nothing."""
    outcome: Outcome = "racing"
    finish: int | None = None
    """The stamp of the last step, or later if that step was slow to arrive."""
    hinted: bool = False


def stamped(steps: Sequence[int]) -> Iterator[tuple[int, int]]:
    """The stamp and the direction of each logged step."""
    stamp = 0
    for step in steps:
        stamp += step >> 2
        yield stamp, step & 3


class Race:
    """The rules of one race, which a room follows live and a replay follows again."""

    def __init__(self, maze: Maze, settings: Settings, entrants: Sequence[Entrant]) -> None:
        self.maze = maze
        self.pace = settings.pace
        longest = max(entrant.head_start for entrant in entrants)
        self.limit = None if settings.time_limit is None else (settings.time_limit + longest) * SECOND
        self.racers: dict[int, Racer] = {}
        for entrant in entrants:
            wait = (longest - entrant.head_start) * SECOND
            self.racers[entrant.seat] = Racer(entrant, maze.start, wait, free_at=wait)

    def step(self, racer: Racer, direction: int, stamp: int, time: int) -> bool:
        """Take a step that arrived at race time `time`, if the rules allow it."""
        if racer.outcome != "racing" or not racer.free_at <= stamp <= time + MAX_AHEAD:
            return False
        square = self.maze.step(racer.square, direction)
        if square is None or (self.limit is not None and stamp > self.limit):
            return False
        racer.square = square
        racer.steps.append((stamp - racer.stamp) * 4 + direction)
        racer.stamp = stamp
        racer.free_at = stamp + self.pace
        if square in self.maze.granaries:
            racer.outcome, racer.finish = "finished", stamp
        return True

    def places(self, depths: DepthMap) -> list[tuple[int, Racer]]:
        """Best first: finishers by time and then by stamp, and the rest by steps to go."""

        def rank(racer: Racer) -> tuple[int, ...]:
            if racer.finish is None:
                return 1, depths.steps_from(racer.square)
            return 0, racer.finish, racer.stamp

        return placed(self.racers.values(), rank)

    def results(self, depths: DepthMap, code: str | None = None) -> Results:
        rows = [
            Result(
                racer.entrant,
                place=place,
                outcome=racer.outcome,
                time=racer.finish,
                steps=len(racer.steps),
                to_go=depths.steps_from(racer.square),
                hinted=racer.hinted,
                wait=racer.wait,
            )
            for place, racer in self.places(depths)
        ]
        return Results(depths.steps_from(self.maze.start), rows, code)


def results_as_json(results: Results) -> dict[str, object]:
    """The form that the command line prints and other programs rely on."""
    rows = [
        {"name": row.entrant.name, "place": row.place, "seconds": row.seconds, "steps": row.steps}
        for row in results.rows
    ]
    return {"shortest": results.shortest, "results": rows}
