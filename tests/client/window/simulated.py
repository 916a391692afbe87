"""A window with no display: the real router, screens and input, and a recording of what they describe."""

import os
from concurrent.futures import Future
from contextlib import contextmanager
from typing import NamedTuple
from unittest.mock import Mock
from warnings import warn

from pyglet.input.base import Controller, Device
from pyglet.math import Vec2
from pyglet.window import key, mouse

from mouserace.problem import Problem
from mouserace.rules.clock import SECOND
from mouserace_client.home.preferences import Preferences
from mouserace_client.home.tickets import TicketStore
from mouserace_client.window.gamepads import Gamepads
from mouserace_client.window.input_events import InputEvents
from mouserace_client.window.router import Router
from mouserace_client.window.services import Services
from mouserace_client.window.ui.keyboard import Keyboard
from mouserace_client.window.ui.widgets import Ui
from mouserace_client.window.workarounds.layout import Layout
from tests.client.session.world import SimulatedNetwork
from tests.support.window_probe import report
from tests.support.windows import User

SIZE = 1280, 720
FRAME_S = 0.1
"""Between the frames of an animation."""
_MODIFIERS = {"ctrl": key.MOD_ACCEL, "shift": key.MOD_SHIFT}


def estimated_width(text, size, face):
    """On the narrow side. Whether real fonts fit is for the tour of real windows."""
    return round(sum(size * (0.45 if character < "\u2e80" else 1) for character in text))


class Picture(NamedTuple):
    draw: object
    arguments: tuple
    x: float
    y: float
    opacity: float


class RecordingUi(Ui):
    """It keeps a frame's text and controls as any `Ui` does, and lists its pictures without drawing them."""

    def begin(self):
        super().begin()
        self.pictures = []

    def picture(self, art, x, y, size, *, angle=0, zoom=1, opacity=1):
        self.pictures.append(Picture(art[0], art[1:], x, y, opacity))


class SimulatedBackground:
    """Does each job at once, and answers a moment later."""

    def __init__(self, world, take, report):
        self._world, self._take, self.report = world, take, report

    def post(self, action, *, may_show=True):
        self.call_later(0, action)

    def call_later(self, seconds, action):
        self._world.after(seconds, lambda: self._take(action))

    def in_order(self, work, done=None, failed=None, *, squares=None):
        try:
            answer = work()
        except Problem as problem:
            self.post(lambda problem=problem: (failed or self.report)(problem))
        else:
            self.post(lambda: done and done(answer))

    compute = in_order

    def on_network(self, work, done=None, failed=None):
        """Only the search for games comes this way, and finds none."""
        work.close()
        return Future()


