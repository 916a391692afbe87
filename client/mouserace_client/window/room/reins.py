"""The keyboard steering the local players' mice."""

from typing import TYPE_CHECKING

from mouserace.mazes.maze import Direction
from mouserace_client.play.player import Player
from mouserace_client.play.server_clock import local_time
from mouserace_client.play.steering import Steering
from mouserace_client.window.ui.keys import STEERING

if TYPE_CHECKING:
    from mouserace_client.window.app import App
    from mouserace_client.window.room.session import Session


class Reins:
    """One for each race. A lone player has both sets of keys; two have a set each."""

    def __init__(self, app: "App", session: "Session") -> None:
        self._scene = session.scene
        players = [local.player for local in session.locals]
        self._steering = {
            player: Steering(session.state.settings.pace, aid=bool(player.mirror.me and player.mirror.me.aid))
            for player in players
        }
        self._keys = {
            app.key_for(action): (players[min(number, len(players) - 1)], direction)
            for number, actions in enumerate(STEERING)
            for action, direction in zip(actions, Direction, strict=True)
        }
        for name in app.held_keys:
            self.press(name)

    def drive(self, now: int) -> None:
        for player, steering in self._steering.items():
            for square in player.drive(steering, now):
                self._scene.step(player, square)

    def press(self, name: str) -> bool:
        if name not in self._keys:
            return False
        (player, direction), now = self._keys[name], local_time()
        self.drive(now)
        self._steering[player].press(direction, player.race_time(now), is_racing=_may_move(player, now))
        self.drive(now)
        return True

    def release(self, name: str) -> None:
        if name in self._keys:
            player, direction = self._keys[name]
            self.drive(local_time())
            self._steering[player].release(direction)


def _may_move(player: Player, now: int) -> bool:
    racer = player.mirror.racer
    return racer is not None and player.is_clock_running(now) and player.race_time(now) >= racer.wait
