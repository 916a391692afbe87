"""Several races for points."""

from collections import Counter
from collections.abc import Container, Sequence
from fractions import Fraction

import msgspec
from msgspec.structs import replace

from mouserace.rules.placing import placed
from mouserace.rules.racers import Fur, Hat, Kind, Ordinal, Team
from mouserace.rules.results import Results, TeamResult, per_head, placed_teams
from mouserace.text import Name


class Award(msgspec.Struct, frozen=True):
    feat: Kind
    count: int
    is_best: bool
    """Everybody else did less of it. Otherwise it is what this player was best at."""


class Standing(msgspec.Struct, frozen=True, omit_defaults=True):
    seat: Ordinal
    number: Ordinal
    name: Name
    points: int
    place: Ordinal
    gained: int = 0
    """In the latest round."""
    team: Team = 0
    fur: Fur = 0
    hat: Hat = ""
    bot: bool = False
    feats: dict[str, int] = {}
    """`comeback` is how many places higher the player stands than at their lowest."""
    award: Award | None = None
    """Everybody has one once the cup is over."""


class Cup(msgspec.Struct, frozen=True):
    """The score so far, and how far the cup has got. A single race is no cup, and leaves it as it is."""

    races: int = 1
    round: int = 0
    """How many of them have been run."""
    standings: tuple[Standing, ...] = ()
    """Everyone who has raced in this cup, best first."""
    teams: tuple[TeamResult, ...] = ()
    """Points per head, added up over the rounds."""
    next_round: int = 1
    """The number of the round that is being played, or else of the one that a start would begin."""
    is_under_way: bool = False
    is_over: bool = False
    is_double: bool = False
    """That round is for double points."""

    @property
    def winners(self) -> list[Standing]:
        return [each for each in self.standings if self.is_over and each.place == 1 and each.points]

    def standing_of(self, seat: int) -> Standing | None:
        return next((standing for standing in self.standings if standing.seat == seat), None)

    def points_of(self, seat: int) -> int:
        return standing.points if (standing := self.standing_of(seat)) else 0


class PlayedRound(msgspec.Struct, frozen=True):
    results: Results
    teams: int = 0
    """How many the room had."""
    worth: int = 1


def cup_of(races: int, rounds: Sequence[PlayedRound], without: Container[int] = ()) -> Cup:
    """It follows from the results alone. `without` has the seats of players who were removed."""
    standings: list[Standing] = []
    team_points: dict[int, Fraction] = {}
    for played in rounds:
        standings = _standings_after(standings, played, without)
        rows = (row for row in played.results.rows if row.entrant.seat not in without)
        for team, mean in per_head(rows, played.results.points).items():
            team_points[team] = team_points.get(team, 0) + mean * played.worth
    has_kept_its_teams, is_over = len({played.teams for played in rounds}) == 1, len(rounds) >= races
    return Cup(
        races,
        len(rounds),
        tuple(_with_awards(standings) if is_over else standings),
        tuple(placed_teams(team_points)) if has_kept_its_teams else (),
        next_round=len(rounds) % races + 1,
        is_under_way=bool(rounds) and not is_over,
        is_over=is_over,
    )


def _standings_after(before: list[Standing], played: PlayedRound, without: Container[int]) -> list[Standing]:
    standings = {standing.seat: replace(standing, gained=0) for standing in before}
    for row in played.results.rows:
        who, gained = row.entrant, played.results.points(row) * played.worth
        if who.seat not in without:
            old = standings.get(who.seat) or Standing(who.seat, who.number, who.name, 0, 1)
            feats = Counter(old.feats) + Counter(row.feats | {"steps": row.steps})
            now = replace(old, name=who.name, team=who.team, fur=who.fur, hat=who.hat, bot=who.bot)
            standings[who.seat] = replace(now, points=old.points + gained, gained=gained, feats=dict(feats))
    return [_moved(each, place) for place, each in placed(standings.values(), lambda s: (-s.points,))]


def _moved(standing: Standing, place: int) -> Standing:
    comeback = max(0, standing.feats.get("comeback", 0) + standing.place - place)
    return replace(standing, place=place, feats=standing.feats | {"comeback": comeback})


def _with_awards(standings: list[Standing]) -> list[Standing]:
    """Each player's best feat against the others, from last place up, preferring feats not yet given."""
    given, awards = Counter[str](), {}
    for standing in reversed(standings):
        counts = {feat: count for feat, count in standing.feats.items() if count} or {"steps": 0}
        rivals = [other.feats for other in standings if other is not standing]
        shares = {
            feat: count / max([0.5, *(feats.get(feat, 0) for feats in rivals)])
            for feat, count in counts.items()
        }
        feat = max(shares, key=lambda feat: (shares[feat] > 1, -given[feat], shares[feat]))
        given[feat] += 1
        awards[standing.seat] = Award(feat, counts[feat], is_best=shares[feat] > 1)
    return [replace(standing, award=awards[standing.seat]) for standing in standings]
