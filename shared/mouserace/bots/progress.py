"""Tells a mouse that gets nowhere from one that is only slow."""

LEAST_STEPS = 80
LAPS = 20
STEPS_PER_SQUARE_SQUARED = 10
"""A mouse that steps at random leaves n squares in about n * n steps, so this many times that is no luck."""


class Progress:
    """Progress is reaching a new square. Since the last one, the mouse has kept to `rut`."""

    def __init__(self) -> None:
        self._seen: set[int] = set()
        self._square = -1
        self._start_afresh()

    def _start_afresh(self) -> None:
        self.steps = self._lap = self._steps_in_laps = 0
        self.rut: set[int] = set()
        self._made_at: dict[tuple[int, int], int] = {}

    def step_to(self, square: int) -> None:
        move, self._square = (self._square, square), square
        if square not in self._seen:
            self._seen.add(square)
            self._start_afresh()
            return
        self.steps += 1
        self.rut.add(square)
        lap = self.steps - self._made_at.get(move, self.steps)
        self._made_at[move] = self.steps
        self._lap, self._steps_in_laps = lap, self._steps_in_laps + 1 if lap and lap == self._lap else 0

    @property
    def is_stuck(self) -> bool:
        """It repeats one lap exactly, or it stays among a few squares in any order."""
        is_lapping = self._steps_in_laps >= LEAST_STEPS + LAPS * self._lap
        return is_lapping or self.steps >= LEAST_STEPS + STEPS_PER_SQUARE_SQUARED * len(self.rut) ** 2
