"""When a finish counts. A late one must not win by a made-up stamp, nor lose by the order of reading."""

from mouserace.rules.clock import MILLISECOND
from mouserace.rules.movement import GRACE
from mouserace.rules.racers import Racer

TOGETHER = 100 * MILLISECOND
"""Finishes that arrive within this of each other keep the order of their stamps."""


class Finishes:
    def __init__(self) -> None:
        self._arrivals: list[tuple[int, int, int]] = []
        """For each finish: when it arrived, its stamp, and when it counted."""

    def judge(self, racer: Racer, arrived_at: int, limit: int | None) -> int:
        """The time of a mouse that has just got home. `arrived_at` leaves out any stall of the server's."""
        bounds = [arrived_at - GRACE] + [
            counted
            for arrival, stamp, counted in self._arrivals
            if arrived_at - arrival <= TOGETHER and stamp >= racer.stamp
        ]
        if limit is not None:
            bounds.append(limit)
        counted = max(racer.stamp, min(bounds))
        self._arrivals.append((arrived_at, racer.stamp, counted))
        return counted
