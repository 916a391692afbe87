"""The phases of a room."""

from typing import Literal

Phase = Literal["lobby", "preparing", "countdown", "race", "results"]
BETWEEN_RACES: tuple[Phase, ...] = ("lobby", "results")
RACING: tuple[Phase, ...] = ("countdown", "race")
