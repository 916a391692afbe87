"""Which full hint the players at this machine want, and what it should be worked out from."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain
from typing import Literal, NamedTuple

from mouserace.mazes.maze import Maze
from mouserace.mazes.pieces import keys_of
from mouserace.protocol import commands
from mouserace.rules.racers import GRANARY
from mouserace_client.play.mirror import Mirror
from mouserace_client.play.player import Player

Hint = Literal["shortest", "any_path", "heat"]


class ShownHint(NamedTuple):
    hint: Hint
    maze: Maze
    """The maze with its holes. Its granary is moved to the next goal that the server chose."""
    pose: int


class Hints:
    """Wanting a hint is a vote for it, and wanting none takes the vote back."""

    def __init__(self, players: Sequence[Player]) -> None:
        self._players = players
        self._chosen: Hint = "shortest"
        self.shows_the_way = False
        """The player gave up, so the route shows from where the mouse stopped, even with hints shut."""
        self._race = ""

    @property
    def wanted(self) -> Hint | None:
        """The chosen hint while the server has our vote, so a lit button can always withdraw it."""
        me = self._players[0].mirror.me
        return self._chosen if me and me.asked else None

    @property
    def hinted_player(self) -> Player | None:
        """The player whose mouse a hint starts from."""
        return next((player for player in self._players if player.mirror.is_racing), None)

    def toggle(self, hint: Hint) -> None:
        is_on, self._chosen = self.wanted != hint, hint
        for player in self._players:
            player.send(commands.AskHint(on=is_on))

    def show_the_way(self, maze: Maze) -> None:
        self.shows_the_way = True
        self.note_route_seen(maze)

    def note_route_seen(self, maze: Maze) -> bool:
        """Returns whether that counts as a hint, which it does for the room's own maze."""
        mirror = self._players[0].mirror
        for player in self._players if maze == mirror.maze else ():
            player.send(commands.SawRoute(mirror.edition))
        return maze == mirror.maze

    def follow(self, race_key: str) -> None:
        """Call this after each message."""
        if race_key != self._race:
            self._race, self.shows_the_way = race_key, False

    def shown(self) -> ShownHint | None:
        mirror, player, hint = self._players[0].mirror, self.hinted_player, self.wanted
        assert mirror.state
        if self.shows_the_way and mirror.state.results:
            hint, player = "shortest", self._players[0]
        elif not mirror.state.hints_open:
            return None
        maze = _toward_next_goal(player or self._players[0])
        if not (hint and maze):
            return None
        return ShownHint(hint, maze, maze.start if player is None or player.pose is None else player.pose)


def heads_for_granary(mirror: Mirror) -> bool:
    """Whether the route to the granary is right for our mouse, or for every mouse if we have none."""
    racers = [mirror.racer] if mirror.racer else mirror.racers.values()
    return all(racer.seeks == GRANARY for racer in racers)


def _toward_next_goal(player: Player) -> Maze | None:
    """None if the goal is not the granary and the server has not told us the way, as when we are out."""
    maze, way = player.mirror.ground, player.mirror.way
    if maze is None or heads_for_granary(player.mirror):
        return maze
    if not way:
        return None
    # The way may turn aside for a key that only a later goal needs, so a key comes first.
    held = keys_of(player.pose or 0)
    keys = (square for square in way if maze.piece_at(square).gives & ~held)
    plain = (square for square in reversed(way) if not maze.piece_at(square).is_one_way)
    return _with_granary_on(maze, next(chain(keys if maze.pieces else (), plain), way[-1]))


@lru_cache(maxsize=1)
def _with_granary_on(maze: Maze, goal: int) -> Maze:
    start = next(square for square in (maze.start, *maze.granaries) if square != goal)
    return maze.edited((), (), start, (goal,))
