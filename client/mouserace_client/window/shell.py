"""The pyglet window: its events go to the router, and frames are drawn only when something has changed."""

import gc
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pyglet
from pyglet.event import EVENT_HANDLED, EventDispatcher
from pyglet.graphics.shader import ShaderException
from pyglet.window import BaseWindow

from mouserace.problem import Problem, translatable
from mouserace_client.background import Background
from mouserace_client.clock import local_seconds, local_time
from mouserace_client.home.faults import log_fault
from mouserace_client.home.preferences import Preferences
from mouserace_client.home.tickets import TicketStore
from mouserace_client.net.network import BackgroundNetwork
from mouserace_client.window.art.mice import mouse_face
from mouserace_client.window.awake import Awake
from mouserace_client.window.board.ground import warm_up
from mouserace_client.window.gamepads import Gamepads
from mouserace_client.window.input_events import InputEvents
from mouserace_client.window.router import Router
from mouserace_client.window.screens.fault import FaultScreen
from mouserace_client.window.services import Services
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.keyboard import Keyboard
from mouserace_client.window.ui.music import Music
from mouserace_client.window.ui.sound import Sound
from mouserace_client.window.ui.widgets import Ui
from mouserace_client.window.workarounds import frames, macos
from mouserace_client.window.workarounds.full_screen import FullScreen
from mouserace_client.window.workarounds.input_method import InputMethod
from mouserace_client.window.workarounds.window import read_layout

FRAME_S = 1 / 61

_FAULTS = Exception, ShaderException  # pyglet derives the latter from BaseException


class Waker(EventDispatcher):
    """Other threads post its event to wake the window's."""


Waker.register_event_type("on_wake")


class Shell:
    """Runs the window. Every event passes through `_guarded`, so that a fault in one ends nobody's race."""

    def __init__(self, window: BaseWindow) -> None:
        self._window = window
        self.ui = Ui()
        waker = Waker()
        waker.push_handlers(on_wake=self._run_posted_callbacks)
        self.background = Background(
            lambda: pyglet.app.platform_event_loop.post_event(waker, "on_wake"),
            lambda problem: self.router.report(problem),
        )
        preferences = Preferences()
        services = Services(
            self.background,
            BackgroundNetwork(self.background),
            preferences,
            TicketStore(),
            Keyboard(preferences, read_layout(window)),
            Sound(preferences),
            FullScreen(window),
            window.set_clipboard_text,
            pyglet.app.exit,
        )
        self.router = Router(self.ui, services)
        self._music = Music(preferences, lambda: s.state.phase if (s := self.router.session) else None)
        self._input_method = InputMethod(window)
        self._awake = Awake()
        self._is_stale = True
        self._frame_due: float | None = None
        self._last_frame = 0.0
        inputs = InputEvents(window, self.ui, self.router, self._bring_up_to_date, self._redraw)
        self.gamepads = Gamepads(
            partial(self._guarded, inputs.take_from_gamepad),
            lambda problem: self.background.post(partial(self.router.report, problem)),
        )
        handlers = inputs.handlers()
        handlers |= {
            "on_close": self._close,
            "on_expose": self._redraw,
            "on_resize": lambda width, height: self._redraw(),
            "on_file_drop": self._take_drop,
        }
        window.push_handlers(**{name: partial(self._guarded, handler) for name, handler in handlers.items()})
        frames.replace_draw(window, self._run_posted_callbacks)

    def run(self) -> None:
        """Raises a Problem if the window cannot go on. Its seats then wait for the next one."""
        self._draw_frame(0)
        icons = [mouse_face(side, theme.fur(1)) for side in (32, 128)]
        self._window.set_icon(
            *(pyglet.image.ImageData(*i.size, "RGBA", i.tobytes(), -4 * i.width) for i in icons)
        )
        warm_up(self.ui, self.background)
        self.gamepads.watch()
        gc.freeze()  # so that collections need not walk everything imported so far
        macos.quit_by_closing()
        pyglet.app.event_loop.push_handlers(on_exit=self.router.shut_down)
        try:
            pyglet.app.run(macos.LOOP_INTERVAL_S)
        except _FAULTS as error:
            problem = self._handle_fault(error)
            self.background.finish_writing()
            raise problem from error
        finally:
            self._awake.keep(False)

    def _guarded(self, handler: Callable[..., object], *arguments: object) -> bool | None:
        try:
            return EVENT_HANDLED if handler(*arguments) is EVENT_HANDLED else None
        except _FAULTS as error:
            self.router.overlays.report(self._handle_fault(error), lasting=True)
            self._redraw()
            return EVENT_HANDLED

    def _handle_fault(self, error: BaseException) -> Problem:
        """Keeps the draft, writes the log, and returns what to tell the player."""
        path = log_fault(error)
        self.router.save_work()
        if path is None:
            return Problem(translatable("That did not work: {cause}"), cause=repr(error))
        wording = translatable(
            "Mouserace hit a fault. Your seat and drawing are kept. The details are in {path}"
        )
        return Problem(wording, path=path)

    def _close(self) -> bool:
        self.router.quit()
        self._redraw()
        return EVENT_HANDLED  # or pyglet would close the window before anyone is asked

    def _take_drop(self, x: int, y: int, paths: list[str]) -> None:
        for path in paths[:1]:
            self.router.open_dropped(Path(path))
        self._redraw()

    def _run_posted_callbacks(self) -> None:
        for answer in self.background.answers():
            self._guarded(answer.take)
            if answer.may_show:
                self._redraw()

    def _redraw(self) -> None:
        self._is_stale = True
        self._draw_at(0)

    def _draw_at(self, time: float) -> None:
        time = max(time, self._last_frame + FRAME_S)
        if self._frame_due is None or time < self._frame_due:
            self._frame_due = time
            pyglet.clock.unschedule(self._draw_frame)
            frames.schedule_at(self._draw_frame, time)

    def _bring_up_to_date(self) -> None:
        """Lays out again after a change, so that input between two frames hits the right controls."""
        if self._is_stale:
            self._compose()

    def _compose(self) -> None:
        self._is_stale = False
        self.router.update(local_time())
        self._music.update()
        self.ui.compose(self._window.get_framebuffer_size(), self.router.describe)
        self._input_method.allow(self.ui.controls.typing is not None)

    def _draw_frame(self, _: float) -> None:
        self._frame_due, self._last_frame = None, local_seconds()
        self._window.switch_to()
        try:
            self._compose()
            self.ui.render()
        except _FAULTS as error:
            if isinstance(self.router.screen, FaultScreen):
                raise
            self.router.show_fault(self._handle_fault(error))
            self._redraw()
            return
        self._window.flip()
        session = self.router.session
        self._awake.keep(session is not None and not session.destination.is_private)
        if self.ui.redraw_at is not None:
            self._draw_at(self.ui.redraw_at)
