"""The layout of replay files, and of results in the records database.

These types repeat the game's own on purpose. Those change as the game and its protocol grow; these are
what players have on their disks. `converted` copies between the two by the names of their fields.
A field with a default is one that some format lacks.
"""

from typing import Annotated, Literal

import msgspec

MAX_ACTIONS = 10_000

Date = Annotated[float, msgspec.Meta(ge=0, le=2**34)]
"""Seconds since 1970."""
Action = Literal["sniff", "ask_hint", "give_up", "pause", "resume", "end_race"]
_Step = Annotated[int, msgspec.Meta(ge=0, le=2**53)]


def converted[T](value: object, kind: type[T]) -> T:
    """Raises ValueError for a value that `kind` does not allow."""
    return msgspec.convert(value, kind, from_attributes=True)


class _Stored(msgspec.Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    pass


class _Maze(_Stored, frozen=True):
    rows: int
    cols: int
    bits: bytes
    start: int
    granaries: list[int]
    pieces: str = ""


class _Recipe(_Stored, frozen=True):
    rows: int
    cols: int
    algorithm: str
    start: str
    loops: int
    difficulty: str
    seed: int
    shape: str = "plain"
    pieces: tuple[str, ...] = ()


class _Settings(_Stored, frozen=True, rename={"auto_handicap": "auto_head_start"}):
    recipe: _Recipe
    speed: int
    time_limit: int | None
    keep_maze: bool
    guests_edit: bool
    hints: bool
    fog: bool
    hide_rivals: bool
    races: int
    grow: bool
    auto_handicap: bool
    game: str = "race"
    tricks: bool = False
    teams: int = 0
    scenery: str = "hedge"
    party: bool = False
    pieces: tuple[str, ...] | str = ()


class _Entrant(_Stored, frozen=True):
    seat: int
    number: int
    name: str
    bot: bool
    aid: bool
    head_start: Annotated[int, msgspec.Meta(ge=0, le=30)] = 0
    handicap: int = 0
    team: int = 0
    cat: bool = False
    fur: int = 0
    hat: str = ""
    plot: int = 0


class _Result(_Stored, frozen=True):
    entrant: _Entrant
    place: int
    outcome: str
    time: int | None
    steps: int
    to_go: int
    hinted: bool
    wait: int = 0
    score: int | None = None
    feats: dict[str, int] = {}


class _TeamResult(_Stored, frozen=True):
    team: int
    place: int
    per_head: float


class _PlotResult(_Stored, frozen=True):
    corner: int
    side: int
    lost: int
    points: int


class StoredResults(_Stored, frozen=True):
    shortest: int
    rows: list[_Result]
    code: str | None
    game: str = "race"
    tricks: bool = False
    teams: list[_TeamResult] = []
    plots: list[_PlotResult] = []

    def head_starts(self) -> dict[int, int]:
        return {row.entrant.seat: row.entrant.head_start for row in self.rows if row.entrant.head_start}


class _Standing(_Stored, frozen=True):
    seat: int
    number: int
    name: str
    points: int
    place: int
    team: int = 0
    bot: bool = False


class _LoggedAction(_Stored, frozen=True):
    time: int
    seat: int
    action: Action


class StoredReplay(_Stored, frozen=True, rename={"actions": "deeds"}):
    id: Annotated[str, msgspec.Meta(pattern=r"^[0-9a-f]{32}\Z")]
    played_at: Date
    maze: _Maze
    settings: _Settings
    results: StoredResults
    steps: Annotated[list[list[_Step]], msgspec.Meta(min_length=1, max_length=64)]
    actions: Annotated[list[_LoggedAction], msgspec.Meta(max_length=MAX_ACTIONS)]
    seed: int = 0
    order: list[Annotated[int, msgspec.Meta(ge=0)]] = []
    cup: list[_Standing] = []
    stands: list[_Step] = []
