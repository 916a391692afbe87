"""The vote that unlocks the full hints."""

from collections.abc import Iterable

from mouserace_server.room.seats import Seat

SNIFF_SQUARES = 12


class HintVote:
    def __init__(self) -> None:
        self.asked: set[Seat] = set()
        self.is_open = False
        self.needed = 0

    def count(self, players: Iterable[Seat]) -> None:
        """It takes more than half of the people among `players`. Bots and those away have no say."""
        people = [seat for seat in players if not seat.bot]
        voters = {seat for seat in people if seat.is_connected}
        # With no people playing at all, as when a teacher draws alone, whoever asks may see.
        self.needed = len(voters) // 2 + 1 - len(voters & self.asked) if people else 0
        if self.is_open or (self.asked and self.needed <= 0):
            self.is_open, self.needed = True, 0
