"""What a bot is told on each beat: no more than a player is shown."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple, Protocol

from mouserace.mazes.maze import Maze
from mouserace.mazes.pieces import square_of
from mouserace.rules.movement import Gait
from mouserace.rules.racers import Entrant, Outcome, Role, Trick
from mouserace.rules.things import Thing


class Status(Protocol):
    """What everybody knows of a mouse. A room has it as a Racer, and a client as a RacerState."""

    @property
    def entrant(self) -> Entrant: ...
    @property
    def gait(self) -> Gait: ...
    @property
    def outcome(self) -> Outcome: ...
    @property
    def role(self) -> Role: ...
    @property
    def seeks(self) -> str: ...
    @property
    def carrying(self) -> int: ...
    @property
    def load(self) -> int: ...
    @property
    def trick(self) -> Trick | None: ...
    @property
    def safe_until(self) -> int: ...


class Outlook(NamedTuple):
    maze: Maze
    pose: int
    time: int
    me: Status
    is_foggy: bool = False
    look: Callable[[], list[Thing]] = list
    """Gives the things in sight, rivals among them. A plain race never needs to ask."""
    unconfirmed: Sequence[int] = ()
    """The squares of the steps that the server has yet to answer. `me` and the things do not count them."""

    @property
    def square(self) -> int:
        return square_of(self.pose)


def as_things(me: Status, rivals: Iterable[tuple[Status, int]], time: int) -> Iterator[Thing]:
    """Rivals with their squares, each by its role. Teammates are left out, and those who are out of play."""
    for rival, square in rivals:
        entrant = rival.entrant
        if rival.outcome == "racing" and rival.safe_until <= time and not entrant.is_friend_of(me.entrant):
            yield Thing(-entrant.seat, rival.role.kind, square)
