"""Keeps its own account of finishes, points and drawings, and holds the room to it."""

from collections import Counter
from contextlib import contextmanager
from itertools import permutations

from mouserace.mazes.depths import DepthMap
from mouserace.protocol import commands as say
from mouserace.rules.clock import SECOND
from mouserace.rules.cup import cup_of
from mouserace.storage.replay import unpack_replay
from mouserace.storage.rerun import rerun
from mouserace_server.room.series import PartySeries

MAX_DELAY = 5 * SECOND


class Auditor:
    def __init__(self, tally):
        self.drawings = set()
        """Every maze that a new stroke or another maze has changed, since the room was made."""
        self._tally = tally
        self._room = None
        self._strokes = {}
        self._points, self._round, self._races, self._podium = Counter(), 0, 1, None
        self._is_party = False
        self._doubtful_until = {}
        """For each race that has been stalled, the race time up to which late steps are forgiven."""

    def stalled(self, until):
        if race := self._room and self._room.race:
            self._doubtful_until[race] = race.clock.read(until) + MAX_DELAY + SECOND

    @contextmanager
    def watching(self, room, seat, command, now):
        """Around the handling of one command."""
        maze = None if room.drawing.is_blank else room.drawing.maze
        racer = room.race and room.race.rules.racers.get(seat.id)
        was_racing = racer and racer.outcome == "racing"
        clock = room.race and room.race.clock
        yield
        if was_racing and racer.finish is not None:
            self._finished(racer, clock.read(now))
        if maze and room.drawing.maze != maze:
            stroke = command.stroke if isinstance(command, say.Paint) else object()
            if self._strokes.get(seat) != stroke:
                self.drawings.add(maze)
            self._strokes[seat] = stroke

    def raced(self, room):
        replay = unpack_replay(room.phase.recording)
        assert rerun(replay, DepthMap(replay.maze)) == room.phase.results
        rows = room.phase.results.rows
        for row, other in permutations(
            (row for row in rows if row.time is not None and row.score is None), 2
        ):
            assert (row.time < other.time) <= (row.place < other.place), "places that do not follow times"
        if replay.settings.races > 1:
            self._round += 1
            worth = 2 if replay.settings.party and self._round == replay.settings.races else 1
            self._points.update({row.entrant.seat: worth * room.phase.results.points(row) for row in rows})
        for row in rows:
            self._tally.update(row.feats)
        self._tally[f"game_{room.phase.results.game}"] += 1
        self._tally.update(
            races=1,
            with_pieces=int(bool(replay.maze.pieces)),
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
                is_ours_over or not self._points_at_stake() or self._room.series.cup.round + 1 == self._races
            ), "a room went, and took a cup's points with it"
            self._adopt(room)
        elif room is None:
            return
        elif is_ours_over and (
            room.phase.name == "results"
            or (room.phase.name == "lobby" and room.series.cup.is_over and self._podium)
        ):
            self._podium = room.series.cup
        elif is_ours_over or (room.settings.races, room.settings.party) != (self._races, self._is_party):
            self._is_party = room.settings.party
            self._points, self._round, self._races, self._podium = Counter(), 0, room.settings.races, None
        if room:
            assert (room.series.cup.round, _points_in(room)) == (self._round, self._points), "points vanished"
            assert room.series.cup.is_under_way or not room.series.handicaps, "a handicap outlasted its cup"

    def restarted(self, room):
        if self._points_at_stake() and self._round + 1 < self._races:
            assert room.series.cup.round >= self._round and _points_in(room) >= self._points, (
                "a restart lost points"
            )
            self._tally["cups_restored"] += 1
        self._adopt(room)

    def _points_at_stake(self):
        """No room is kept for the sake of players who were kicked from it."""
        return sum(points for seat, points in self._points.items() if seat not in self._room.series.removed)

    def _adopt(self, room):
        self._room, self.drawings = room, set()
        self._podium = room.series.cup if room and room.series.cup.is_over else None
        self._is_party = bool(room and isinstance(room.series, PartySeries))
        self._points = _points_in(room) if room else Counter()
        self._round, self._races = (room.series.cup.round, room.series.cup.races) if room else (0, 1)

    def _finished(self, racer, arrived_at):
        self._tally["finishes"] += 1
        if arrived_at - racer.stamp <= MAX_DELAY:
            assert racer.finish == racer.stamp, "a finish that came in time counted late"
            self._tally["finishes_held_up"] += arrived_at - racer.stamp > SECOND
        elif arrived_at > self._doubtful_until.get(self._room.race, 0):
            assert racer.finish >= min(arrived_at, self._room.race.rules.limit or arrived_at) - MAX_DELAY


def _points_in(room):
    """Also of those who were kicked, who get theirs again if they are let back."""
    series = room.series
    shown = {standing.seat: standing.points for standing in series.cup.standings}
    points = (
        {standing.seat: standing.points for standing in cup_of(series.races, series.rounds).standings}
        if series.removed
        else shown
    )
    assert shown == {seat: each for seat, each in points.items() if seat not in series.removed}
    return Counter(points)
