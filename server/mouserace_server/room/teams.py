"""Putting players in teams."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from mouserace.rules.cup import Cup
from mouserace_server.room.seats import Seat

_STRENGTHS = {"easy": 0, "normal": 1, None: 2, "hard": 3, "expert": 4}


def fill_teams(seats: Sequence[Seat], teams: int) -> None:
    """Whoever has none of the room's teams joins the smallest. A watcher keeps theirs, but is given none."""
    sizes = Counter(seat.team for seat in seats if seat.is_expected)
    for seat in seats:
        if seat.team > teams:
            seat.team = 0
        if teams and not (seat.team or seat.watching):
            seat.team = min(range(1, teams + 1), key=sizes.__getitem__)
            sizes[seat.team] += 1


def balance_teams(players: Sequence[Seat], teams: int, cup: Cup, random: Random) -> None:
    """Dealt out strongest first, there and back again, as captains would pick. Equals come by chance."""
    ranked = sorted(
        random.sample(players, len(players)),
        key=lambda seat: (-cup.points_of(seat.id), seat.handicap, -_STRENGTHS[seat.level]),
    )
    turns = [*range(1, teams + 1), *range(teams, 0, -1)]
    for number, seat in enumerate(ranked):
        seat.team = turns[number % len(turns)]
