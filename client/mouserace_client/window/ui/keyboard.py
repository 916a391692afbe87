"""The keyboard as a source of players' actions, by the keys that they have chosen."""

from mouserace.mazes.maze import Direction
from mouserace_client.home.preferences import Preferences
from mouserace_client.play.actions import KEY_SETS, Signal
from mouserace_client.window.ui import keys
from mouserace_client.window.workarounds.layout import Layout

_BUTTONS = dict(zip(KEY_SETS, ("trick", "second_ready"), strict=True))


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

    def button_of(self, device: str | None) -> str | None:
        """The key with which a set's player joins, gets ready and uses a trick."""
        return self.key_for(_BUTTONS[device]) if device in _BUTTONS else None

    def signals_for(self, name: str) -> list[Signal]:
        bindings = self.keymap.bindings(self._preferences.values.keys)
        for device, directions in zip(KEY_SETS, keys.STEERING, strict=True):
            if bindings[_BUTTONS[device]] == name:
                return [Signal(device, "confirm")]
            for binding, direction in zip(directions, Direction, strict=True):
                if bindings[binding] == name:
                    return [Signal(device, direction)]
        return []
