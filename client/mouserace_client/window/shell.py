"""The pyglet window: its events go to the app, and frames are drawn only when something has changed."""

import gc
from time import perf_counter

import pyglet
from pyglet.event import EVENT_HANDLED, EventDispatcher
from pyglet.window import BaseWindow, mouse

from mouserace.text import plain
from mouserace_client.window.app import App
from mouserace_client.window.art.mice import mouse_face
from mouserace_client.window.background import Background
from mouserace_client.window.ui import keys, theme
from mouserace_client.window.ui.widgets import Ui
from mouserace_client.window.warm_up import warm_up
from mouserace_client.window.workarounds import frames, macos
from mouserace_client.window.workarounds.window import read_layout

FRAME_S = 1 / 61
PASTE_LENGTH = 2000


class Doorbell(EventDispatcher):
    """What other threads ring to wake the window's."""


Doorbell.register_event_type("on_ring")


class Shell:
    def __init__(self, window: BaseWindow) -> None:
        self._window = window
        self.ui = Ui()
        self._controls = self.ui.controls
        doorbell = Doorbell()
        doorbell.push_handlers(on_ring=self._on_ring)
        self._background = Background(
            lambda: pyglet.app.platform_event_loop.post_event(doorbell, "on_ring"),
            lambda problem: self.app.report(problem),
        )
        self.app = App(window, self.ui, self._background)
        self._is_stale = True
        self._frame_due: float | None = None
        self._last_frame = 0.0
        self._key_was_used = False
        self._held_names: dict[int, str] = {}
        window.push_handlers(self)
        frames.replace_draw(window, self._on_ring)

    def run(self) -> None:
        self._draw_frame(0)
        icons = [mouse_face(side, theme.fur(1)) for side in (32, 128)]
        self._window.set_icon(
            *(pyglet.image.ImageData(*i.size, "RGBA", i.tobytes(), -4 * i.width) for i in icons)
        )
        warm_up(self.ui, self._background)
        gc.freeze()  # so that collections need not walk everything imported so far
        macos.quit_by_closing()
        pyglet.app.event_loop.push_handlers(on_exit=self.app.shut_down)
        pyglet.app.run(macos.LOOP_INTERVAL_S)

    def on_close(self) -> bool:
        self.app.quit()
        return self._changed()

    def on_expose(self) -> None:
        self._changed()

    def on_resize(self, width: int, height: int) -> None:
        self._changed()

    def on_activate(self) -> None:
        self._follow_layout()
        self._changed()

    def on_deactivate(self) -> None:
        for name in list(self.app.held_keys):
            self.app.release_key(name)

    def on_file_drop(self, x: int, y: int, paths: list[str]) -> None:
        for path in paths[:1]:
            self.app.open_dropped(path)
        self._changed()

    def on_key_press(self, symbol: int, modifiers: int) -> bool:
        self._follow_layout()
        keymap, top, typing = self.app.keymap, self.app.top, self._controls.typing
        chord, arrow = keymap.chord_of(symbol, modifiers), None
        if not chord.startswith("Ctrl+"):  # macOS reports no release while Cmd is down
            arrow = keymap.keypad_arrow(symbol, self.app.preferences.values.keys)
            self._held_names[symbol] = arrow or keymap.name_of(symbol)
            self.app.held_keys.append(self._held_names[symbol])
        if typing and chord == "Ctrl+V":
            self._paste()
        elif typing and chord == "Ctrl+A":
            typing.is_all_selected = True
        elif not typing and (
            top.take_key(chord) or (arrow and top.take_key(arrow)) or self.app.swallows(chord)
        ):
            self._key_was_used = True
        else:
            self._bring_up_to_date()
            self._key_was_used = self._controls.key(chord)
        return self._changed()

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self._key_was_used = False
        if name := self._held_names.pop(symbol, None):
            self.app.release_key(name)

    def on_text(self, text: str) -> None:
        # The letter that opened a field is not typed into it.
        opened_the_field = self._key_was_used and not macos.TEXT_PRECEDES_KEY
        if self._controls.typing and text.isprintable() and not opened_the_field:
            self._controls.typing.insert(text)
            self._changed()

    def on_text_motion(self, motion: int) -> None:
        if self._controls.typing:
            self._controls.typing.move(motion)
        elif not self._controls.focused():
            self.app.top.take_motion(motion)
        self._changed()

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        before = self._controls.under_pointer()
        self._point_at(x, y)
        after = self._controls.under_pointer()
        if after is not before or (after and after.drag):
            self._changed()

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        self._follow_layout()
        self._point_at(x, y)
        self._bring_up_to_date()
        target, typing = self._controls.under_pointer(), self._controls.typing
        if typing and target and target.identity == self._controls.focus:
            typing.is_all_selected &= button == mouse.RIGHT
        elif self._controls.finish_typing():
            if typing:
                self._compose()  # the controls must see what was typed
            self._controls.press(button)
        if button == mouse.RIGHT and target and target.entry:
            self._paste()
        self._changed()

    def on_mouse_drag(self, x: int, y: int, dx: int, dy: int, buttons: int, modifiers: int) -> None:
        self._point_at(x, y)
        self._controls.drag()
        self._changed()

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        self._point_at(x, y)
        self._controls.release()
        self._changed()
        self._compose()

    def on_mouse_scroll(self, x: int, y: int, across: float, down: float) -> None:
        self._point_at(x, y)
        self._controls.scroll(down)
        self._changed()

    def _follow_layout(self) -> None:
        """pyglet has no event for a change of keyboard layout."""
        if (layout := read_layout(self._window)) != self.app.keymap.layout:
            self.app.keymap, self._is_stale = keys.Keymap(layout), True

    def _paste(self) -> None:
        if self._controls.typing:
            self._controls.typing.insert(plain(self._window.get_clipboard_text()[:PASTE_LENGTH]))

    def _point_at(self, x: int, y: int) -> None:
        self._controls.pointer = (x + 0.5) / self.ui.scale, (self.ui.pixels[1] - y - 0.5) / self.ui.scale

    def _on_ring(self) -> None:
        if self._background.deliver():
            self._changed()

    def _changed(self) -> bool:
        self._is_stale = True
        self._draw_at(0)
        return EVENT_HANDLED

    def _draw_at(self, time: float) -> None:
        time = max(time, self._last_frame + FRAME_S)
        if self._frame_due is None or time < self._frame_due:
            self._frame_due = time
            pyglet.clock.unschedule(self._draw_frame)
            frames.schedule_at(self._draw_frame, time)

    def _bring_up_to_date(self) -> None:
        """Input that comes quicker than frames must still meet the controls that the last input led to."""
        if self._is_stale:
            self._compose()

    def _compose(self) -> None:
        self._is_stale = False
        self.ui.compose(self._window.get_framebuffer_size(), self.app.describe)

    def _draw_frame(self, _: float) -> None:
        self._frame_due, self._last_frame = None, perf_counter()
        self._window.switch_to()
        self._compose()
        self.ui.render()
        self._window.flip()
        if self.ui.redraw_at is not None:
            self._draw_at(self.ui.redraw_at)
