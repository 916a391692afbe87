"""The games that a room can play, by name.

A replay holds only what the players did, and runs its game again. So any change to how a game goes, or to
one of its numbers, needs a new replay format.
"""

from mouserace.rules.games.cat_and_mice import CatAndMice
from mouserace.rules.games.cheese_hunt import CheeseHunt
from mouserace.rules.games.game import Game
from mouserace.rules.games.harvest import Harvest
from mouserace.rules.games.patchwork import Patchwork
from mouserace.rules.games.plain_race import PlainRace

GAMES: dict[str, type[Game]] = {
    "race": PlainRace,
    "cheese": CheeseHunt,
    "harvest": Harvest,
    "cat": CatAndMice,
    "patchwork": Patchwork,
}
