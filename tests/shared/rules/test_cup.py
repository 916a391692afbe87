from mouserace.rules.cup import Award, Cup
from mouserace.rules.racers import Entrant
from mouserace.rules.results import Result, Results, per_head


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


def after(cup, *rounds):
    for results in rounds:
        cup = cup.after(results)
    return cup


def test_only_a_party_cups_last_round_is_for_double_points():
    rounds = [results_of(1, 2)] * 5
    assert [after(Cup(5, party=party), *rounds).points_of(1) for party in (None, 0)] == [10, 12]


def test_teams_are_scored_per_head_so_that_one_can_beat_three():
    results = results_of(2, 1, 3, 4, teams={1: 1, 2: 2, 3: 2, 4: 2})
    assert per_head(results.rows, [6, 3, 0, 0]) == {1: 3, 2: 2}
    teams = after(Cup(3), results, results).teams
    assert [(team.team, team.place, team.per_head) for team in teams] == [(1, 1, 6), (2, 2, 4.6)]


def test_everybody_gets_an_award_but_only_when_the_cup_is_over():
    first = results_of(1, 2, 3, 4, cheese={1: 7, 2: 3}, escapes={2: 2})
    cup = after(Cup(3), first, results_of(3, 1, 2, 4))
    assert {standing.award for standing in cup.standings} == {None}
    cup = cup.after(results_of(3, 1, 2, 4))
    assert {standing.seat: standing.award for standing in cup.standings} == {
        1: Award("cheese", 7, True),
        2: Award("escapes", 2, True),
        3: Award("comeback", 2, True),
        4: Award("steps", 30, True),
    }
