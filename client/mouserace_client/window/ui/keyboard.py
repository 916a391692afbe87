"""The keyboard as a source of players' actions, by the keys that they have chosen."""

from mouserace.mazes.maze import Direction
from mouserace_client.home.preferences import Preferences
from mouserace_client.play.actions import PlayerAction, Press, Steer
from mouserace_client.window.ui import keys
from mouserace_client.window.workarounds.layout import Layout


class Keyboard:
    """It has two sets of keys. A lone player has both, and two players have one each."""

    def __init__(self, preferences: Preferences, layout: Layout) -> None:
        self._preferences = preferences
        self.keymap = keys.Keymap(layout)

    def key_for(self, binding: str) -> str:
        return self.keymap.bindings(self._preferences.values.keys)[binding]

    def steering_keys(self, key_set: int) -> list[str]:
        """As shown. Up, left, down, right: the order in which people say WASD."""
        up, right, down, left = map(self.key_for, keys.STEERING[key_set])
        return [keys.shown(name) for name in (up, left, down, right)]

    def name_of(self, symbol: int) -> str:
        """A digit of the keypad goes by its arrow."""
        return self.keymap.keypad_arrow(symbol, self._preferences.values.keys) or self.keymap.name_of(symbol)

    def rebind(self, binding: str, name: str) -> None:
        """Raises a Problem if that key is reserved."""
        self._preferences.change(keys=self.keymap.rebound(self._preferences.values.keys, binding, name))

    def actions_for(self, name: str, players: int) -> list[PlayerAction]:
        bindings = self.keymap.bindings(self._preferences.values.keys)
        for key_set, directions in enumerate(keys.STEERING):
            for binding, direction in zip(directions, Direction, strict=True):
                if bindings[binding] == name:
                    return [Steer(min(key_set, players - 1), direction)]
        if name == bindings["sniff"]:
            return [Press(player, "use") for player in range(min(players, len(keys.STEERING)))]
        buttons = {"Enter": Press(0, "confirm"), "Esc": Press(0, "back")}
        if players > 1:
            buttons[bindings["second_ready"]] = Press(1, "confirm")
        return [buttons[name]] if name in buttons else []
