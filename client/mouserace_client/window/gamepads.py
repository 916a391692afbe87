"""pyglet's controller events, sent on as signals. No real gamepad has been tried."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import count
from typing import TYPE_CHECKING

import pyglet
from pyglet.math import Vec2

from mouserace.mazes.maze import Direction
from mouserace.problem import Problem, translatable
from mouserace_client.play.actions import Button, Signal
from mouserace_client.window.workarounds.unknown_pads import on_unknown_pad

if TYPE_CHECKING:
    from pyglet.input import Controller

PUSHED, LET_GO = 0.55, 0.35
"""How far a stick must go to steer, and come back to stop. The gap keeps it from flickering."""

_BUTTONS: dict[str, Button] = {"a": "confirm", "b": "back", "x": "sniff", "y": "sniff", "start": "menu"}
_UNKNOWN = translatable(
    "That gamepad is not one that the game knows. Try its Xbox (XInput) mode, or a phone."
)
_UNREADABLE = translatable("A gamepad could not be opened. Plug it in again.")


class Gamepads:
    """A pad is named by its model and the lowest free number, so one that comes back has the same name."""

    def __init__(self, send: Callable[[Signal], object], report: Callable[[Problem], object]) -> None:
        self._send = send
        self._report = report
        self._names: dict[Controller, str] = {}
        self._held: dict[tuple[str, str], set[Direction]] = {}
        """By pad, and by its stick or its cross."""

    def watch(self) -> None:
        on_unknown_pad(lambda: self._report(Problem(_UNKNOWN)))
        # A Linux with no input devices has no folder for them, and Wine's XInput lacks a function.
        with suppress(OSError, AttributeError):
            self._manager = pyglet.input.ControllerManager()
            self._manager.push_handlers(on_connect=self.connect, on_disconnect=self.disconnect)
            for controller in self._manager.get_controllers():
                self.connect(controller)

    def connect(self, controller: Controller) -> None:
        if controller in self._names:
            return
        try:
            controller.open()
        except pyglet.input.DeviceException, OSError:  # not ours to read, or gone again
            self._report(Problem(_UNREADABLE))
            return
        names = (f"pad {controller.guid} {number}" for number in count(1))
        name = self._names[controller] = next(name for name in names if name not in self._names.values())
        controller.push_handlers(
            on_button_press=partial(self._press, name),
            on_button_release=partial(self._release, name),
            on_dpad_motion=lambda _, vector: self._push(name, "cross", vector),
            on_stick_motion=lambda _, stick, vector: self._push(name, stick, vector),
        )

    def disconnect(self, controller: Controller) -> None:
        if name := self._names.pop(controller, None):
            controller.pop_handlers()
            for control in [control for pad, control in self._held if pad == name]:
                self._push(name, control, Vec2())

    def _press(self, name: str, controller: Controller, button: str) -> None:
        if button in _BUTTONS:
            self._send(Signal(name, _BUTTONS[button]))

    def _release(self, name: str, controller: Controller, button: str) -> None:
        if _BUTTONS.get(button) == "confirm":
            self._send(Signal(name, "release"))

    def _push(self, name: str, control: str, vector: Vec2) -> None:
        """A diagonal holds two directions, as two keys would, and so takes the next turn."""
        before = self._held.get((name, control), set())
        pushes = zip(Direction, (vector.y, vector.x, -vector.y, -vector.x), strict=True)
        held = {way for way, push in pushes if push >= (LET_GO if way in before else PUSHED)}
        self._held[name, control] = held
        for direction in sorted(before ^ held, key=held.__contains__):
            self._send(Signal(name, direction, direction in held))
