"""Who has asked for which hints on the maze in use, and who has been given them."""

from collections.abc import Iterable

from mouserace.mazes.depths import NO_ROUTE
from mouserace.protocol.events import Refused, Sniffed
from mouserace.rules.clock import MILLISECOND
from mouserace.rules.refusals import Reason
from mouserace_server.room.drawing import Drawing
from mouserace_server.room.news import NewsLog, Notice
from mouserace_server.room.running import RunningRace
from mouserace_server.room.seats import Seat

SNIFF_SQUARES = 12
WAY_SQUARES = 1024
WAY_EVERY = 250 * MILLISECOND


class Hints:
    """Lasts for one edition of the maze in one phase."""

    def __init__(self, drawing: Drawing, news: NewsLog) -> None:
        self._drawing = drawing
        self._news = news
        self.withdraw()

    def withdraw(self) -> None:
        self.edition = self._drawing.edition
        self.asked: set[Seat] = set()
        """For the full hints. Once they are open, these are the players who see them."""
        self.is_open = False
        self.needed = 0
        self.sniffers: set[Seat] = set()
        """Between races, those who are waiting for the maze to be solved."""
        self.ways: dict[Seat, list[int]] = {}
        """For each racer who has the full hints. It stays the same list while the mouse keeps to it."""
        self._ways_due = 0

    def vote(self, seat: Seat, is_wanted: bool) -> None:
        (self.asked.add if is_wanted else self.asked.discard)(seat)
        self._ways_due = 0

    def give_between_races(self, players: Iterable[Seat]) -> None:
        self._count_votes(players)
        if depths := self._drawing.depths:
            for seat in self.sniffers:
                self._give_sniff(seat, depths.route(self._drawing.maze.start, SNIFF_SQUARES)[1:])
            self.sniffers.clear()

    def give_in(self, race: RunningRace, now: int) -> int | None:
        """Returns when the ways should next be looked at."""
        racing = [lane for lane in race.lanes.values() if lane.is_racing]
        self._count_votes(lane.seat for lane in racing)
        for lane in race.end_sniffs(now):
            self._give_sniff(lane.seat, race.rules.game.way(lane.racer, SNIFF_SQUARES))
        if hinted := self._drawing.source.hinted:
            for lane in racing:
                lane.racer.hinted |= lane.seat.id in hinted
        if now >= self._ways_due:
            self._ways_due, trace = now + WAY_EVERY, race.rules.maze.trace
            self.ways = {
                lane.seat: _kept(
                    self.ways.get(lane.seat, []), trace(race.rules.game.way(lane.racer, WAY_SQUARES))
                )
                for lane in racing
                if self.is_open and lane.seat in self.asked and lane.seat.is_connected
            }
        return self._ways_due if self.is_open and self.asked else None

    def _has_route(self) -> bool:
        depths = self._drawing.depths
        return depths is not None and depths.steps_from(self._drawing.maze.start) != NO_ROUTE

    def _count_votes(self, players: Iterable[Seat]) -> None:
        """It takes more than half of the people among `players`. Bots and those away have no say."""
        people = [seat for seat in players if not seat.bot]
        voters = {seat for seat in people if seat.is_connected}
        # With no people playing at all, as when a teacher draws alone, whoever asks may see.
        self.needed = len(voters) // 2 + 1 - len(voters & self.asked) if people else 0
        if self.is_open or (self.asked and self.needed <= 0):
            self.is_open, self.needed = True, 0
            self._drawing.source.hinted.update(seat.id for seat in self.asked if seat.is_connected)

    def _give_sniff(self, seat: Seat, way: list[int]) -> None:
        if not (way or self._has_route()):
            self._news.add(Notice(Refused(Reason.NO_ROUTE, "sniff"), seat.id, self.edition))
        elif seat.is_connected:
            self._news.add(Notice(Sniffed(self._drawing.maze.trace(way)), seat.id, self.edition))
            self._drawing.source.hinted.add(seat.id)


def _kept(old: list[int], new: list[int]) -> list[int]:
    """The old way, if the mouse has only run along it and enough of it is left."""
    rest = old[old.index(new[0]) :] if new and new[0] in old else []
    return old if rest == new[: len(rest)] and len(rest) >= min(len(new), WAY_SQUARES // 2) > 0 else new
