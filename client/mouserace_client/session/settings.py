"""The room's settings as its owner changes them."""

import secrets
from functools import partial

from msgspec.structs import replace

from mouserace.mazes.recipe import SEEDS, Recipe
from mouserace.protocol import commands
from mouserace.rules.settings import Settings
from mouserace_client.play.player import Player
from mouserace_client.session.ports import CallLater

ECHO_WAIT_S = 5
PRESET_SIDES = (18, 25, 40)


class RoomSettings:
    """Shows our own changes until the server echoes them, so that two quick changes both count."""

    def __init__(self, player: Player, call_later: CallLater) -> None:
        self._player = player
        self._call_later = call_later
        self._wanted: Settings | None = None

    @property
    def current(self) -> Settings:
        state = self._player.mirror.state
        assert state
        return self._wanted or state.settings

    @property
    def size(self) -> tuple[int, int]:
        """The rows and columns of the next race: the kept maze's, unless a new one is being made."""
        mirror, sized = self._player.mirror, self.current.recipe
        assert mirror.state
        is_replaced = mirror.state.making_maze or sized != mirror.state.settings.recipe
        if self.current.keep_maze and mirror.maze and not is_replaced:
            return mirror.maze.rows, mirror.maze.cols
        return sized.rows, sized.cols

    def change(self, **changes: object) -> None:
        self._wanted = self.current.changed(**changes)
        self._player.send(commands.Configure(self._wanted, only=list(changes)))
        self._call_later(ECHO_WAIT_S, partial(self._stop_waiting_for, self._wanted))

    def pick(self, game: str | None) -> None:
        """None is a party cup."""
        self.change(party=game is None, game=game or "race")

    def change_recipe(self, **changes: object) -> None:
        recipe = replace(self.current.recipe, **changes)
        is_another_size = self.size != (recipe.rows, recipe.cols)
        if self.current.keep_maze and recipe == self.current.recipe and is_another_size:
            # The maze on show was opened or drawn, so the settings alone would not replace it.
            self._player.send(self.fresh_maze(recipe))
        else:
            self.change(recipe=recipe)

    def fresh_maze(self, recipe: Recipe) -> commands.MakeMaze:
        """With the room's game and pieces."""
        return commands.MakeMaze(replace(self.current, recipe=recipe).fresh_recipe(secrets.randbelow(SEEDS)))

    def follow_state(self) -> None:
        state = self._player.mirror.state
        if state and state.settings == self._wanted:
            self._wanted = None

    def forget_changes(self) -> None:
        self._wanted = None

    def _stop_waiting_for(self, settings: Settings) -> None:
        if self._wanted is settings:
            self._wanted = None
