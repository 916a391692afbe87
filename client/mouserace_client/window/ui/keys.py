"""Keys by name, as buttons show them and as the settings store them."""

import sys
from collections.abc import Mapping

from pyglet.window import key

from mouserace.mazes.maze import Direction
from mouserace.problem import Problem, translatable
from mouserace_client.window.workarounds.layout import Layout

_NAMES = {
    "RETURN": "Enter",
    "ENTER": "Enter",
    "ESCAPE": "Esc",
    "EQUAL": "+",
    "PLUS": "+",
    "ADD": "+",
    "MINUS": "-",
    "SUBTRACT": "-",
    "PAGEUP": "PgUp",
    "PAGEDOWN": "PgDn",
}
_ARROWS = {"Up": "↑", "Right": "→", "Down": "↓", "Left": "←"}
ARROWS = dict(zip(_ARROWS, Direction, strict=True))
_KEYPAD_ARROWS = dict(zip((key.NUM_8, key.NUM_6, key.NUM_2, key.NUM_4), _ARROWS, strict=True))
_LABELS = _ARROWS | {"Comma": ",", "Period": ".", "Apostrophe": "'", "Semicolon": ";", "Slash": "/"}

STEERING = (("up", "right", "down", "left"), ("second_up", "second_right", "second_down", "second_left"))
DEFAULTS = {
    **dict(zip(STEERING[0], ARROWS, strict=True)),
    **dict(zip(STEERING[1], "WDSA", strict=True)),
    "trick": "Space",
    "second_ready": "Q",
    "sniff": "H",
    "shortest": "T",
    "any_path": "K",
    "heat": "M",
    "pause": "P",
    "give_up": "G",
}
_BY_POSITION = (*STEERING[1], "second_ready")
"""These take the keys that are where a US keyboard has their defaults: ZQSD on a French one."""
RESERVED = frozenset({"Enter", "Esc", "Tab", "F1", "F2", "F11", "C", "+", "-"})


def shown(chord: str) -> str:
    return _LABELS.get(chord, chord.replace("Ctrl+", "Cmd+") if sys.platform == "darwin" else chord)


class Keymap:
    """The names of keys, and the key for each action, under one keyboard layout.

    A key is named for what is printed on it. `chosen` is always the player's own choices, as stored.
    """

    def __init__(self, layout: Layout) -> None:
        self.layout = layout
        # Settings from earlier versions hold the names of the symbols that have substitutes.
        self._renamed = {_name(symbol): _name(other) for symbol, other in layout.substitutes.items()}
        self._defaults = dict(DEFAULTS)
        for action in _BY_POSITION:
            if symbol := layout.positions.get(DEFAULTS[action].lower()):
                _bind(self._defaults, action, self.name_of(symbol))

    def name_of(self, symbol: int) -> str:
        return _name(self.layout.substitutes.get(symbol, symbol))

    def chord_of(self, symbol: int, modifiers: int) -> str:
        """Ctrl stands for Cmd on macOS. With Alt it is how Windows reports AltGr, which types letters."""
        name = self.name_of(symbol)
        held = "Ctrl+" * (modifiers & (key.MOD_ACCEL | key.MOD_ALT) == key.MOD_ACCEL)
        return held + "Shift+" * bool(modifiers & key.MOD_SHIFT and (held or name == "Tab")) + name

    def keypad_arrow(self, symbol: int, chosen: Mapping[str, str]) -> str | None:
        """The arrow on a digit of the keypad, unless the player has given that digit a job."""
        return None if self.name_of(symbol) in chosen.values() else _KEYPAD_ARROWS.get(symbol)

    def bindings(self, chosen: Mapping[str, str]) -> dict[str, str]:
        """The name of the key for every action."""
        bindings = dict(self._defaults)
        for action, name in chosen.items():
            if action in bindings:
                _bind(bindings, action, self._renamed.get(name, name))
        return bindings

    def rebound(self, chosen: Mapping[str, str], action: str, name: str) -> dict[str, str]:
        """What to store once `action` has the key `name`."""
        if name in RESERVED:
            raise Problem(translatable("{key} has a job of its own. Choose another key."), key=name)
        bindings = self.bindings(chosen)
        _bind(bindings, action, name)
        return {other: held for other, held in bindings.items() if held != self._defaults[other]}


def _name(symbol: int | None) -> str:
    if symbol and 0xA0 < symbol <= 0xFF:  # a letter of Latin-1, for which pyglet has no name
        return chr(symbol).upper()
    name = key.symbol_string(symbol or 0).removeprefix("NUM_").lstrip("_")
    return _NAMES.get(name, name.capitalize())


def _bind(bindings: dict[str, str], action: str, name: str) -> None:
    """An action that had the key takes this one's old key."""
    bindings.update({other: bindings[action] for other, held in bindings.items() if held == name})
    bindings[action] = name
