"""Keeps its own account of finishes, points and drawings, and holds the room to it."""

from collections import Counter
from contextlib import contextmanager
from itertools import permutations

from mouserace.mazes.depths import DepthMap
from mouserace.protocol import commands as say
from mouserace.rules.clock import MILLISECOND, SECOND
from mouserace.storage.replay import unpack_replay
from mouserace.storage.rerun import rerun

GRACE = 250 * MILLISECOND
TOGETHER = 100 * MILLISECOND


class Auditor:
    def __init__(self, tally):
        self.drawings = set()
        """Every maze that a new stroke or another maze has changed, since the room was made."""
        self.is_stall_provable = True
        self._tally = tally
        self._room = None
        self._arrivals, self._strokes = {}, {}
        self._points, self._round, self._races, self._podium = Counter(), 0, 1, None
        self._is_party = False
        self._heard_at, self._doubtful_until = 0, 0

    def stalled(self, until):
        self._doubtful_until = until + 6 * SECOND

    def heard(self, now, *, is_guest):
        """After a silence of all guests, the server may give them the benefit of the doubt."""
        if is_guest:
            if now - self._heard_at > GRACE:
                self._doubtful_until = max(self._doubtful_until, now + min(6 * SECOND, now - self._heard_at))
            self._heard_at = now

    @contextmanager
    def watching(self, room, seat, command, due_at, now):
        """Around the handling of one command."""
        maze = None if room.drawing.is_blank else room.drawing.maze
        racer = room.race and room.race.rules.racers.get(seat.id)
        was_racing = racer and racer.outcome == "racing"
        clock = room.race and room.race.clock
        yield
        if was_racing and racer.finish is not None:
            self._finished(racer, clock.read(due_at), clock.read(now), now)
        if maze and room.drawing.maze != maze:
            stroke = command.stroke if isinstance(command, say.Paint) else object()
            if self._strokes.get(seat) != stroke:
                self.drawings.add(maze)
            self._strokes[seat] = stroke

    def raced(self, room):
        replay = unpack_replay(room.phase.recording)
        assert rerun(replay, DepthMap(replay.maze)) == room.phase.results
        rows, racers = room.phase.results.rows, room.race.rules.racers
        judged = [
            (row, racers[row.entrant.seat]) for row in rows if racers[row.entrant.seat] in self._arrivals
        ]
        for (row, racer), (other_row, other) in permutations(judged, 2):
            (arrival, is_doubtful), (other_arrival, is_other_doubtful) = map(
                self._arrivals.get, (racer, other)
            )
            window = 0 if is_doubtful or is_other_doubtful else TOGETHER
            if abs(arrival - other_arrival) <= window and racer.stamp < other.stamp:
                self._tally["late_together"] += row.time > racer.stamp
                assert row.place < other_row.place, "finishes that came together, out of their stamps' order"
        if replay.settings.races > 1:
            self._round += 1
            worth = 2 if replay.settings.party and self._round == replay.settings.races else 1
            self._points.update({row.entrant.seat: worth * room.phase.results.points(row) for row in rows})
        for row in rows:
            self._tally.update(row.feats)
        self._tally[f"game_{room.phase.results.game}"] += 1
        self._tally.update(
            races=1,
            in_fog=int(replay.settings.fog),
            drawn=int(room.phase.results.code is None),
            with_bots=int(any(row.entrant.bot for row in rows)),
            with_hints=int(any(row.hinted for row in rows)),
            with_teams=int(bool(room.phase.results.teams)),
            with_handicaps=int(any(row.entrant.handicap for row in rows)),
            party_rounds=int(replay.settings.party),
            cups_ended=int(room.series.cup.is_over),
        )

    def check_cup(self, room):
        is_ours_over = self._round >= self._races
        if room is not self._room:
            assert (
                is_ours_over or not self._points.total() or self._room.series.cup.round + 1 == self._races
            ), "a room went, and took a cup's points with it"
            self._adopt(room)
        elif room is None:
            return
        elif is_ours_over and (
            room.phase.name == "results" or (room.phase.name == "lobby" and room.series.cup is self._podium)
        ):
            self._podium = self._podium or room.series.cup
            assert room.series.cup == self._podium, "a finished cup changed"
        elif is_ours_over or (room.settings.races, room.settings.party) != (self._races, self._is_party):
            self._is_party = room.settings.party
            self._points, self._round, self._races, self._podium = Counter(), 0, room.settings.races, None
        if room:
            assert (room.series.cup.round, _points_in(room)) == (self._round, self._points), "points vanished"
            assert room.series.cup.is_under_way or not room.series.handicaps, "a handicap outlasted its cup"

    def restarted(self, room):
        if self._points.total() and self._round + 1 < self._races:
            assert room.series.cup.round >= self._round and _points_in(room) >= self._points, (
                "a restart lost points"
            )
            self._tally["cups_restored"] += 1
        self._adopt(room)

    def _adopt(self, room):
        self._room, self.drawings = room, set()
        self._podium = room.series.cup if room and room.series.cup.is_over else None
        self._is_party = bool(room and room.series.cup.party is not None)
        self._points = _points_in(room) if room else Counter()
        self._round, self._races = (room.series.cup.round, room.series.cup.races) if room else (0, 1)

    def _finished(self, racer, due_at, arrived_at, now):
        self._arrivals[racer] = now, now <= self._doubtful_until
        self._tally["finishes"] += 1
        if due_at - racer.stamp <= GRACE and (due_at == arrived_at or self.is_stall_provable):
            assert racer.finish == racer.stamp, "a finish that was sent in time counted late"
            self._tally["finishes_in_stalls"] += arrived_at - racer.stamp > GRACE
        elif now > self._doubtful_until and now - self._heard_at <= GRACE:
            assert racer.finish >= arrived_at - GRACE - 2 * TOGETHER, "holding steps back paid"
            self._tally["finishes_held_back"] += 1


def _points_in(room):
    return Counter({standing.seat: standing.points for standing in room.series.cup.standings})
