import msgspec
from hypothesis import example, given
from hypothesis import strategies as st

from mouserace.rules.cup import Award, PlayedRound, cup_of
from mouserace.rules.racers import Entrant
from mouserace.rules.results import Result, Results


def results_of(*seats, teams=(), **feats):
    """The seats finish in this order. Each feat has a count for some seats."""
    rows = [
        Result(
            Entrant(seat, seat, f"Player {seat}", team=dict(teams).get(seat, 0)),
            *(place, "finished", place, 10, 0, False),
            feats={feat: counts[seat] for feat, counts in feats.items() if seat in counts},
        )
        for place, seat in enumerate(seats, start=1)
    ]
    return Results(10, rows, None)


def cup_after(*rounds, races=3):
    return cup_of(races, [PlayedRound(results, teams=2) for results in rounds])


def awards(cup):
    return {standing.seat: standing.award for standing in cup.standings}


def test_teams_are_scored_per_head_so_that_one_can_beat_three():
    results = results_of(2, 1, 3, 4, teams={1: 1, 2: 2, 3: 2, 4: 2})
    teams = cup_after(results, results).teams
    assert [(team.team, team.place, team.per_head) for team in teams] == [(1, 1, 6), (2, 2, 4.67)]


@given(st.lists(st.permutations(range(1, 7)), min_size=1, max_size=5))
@example([[1, 2, 4, 5, 6, 3], [4, 1, 5, 2, 3, 6], [4, 1, 5, 2, 6, 3], [4, 5, 1, 2, 3, 6]])
def test_teams_of_one_size_are_placed_exactly_as_their_players_points_add_up(orders):
    teams = {seat: 1 + (seat > 3) for seat in range(1, 7)}
    cup = cup_after(*(results_of(*order, teams=teams) for order in orders), races=5)
    points = {team: sum(cup.points_of(seat) for seat in teams if teams[seat] == team) for team in (1, 2)}
    assert {each.team: each.place for each in cup.teams} == {
        t: 1 + (points[t] < points[3 - t]) for t in (1, 2)
    }


def test_everybody_gets_an_award_but_only_when_the_cup_is_over():
    rounds = [results_of(1, 2, 3, 4, cheese={1: 7, 2: 3}, escapes={2: 2}), results_of(3, 1, 2, 4)]
    assert set(awards(cup_after(*rounds)).values()) == {None}
    assert awards(cup_after(*rounds, results_of(3, 1, 2, 4))) == {
        1: Award("cheese", 7, True),
        2: Award("escapes", 2, True),
        3: Award("comeback", 2, True),
        4: Award("steps", 30, False),
    }


@given(
    st.lists(st.integers(0, 3), min_size=4, max_size=4), st.lists(st.integers(0, 2), min_size=4, max_size=4)
)
@example([3, 3, 3, 3], [0, 0, 0, 0])
def test_an_award_is_true_of_its_winner(cheese, grain):
    feats = {"cheese": dict(enumerate(cheese, start=1)), "grain": dict(enumerate(grain, start=1))}
    cup = cup_after(results_of(1, 2, 3, 4, **feats), races=1)
    for standing in cup.standings:
        feat, count, is_best = msgspec.structs.astuple(standing.award)
        most_of_others = max(other.feats.get(feat, 0) for other in cup.standings if other is not standing)
        assert (count, is_best) == (standing.feats[feat], count > most_of_others)
