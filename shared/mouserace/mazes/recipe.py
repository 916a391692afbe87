"""Everything that decides what a generated maze looks like."""

from typing import Literal

import msgspec
from msgspec.structs import force_setattr

from mouserace.mazes.maze import MAX_SIDE
from mouserace.mazes.pieces import FAMILIES, MAX_SIDE_WITH_PIECES, Family
from mouserace.problem import Problem, translatable

MIN_SIDE = 5
SEEDS = 1 << 40
"""Too many to search from the squares seen in fog."""

Algorithm = Literal["depth-first", "prim", "kruskal", "wilson", "division"]
Start = Literal["centre", "random", "corner"]
Difficulty = Literal["easy", "normal", "hard"]
Shape = Literal["plain", "yard", "circuit"]


class Recipe(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    rows: int = 25
    cols: int = 25
    algorithm: Algorithm = "depth-first"
    start: Start = "centre"
    loops: int = 0
    """The percentage of the walls between passages that are opened afterwards."""
    difficulty: Difficulty = "normal"
    seed: int = 0
    shape: Shape = "plain"
    pieces: tuple[Family, ...] = ()

    @property
    def has_room_for_pieces(self) -> bool:
        return max(self.rows, self.cols) <= MAX_SIDE_WITH_PIECES

    @property
    def is_basic(self) -> bool:
        """It has an M1 code, which leaves the shape to the game in which it is used."""
        return self.shape == "plain" and not self.pieces

    def __post_init__(self) -> None:
        if not (MIN_SIDE <= self.rows <= MAX_SIDE and MIN_SIDE <= self.cols <= MAX_SIDE):
            raise Problem(
                translatable("Rows and columns must each be {least} to {most}."),
                least=MIN_SIDE,
                most=MAX_SIDE,
            )
        if not 0 <= self.loops <= 100:
            raise Problem(translatable("Loops must be 0 to 100 percent."))
        if not 0 <= self.seed < SEEDS:
            raise Problem(translatable("The seed is out of range."))
        if self.pieces and not self.has_room_for_pieces:
            wording = translatable("A maze with pieces has at most {most} squares a side.")
            raise Problem(wording, most=MAX_SIDE_WITH_PIECES)
        force_setattr(self, "pieces", tuple(family for family in FAMILIES if family in self.pieces))
