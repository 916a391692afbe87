"""What makes one level of bot slower or sharper than another."""

from random import Random
from typing import NamedTuple


class Temperament(NamedTuple):
    dawdling: float
    """The chance of losing a beat on a straight."""
    dithering: float
    """The chance of losing a beat, and then another, before a turn."""
    focus: float = 1
    """How often, when exploring, it takes the branch that leads toward the granary, and not just any."""
    wariness: int = 0
    """From how many squares away it notices a cat."""

    def hesitates(self, random: Random, *, is_turning: bool) -> bool:
        return random.random() < (self.dithering if is_turning else self.dawdling)
