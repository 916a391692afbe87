"""Moves the mice of the players at this machine, whichever screen is up and whether or not it is drawn."""

from collections.abc import Callable

from mouserace.rules.clock import SECOND, RaceClock
from mouserace.rules.movement import STAND_EVERY
from mouserace_client.clock import local_time
from mouserace_client.play.actions import Steer
from mouserace_client.play.race_input import RaceInput
from mouserace_client.session.ports import CallLater
from mouserace_client.session.session import Session
from mouserace_client.window.parts.scene import Scene


class Driving:
    """The race screen drives in every frame. A timer does too, as the server waits for a silent racer."""

    def __init__(
        self, session: Session, scene: Scene, held: Callable[[], list[Steer]], call_later: CallLater
    ) -> None:
        """`held` gives the directions that are down, which count from the moment that a race begins."""
        self._session = session
        self._scene = scene
        self._held = held
        self._call_later = call_later
        self.input: RaceInput | None = None
        self._made_for: tuple[str, RaceClock] | None = None
        self._is_timer_set = False
        session.observers.append(lambda local, message: self._set_timer())

    def drive(self, now: int) -> None:
        session, race = self._session, self._session.state.race
        if race is None or session.state.phase == "preparing":
            self.input = self._made_for = None
            return
        if not self.input or self._made_for != (session.race_key, race.clock):  # a pause sets a clock back
            self._made_for = session.race_key, race.clock
            self.input = RaceInput(session.locals, self._held(), self._scene.step, now)
        self.input.drive(now)

    def _set_timer(self) -> None:
        if self._session.racing and not self._is_timer_set:
            self._is_timer_set = True
            self._call_later(STAND_EVERY / SECOND, self._on_timer)

    def _on_timer(self) -> None:
        self._is_timer_set = False
        if self._session.racing and not self._session.is_closed:
            self.drive(local_time())
            if (race := self._session.state.race) and race.clock.since is not None:
                self._set_timer()
