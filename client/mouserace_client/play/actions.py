"""What a local player does, whatever they do it with. Keys are one source of actions."""

from typing import Literal, NamedTuple

from mouserace.mazes.maze import Direction


class Steer(NamedTuple):
    """A direction is pressed, or let go."""

    player: int
    """Which of the players at this machine, from 0."""
    direction: Direction
    is_held: bool = True


class Press(NamedTuple):
    player: int
    button: Literal["confirm", "back", "use"]


PlayerAction = Steer | Press