class SimulatedWindow(User):
    """Like the shell, it makes a frame only after a change or when the last frame asked for one."""

    def __init__(self, world, home, begin):
        self.world, self.home, self.ui = world, home, RecordingUi()
        self.tunes, self.clipboard, self.has_exited = [], [], False
        self.makes_frames = self._is_alive = self._is_stale = True
        self._next_frame, self._pads = None, {}
        background = SimulatedBackground(world, self._take, lambda problem: self.router.report(problem))
        with self._running():
            preferences = Preferences()
            services = Services(
                background,
                SimulatedNetwork(world, home.name, self._take),
                preferences,
                TicketStore(),
                Keyboard(preferences, Layout()),
                Mock(play=self.tunes.append),
                Mock(is_on=False),
                self.clipboard.append,
                lambda: setattr(self, "has_exited", True),
            )
            self.router = Router(self.ui, services)
            self._inputs = InputEvents(None, self.ui, self.router, self._bring_up_to_date, self._redraw)
            self.gamepads = Gamepads(self._inputs.take_from_gamepad, self.router.report)
            begin(self.router)
        self._redraw()

    @property
    def session(self):
        return self.router.session

    @property
    def board(self):
        self.look()
        return self.router.room.scene.board

    def pictures(self, draw):
        self.look()
        return [picture for picture in self.ui.pictures if picture.draw is draw]

    def look(self):
        with self._running():
            self._bring_up_to_date()
            return report(self.ui, self.router)

    def until(self, condition, seconds=40):
        deadline = self.world.now + seconds * SECOND
        while not (answer := condition()):
            assert self.world.now < deadline, "it never happened"
            self.world.wait(0.05)
        return answer

    def press(self, *chords):
        """By xdotool's names."""
        for chord in chords:
            self.key_down(chord)
            self.key_up(chord)
            self.world.wait(0.03)

    def key_down(self, chord):
        *held, name = chord.split("+")
        symbol, inputs = _symbol(name), self._inputs
        self._take(lambda: inputs.on_key_press(symbol, sum(_MODIFIERS[each] for each in held)))
        if key.LEFT <= symbol <= key.DOWN:
            self._take(lambda: inputs.on_text_motion(symbol))
        elif len(name) == 1 and not held:
            self.type(name)

    def key_up(self, chord):
        self._take(lambda: self._inputs.on_key_release(_symbol(chord.split("+")[-1]), 0))

    def type(self, text):
        self.look()
        self._take(lambda: self._inputs.on_text(text))

    def point_at(self, x, y):
        self._take(lambda: self._inputs.on_mouse_motion(x, SIZE[1] - 1 - y, 0, 0))

    def click_at(self, x, y):
        self.drag((x, y), (x, y))

    def drag(self, start, end):
        inputs, (x, y) = self._inputs, (end[0], SIZE[1] - 1 - end[1])
        self.point_at(*start)
        self._take(lambda: inputs.on_mouse_press(start[0], SIZE[1] - 1 - start[1], mouse.LEFT, 0))
        self._take(lambda: inputs.on_mouse_drag(x, y, 0, 0, mouse.LEFT, 0))
        self._take(lambda: inputs.on_mouse_release(x, y, mouse.LEFT, 0))
        self.world.wait(0.03)

    def pad(self, number, event, *arguments):
        self._take(lambda: _use_pad(self.gamepads, self._pads, number, event, *arguments))
        self.world.wait(0.03)

    def drop(self, path):
        self._take(lambda: self.router.open_dropped(path))

    def ask_to_close(self):
        self._take(self.router.quit)

    def kill(self):
        for local in self.session.locals if self.session else ():
            local.link.die()
        if sign_of_life := self.router.services.tickets._sign_of_life:
            sign_of_life.close()  # as the system does when a process dies
        self._is_alive = False

    @contextmanager
    def _running(self):
        """Several windows share this process, and each has a home of its own."""
        before, os.environ["MOUSERACE_HOME"] = os.environ["MOUSERACE_HOME"], str(self.home)
        try:
            yield
        finally:
            os.environ["MOUSERACE_HOME"] = before

    def _take(self, action):
        if self._is_alive:
            with self._running():
                action()
            self._redraw()

    def _redraw(self):
        self._is_stale = True
        self._ask_for_frame(FRAME_S / 5)

    def _ask_for_frame(self, seconds):
        due = self.world.now + seconds * SECOND
        if self._next_frame is None or due < self._next_frame[0]:
            if self._next_frame:
                self._next_frame[1].cancel()
            self._next_frame = due, self.world.after(seconds, self._make_frame)

    def _make_frame(self):
        self._next_frame, self._is_stale = None, True
        if self._is_alive and self.makes_frames:
            with self._running():
                self._bring_up_to_date()

    def _bring_up_to_date(self):
        if self._is_stale:
            self._is_stale = False
            self.router.update(self.world.now)
            self.ui.compose(SIZE, self.router.describe)
            if self.ui.redraw_at is not None:
                self._ask_for_frame(max(FRAME_S, self.ui.redraw_at - self.ui.now))


def _use_pad(gamepads, pads, number, event, *arguments):
    """One of pyglet's controller events, from a device that has no controls."""
    if event == "plug_in":
        device = Device(None, "A pad")
        device.get_controls = list
        pads[number] = Controller(device, {"name": "A pad", "guid": "0300"})
        gamepads.connect(pads[number])
    elif event == "plug_in_faulty":
        gamepads.connect(Mock(open=Mock(side_effect=OSError("No such device"))))
    elif event == "plug_in_unknown":  # as pyglet tells of it on Windows and macOS
        warn(
            "A pad has no controller mappings. Update the mappings in the Controller DB.",
            stacklevel=1,
        )
    elif event == "unplug":
        gamepads.disconnect(pads.pop(number))
    else:
        values = [Vec2(*each) if isinstance(each, list) else each for each in arguments]
        pads[number].dispatch_event(event, pads[number], *values)
    return True


def _symbol(name):
    return getattr(key, f"_{name}" if name.isdigit() else name.upper())
