"""The phases of a room. Each holds only its own state, and `Room.advance` leads from one to the next."""

from dataclasses import dataclass
from typing import ClassVar

from mouserace.rules.results import Results
from mouserace.rules.settings import Phase, Settings
from mouserace_server.room.building import Workshop
from mouserace_server.room.running import RunningRace
from mouserace_server.room.seats import Seat


@dataclass(kw_only=True)
class BetweenRaces:
    starts_at: int | None = None
    """Set while everybody who is awake is ready, and the others get a moment to wake."""


@dataclass
class Lobby(BetweenRaces):
    name: ClassVar[Phase] = "lobby"


@dataclass
class Building:
    name: ClassVar[Phase] = "building"
    workshop: Workshop


@dataclass
class MakingMaze:
    name: ClassVar[Phase] = "preparing"
    settings: Settings
    """Of this round."""


@dataclass
class WithRace:
    race: RunningRace


@dataclass
class Loading(WithRace):
    name: ClassVar[Phase] = "preparing"
    waiting_for: set[Seat]
    ends_at: int


class Countdown(WithRace):
    name: ClassVar[Phase] = "countdown"


class Racing(WithRace):
    name: ClassVar[Phase] = "race"


class Storing(WithRace):
    """Results wait for the disk, so that none that a player has seen can be lost."""

    name: ClassVar[Phase] = "race"


@dataclass
class ShowingResults(WithRace, BetweenRaces):
    name: ClassVar[Phase] = "results"
    results: Results
    recording: bytes


AnyPhase = Lobby | Building | MakingMaze | Loading | Countdown | Racing | Storing | ShowingResults
