"""Several races for points."""

from collections import Counter
from typing import Literal, get_args

import msgspec
from msgspec.structs import replace

from mouserace.rules.places import placed
from mouserace.rules.racers import Fur, Hat, Ordinal, Team
from mouserace.rules.results import Results, TeamResult, per_head, placed_teams
from mouserace.text import Name

Feat = Literal["comeback", "escapes", "cheese", "grain", "catches", "tricks", "steps"]
AWARDED: tuple[Feat, ...] = get_args(Feat)


class Award(msgspec.Struct, frozen=True):
    feat: Feat
    count: int
    is_best: bool
    """Nobody did more of it. Otherwise it is what this player was best at."""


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
    """The score so far. It follows from the results alone, so nobody's coming or going changes it."""

    races: int = 1
    round: int = 0
    """How many of them have been run."""
    standings: tuple[Standing, ...] = ()
    """Everyone who has raced in this cup, best first."""
    teams: tuple[TeamResult, ...] = ()
    """Points per head, added up over the rounds."""
    party: int | None = None
    """For a party cup, the number that decides its rounds."""

    @property
    def is_under_way(self) -> bool:
        return 0 < self.round < self.races

    @property
    def is_over(self) -> bool:
        return self.round >= self.races

    @property
    def is_double(self) -> bool:
        """Whether the next round is for double points."""
        return self.party is not None and self.round == self.races - 1

    @property
    def winners(self) -> list[Standing]:
        return [each for each in self.standings if self.is_over and each.place == 1 and each.points]

    def standing_of(self, seat: int) -> Standing | None:
        return next((standing for standing in self.standings if standing.seat == seat), None)

    def points_of(self, seat: int) -> int:
        return standing.points if (standing := self.standing_of(seat)) else 0

    def after(self, results: Results) -> "Cup":
        """With one more race scored. A single race is no cup, and scores nothing."""
        if self.races == 1:
            return self
        gains = [results.points(row) * (1 + self.is_double) for row in results.rows]
        standings = {standing.seat: replace(standing, gained=0) for standing in self.standings}
        for row, gained in zip(results.rows, gains, strict=True):
            who, old = row.entrant, standings.get(row.entrant.seat)
            feats = Counter(old.feats if old else {}) + Counter(row.feats | {"steps": row.steps})
            points, place = gained + (old.points if old else 0), old.place if old else 1
            standings[who.seat] = Standing(
                who.seat,
                who.number,
                who.name,
                points,
                place,
                gained,
                who.team,
                who.fur,
                who.hat,
                who.bot,
                dict(feats),
            )
        ranked = [_moved(each, place) for place, each in placed(standings.values(), lambda s: (-s.points,))]
        teams = Counter({team.team: team.per_head for team in self.teams})
        teams.update(per_head(results.rows, gains))
        cup = replace(self, round=self.round + 1, standings=tuple(ranked), teams=tuple(placed_teams(teams)))
        return replace(cup, standings=_with_awards(ranked)) if cup.is_over else cup


def _moved(standing: Standing, place: int) -> Standing:
    comeback = max(0, standing.feats.get("comeback", 0) + standing.place - place)
    return replace(standing, place=place, feats=standing.feats | {"comeback": comeback})


def _with_awards(standings: list[Standing]) -> tuple[Standing, ...]:
    """Each player's best feat against the others, from last place up, preferring feats not yet given."""
    most = {feat: max(standing.feats.get(feat, 0) for standing in standings) for feat in AWARDED}
    given, awards = Counter[Feat](), {}
    for standing in reversed(standings):
        counts = {feat: standing.feats[feat] for feat in AWARDED if standing.feats.get(feat)} or {"steps": 0}
        shares = {feat: count / max(1, most[feat]) for feat, count in counts.items()}
        feat = max(shares, key=lambda feat: (shares[feat] == 1, -given[feat], shares[feat]))
        given[feat] += 1
        awards[standing.seat] = Award(feat, counts[feat], shares[feat] == 1)
    return tuple(replace(standing, award=awards[standing.seat]) for standing in standings)
