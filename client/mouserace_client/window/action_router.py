"""Passes each signal from keys or a gamepad to the view on top, or else to its controls."""

from typing import Protocol

from mouserace_client.clock import local_time
from mouserace_client.language import _
from mouserace_client.play.actions import KEY_SETS, PlayerAction, Press, Signal, Steer
from mouserace_client.session.seating import Seating
from mouserace_client.session.session import Session
from mouserace_client.window.services import Services
from mouserace_client.window.ui.controls import Controls
from mouserace_client.window.ui.overlays import Overlays
from mouserace_client.window.ui.view import View


class Views(Protocol):
    screen: View
    overlays: Overlays

    @property
    def top(self) -> View: ...
    @property
    def session(self) -> Session | None: ...


class ActionRouter:
    def __init__(self, controls: Controls, services: Services, views: Views) -> None:
        self._controls = controls
        self._keyboard = services.keyboard
        self.seating = Seating(services.preferences.other_names, self._announce_player)
        self._views = views
        self.held: list[Steer] = []
        self._focus_mover: str | None = None
        """The gamepad whose A presses what has the focus. Everyone else's is their own player's."""

    def take(self, signal: Signal, now: int) -> bool:
        """Returns whether it was used."""
        return self._act(self._action_for(signal), now)

    def take_from_gamepad(self, signal: Signal, now: int) -> None:
        """A gamepad has no pointer and no shortcuts, so it also moves the focus and presses what has it."""
        controls, views = self._controls, self._views
        self.seating.note_use(signal.device)
        works_the_controls = views.top is not views.screen or (
            controls.focus and signal.device == self._focus_mover
        )
        if signal.input == "confirm" and works_the_controls:
            controls.key("Enter")
            return
        action = self._action_for(signal)
        if self._act(action, now):
            return
        if not isinstance(signal.input, str):
            if signal.is_held:
                self._focus_mover = signal.device
                controls.move_toward(signal.input)
        elif signal.input == "back" and controls.focus and views.top is views.screen:
            controls.focus_on(None)
        elif signal.input == "back" and (works_the_controls or (action and action.player == 0)):
            controls.focus_on(None)
            controls.key("Esc")
        elif signal.input == "confirm" and action and action.player == 0:
            controls.focus_on(None)
            controls.key("Enter")

    def release_all(self) -> None:
        """Lets go of every held key. We may never see the real release behind a dialog, or without focus."""
        for held in self.held:
            self._act(held._replace(is_held=False), local_time())
        for player in range(len(self._views.session.locals) if self._views.session else 0):
            self._views.screen.act(Press(player, "release"), local_time())

    def _announce_player(self, name: str, device: str) -> None:
        if device in KEY_SETS:
            keys = " ".join(self._keyboard.steering_keys(KEY_SETS.index(device)))
            self._views.overlays.tell(_("{name} steers with {keys}.").format(name=name, keys=keys))
        else:
            self._views.overlays.tell(_("{name} steers with this gamepad.").format(name=name))

    def _action_for(self, signal: Signal) -> PlayerAction | None:
        views = self._views
        return self.seating.action_for(signal, views.session, may_join=views.top is views.screen)

    def _act(self, action: PlayerAction | None, now: int) -> bool:
        views = self._views
        if isinstance(action, Steer):
            self.held = [held for held in self.held if held != action._replace(is_held=True)]
            self.held += [action] * action.is_held
        if action is None or action.player >= (len(views.session.locals) if views.session else 1):
            return False
        is_release = isinstance(action, Steer) and not action.is_held
        return (views.screen if is_release else views.top).act(action, now)
