"""What the owner of a room chooses, and the phases that a room goes through."""

from typing import Annotated, Literal, Self

import msgspec
from msgspec.structs import replace

from mouserace.mazes.pieces import Family, some_pieces
from mouserace.mazes.recipe import Recipe
from mouserace.rules.clock import SECOND
from mouserace.rules.games import GAMES
from mouserace.rules.games.game import Game

MIN_SPEED, MAX_SPEED = 2, 30
MIN_LIMIT_S, MAX_LIMIT_S = 5, 7200
PARTY_ROUNDS: Literal[5] = 5
PARTY_LIMIT_S = 45
"""For a scored game in a party cup."""

GameName = Annotated[str, msgspec.Meta(pattern=rf"^({'|'.join(GAMES)})\Z")]
Races = Literal[1, 3, 5, 10]
Teams = Literal[0, 2, 3, 4]
Scenery = Literal["hedge", "cornfield", "snow", "cellar"]

Phase = Literal["lobby", "building", "preparing", "countdown", "race", "results"]
BETWEEN_RACES: tuple[Phase, ...] = ("lobby", "results")
DRAWING: tuple[Phase, ...] = (*BETWEEN_RACES, "building")
RACING: tuple[Phase, ...] = ("countdown", "race")


class Settings(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    recipe: Recipe = Recipe()
    """For fresh mazes. The room picks the seed."""
    speed: Annotated[int, msgspec.Meta(ge=MIN_SPEED, le=MAX_SPEED)] = 8
    """Squares a second."""
    time_limit: Annotated[int, msgspec.Meta(ge=MIN_LIMIT_S, le=MAX_LIMIT_S)] | None = None
    """Seconds."""
    keep_maze: bool = False
    guests_edit: bool = True
    hints: bool = True
    fog: bool = False
    hide_rivals: bool = False
    races: Races = 1
    grow: bool = False
    auto_handicap: bool = False
    game: GameName = "race"
    tricks: bool = False
    teams: Teams = 0
    scenery: Scenery = "hedge"
    party: bool = False
    """The room chooses the game, fog, tricks, scenery and pieces of each round."""
    pieces: Annotated[tuple[Family, ...], msgspec.Meta(max_length=4)] | Literal["some"] = ()
    """For fresh mazes that have room for them. With "some", the room picks two kinds each time."""

    def normalised(self) -> Self:
        """As a room takes them: it picks seeds itself."""
        if self.party:
            self = replace(
                self, races=PARTY_ROUNDS, game="race", fog=False, tricks=False, scenery="hedge", pieces=()
            )
        return replace(
            self,
            recipe=replace(self.recipe, seed=0, shape="plain", pieces=()),
        )

    def changed(self, **changes: object) -> Self:
        """Going into or out of a party cup also resets what was chosen for the other way of playing."""
        if changes.get("party", self.party) != self.party:
            self = replace(self, races=1, time_limit=None, auto_handicap=not self.party, keep_maze=False)
        return replace(self, **changes).normalised()

    def fresh_recipe(self, seed: int) -> Recipe:
        """For a maze that suits the game."""
        recipe = replace(self.rules.suited(self.recipe), seed=seed, shape=self.rules.shape)
        pieces = some_pieces(seed) if self.pieces == "some" else self.pieces
        return replace(recipe, pieces=pieces) if recipe.has_room_for_pieces else recipe

    @property
    def pace(self) -> int:
        """The least time between two steps."""
        return SECOND // self.speed

    @property
    def rules(self) -> type[Game]:
        return GAMES[self.game]

    @property
    def limit_s(self) -> int | None:
        """A scored game has a time limit even if none is set."""
        usual = self.rules.usual_limit_s
        return self.time_limit or (usual and (PARTY_LIMIT_S if self.party else usual))

    @property
    def is_live(self) -> bool:
        """Whether things happen by themselves, and what one mouse does can affect another."""
        return self.tricks or self.rules.is_scored
