"""Steering actions driving the local players' mice."""

from collections.abc import Callable, Iterable, Sequence

from mouserace.mazes.maze import Direction
from mouserace_client.play.actions import Steer
from mouserace_client.play.player import Player
from mouserace_client.play.steering import Steering


class RaceInput:
    """One for each race. `on_step` is told of every pose that a mouse moves to."""

    def __init__(
        self,
        players: Sequence[Player],
        held: Iterable[Steer],
        on_step: Callable[[Player, int], object],
        now: int,
    ) -> None:
        self._players = players
        self._on_step = on_step
        self._steering: dict[Player, Steering] = {}
        for action in held:
            self.steer(action, now)

    def drive(self, now: int) -> None:
        """Take every step that is due."""
        for player, steering in self._steering.items():
            for pose in player.drive(steering, now):
                self._on_step(player, pose)
        for player in self._players:
            player.stand(now)

    def facing(self, player: Player) -> Direction | None:
        """None until the player has steered."""
        return self._steering[player].facing if player in self._steering else None

    def use_trick(self, player: Player, now: int) -> None:
        self.drive(now)
        steering = self._steering.get(player)
        player.use_trick(steering.facing if steering else Direction.DOWN)

    def steer(self, action: Steer, now: int) -> None:
        if action.player >= len(self._players):
            return
        player = self._players[action.player]
        # A second player's link may not have told of the race yet, but the first's has.
        racer = self._players[0].mirror.racers.get(player.mirror.seat)
        if racer is None:
            return
        steering = self._steering.setdefault(player, Steering(racer.gait.pace, aid=racer.entrant.aid))
        self.drive(now)  # up to this moment, as things stood before
        if action.is_held:
            steering.press(action.direction, player.race_time(now), is_racing=player.may_move(now))
            self.drive(now)
        else:
            steering.release(action.direction)
