"""What a local player does. Keys and gamepads give signals, which become actions."""

from typing import Literal, NamedTuple

from mouserace.mazes.maze import Direction

Button = Literal["confirm", "back", "sniff", "menu", "release"]
"""A "release" is "confirm" being let go, which ends a stroke."""
KEY_SETS = "arrows", "wasd"
"""The devices that a keyboard counts as."""


class Signal(NamedTuple):
    """From a device, before it is known whose that is."""

    device: str
    input: Direction | Button
    is_held: bool = True


class Steer(NamedTuple):
    """A direction is pressed, or let go."""

    player: int
    """Which of the players at this machine, from 0."""
    direction: Direction
    is_held: bool = True


class Press(NamedTuple):
    player: int
    button: Button


PlayerAction = Steer | Press
