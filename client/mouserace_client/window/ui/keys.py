"""Keys by name, as buttons show them and as the settings store them."""

import sys
from collections.abc import Mapping

from pyglet.window import key

from mouserace.mazes.maze import Direction
from mouserace.problem import Problem, translatable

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

STEERING = (("up", "right", "down", "left"), ("second_up", "second_right", "second_down", "second_left"))
DEFAULTS = {
    **dict(zip(STEERING[0], ARROWS, strict=True)),
    **dict(zip(STEERING[1], "WDSA", strict=True)),
    "second_ready": "Q",
    "sniff": "H",
    "shortest": "T",
    "any_path": "K",
    "heat": "M",
    "pause": "P",
    "give_up": "G",
}
RESERVED = frozenset({"Enter", "Esc", "Tab", "F1", "F2", "F11", "C", "+", "-"})


def name_of(symbol: int | None) -> str:
    name = key.symbol_string(symbol or 0).removeprefix("NUM_").lstrip("_")
    return _NAMES.get(name, name.capitalize())


def chord_of(symbol: int, modifiers: int) -> str:
    """Ctrl stands for Cmd on macOS. With Alt it is how Windows reports AltGr, which types letters."""
    held = "Ctrl+" * (modifiers & (key.MOD_ACCEL | key.MOD_ALT) == key.MOD_ACCEL)
    return (
        held
        + "Shift+" * bool(modifiers & key.MOD_SHIFT and (held or name_of(symbol) == "Tab"))
        + name_of(symbol)
    )


def shown(chord: str) -> str:
    return _ARROWS.get(chord, chord.replace("Ctrl+", "Cmd+") if sys.platform == "darwin" else chord)


def rebound(chosen: Mapping[str, str], action: str, name: str) -> dict[str, str]:
    """The player's choices with one more. An action that had the key takes this one's old key."""
    if name in RESERVED:
        raise Problem(translatable("{key} has a job of its own. Choose another key."), key=name)
    keys = DEFAULTS | dict(chosen)
    keys = {other: keys[action] if held == name else held for other, held in keys.items()} | {action: name}
    return {other: held for other, held in keys.items() if held != DEFAULTS.get(other)}
