"""What lies or walks on squares, in any game."""

from collections.abc import Callable
from typing import Annotated

import msgspec

from mouserace.rules.clock import Time
from mouserace.rules.racers import Kind

HOLE = "hole"
"""The one kind that matters to prediction: its square, a wall in the maze, is floor."""


class Thing(msgspec.Struct, frozen=True, array_like=True, omit_defaults=True):
    id: int
    kind: Kind
    square: int
    path: tuple[int, ...] = ()
    """For a thing that walks: its next squares."""
    at: Time = 0
    """When it steps to the first of them."""
    pace: Annotated[int, msgspec.Meta(ge=0)] = 0

    def steps_taken(self, time: int) -> int:
        """Along `path`."""
        return max(0, min(len(self.path), (time - self.at) // self.pace + 1)) if self.pace else 0

    def square_at(self, time: int) -> int:
        return (self.square, *self.path)[self.steps_taken(time)]


class Things:
    """All the things of one race. `on_change` is given the id of each that comes, goes or changes."""

    def __init__(self) -> None:
        self.by_id: dict[int, Thing] = {}
        self.lasting: set[int] = set()
        """Those that stay put for good, so that a mouse in fog may remember them."""
        self.hidden: frozenset[tuple[int, int]] = frozenset()
        """Each a thing's id, and a seat for which it is gone."""
        self.on_change: Callable[[int], object] = lambda thing_id: None
        self._last_id = 0

    def add(self, kind: str, square: int, *, is_lasting: bool = False) -> Thing:
        self._last_id += 1
        if is_lasting:
            self.lasting.add(self._last_id)
        return self.put(Thing(self._last_id, kind, square))

    def put(self, thing: Thing) -> Thing:
        self.by_id[thing.id] = thing
        self.on_change(thing.id)
        return thing

    def remove(self, thing: Thing) -> None:
        del self.by_id[thing.id]
        self.on_change(thing.id)

    def hide(self, thing: Thing, seat: int) -> None:
        self.hidden |= {(thing.id, seat)}
        self.on_change(thing.id)
