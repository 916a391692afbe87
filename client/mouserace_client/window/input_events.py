"""pyglet's keyboard and pointer events, sent on as text, as players' actions, or to the controls."""

from collections.abc import Callable

from pyglet.event import EVENT_HANDLED
from pyglet.window import BaseWindow, mouse

from mouserace.mazes.maze import Direction
from mouserace.text import plain
from mouserace_client.clock import local_seconds, local_time
from mouserace_client.play.actions import KEY_SETS, Signal
from mouserace_client.window.router import Router
from mouserace_client.window.ui import keys
from mouserace_client.window.ui.widgets import Ui
from mouserace_client.window.workarounds import macos
from mouserace_client.window.workarounds.window import read_layout

PASTE_LENGTH = 2000


class InputEvents:
    """Each `on_` method handles the pyglet event of that name."""

    def __init__(
        self,
        window: BaseWindow,
        ui: Ui,
        router: Router,
        bring_up_to_date: Callable[[], None],
        redraw: Callable[[], None],
    ) -> None:
        self._window = window
        self._ui = ui
        self._controls = ui.controls
        self._router = router
        self._keyboard = router.services.keyboard
        self._bring_up_to_date = bring_up_to_date
        self._redraw = redraw
        self._key_was_used = False
        self._held: dict[int, tuple[str, list[Signal]]] = {}
        """By symbol: the key's name and its signals, as they were when it was pressed."""

    def handlers(self) -> dict[str, Callable[..., object]]:
        """By the name of pyglet's event."""
        return {name: getattr(self, name) for name in dir(self) if name.startswith("on_")}

    def on_activate(self) -> None:
        self._follow_layout()

    def on_deactivate(self) -> None:
        self._held.clear()
        self._router.actions.release_all()

    def on_key_press(self, symbol: int, modifiers: int) -> bool:
        self._follow_layout()
        chord, typing = self._keyboard.keymap.chord_of(symbol, modifiers), self._controls.typing
        if typing and chord == "Ctrl+V":
            self._paste()
        elif typing and chord == "Ctrl+A":
            typing.is_all_selected = True
        elif typing:
            self._key_was_used = self._press_control(chord)
        else:
            self._key_was_used = self._use_key(symbol, chord)
        self._redraw()
        return EVENT_HANDLED  # or Escape would close the window

    def on_key_release(self, symbol: int, modifiers: int) -> None:
        self._key_was_used = False
        name, signals = self._held.pop(symbol, ("", []))
        self._router.screen.release_key(name)
        for device, held, _ in signals:
            signal = Signal(device, held if isinstance(held, Direction) else "release", is_held=False)
            self._router.actions.take(signal, local_time())

    def take_from_gamepad(self, signal: Signal) -> None:
        self._bring_up_to_date()
        if not any(control.takes_focus for control in self._controls.all):
            self._wake_controls()
        self._router.actions.take_from_gamepad(signal, local_time())
        self._redraw()

    def on_text(self, text: str) -> None:
        # The letter that opened a field is not typed into it.
        opened_the_field = self._key_was_used and not macos.TEXT_PRECEDES_KEY
        if self._controls.typing and text.isprintable() and not opened_the_field:
            self._controls.typing.insert(text)
            self._redraw()

    def on_text_motion(self, motion: int) -> None:
        if self._controls.typing:
            self._controls.typing.move(motion)
        self._redraw()

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        before = self._controls.under_pointer()
        self._point_at(x, y)
        self._wake_controls()
        after = self._controls.under_pointer()
        if after is not before or (after and after.drag):
            self._redraw()

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        self._follow_layout()
        self._point_at(x, y)
        self._router.actions.seating.note_use(None)
        self._bring_up_to_date()
        target, typing = self._controls.under_pointer(), self._controls.typing
        if typing and target and target.identity == self._controls.focus:
            typing.is_all_selected &= button == mouse.RIGHT
        elif self._controls.finish_typing():
            if typing:
                self._lay_out_again()  # the controls must see what was typed
            self._controls.press(button)
        if button == mouse.RIGHT and target and target.entry:
            self._paste()
        self._redraw()

    def on_mouse_drag(self, x: int, y: int, dx: int, dy: int, buttons: int, modifiers: int) -> None:
        self._point_at(x, y)
        self._controls.drag()
        self._redraw()

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        self._point_at(x, y)
        self._controls.release()
        self._lay_out_again()

    def on_mouse_scroll(self, x: int, y: int, across: float, down: float) -> None:
        self._point_at(x, y)
        self._controls.scroll(down)
        self._redraw()

    def _use_key(self, symbol: int, chord: str) -> bool:
        """A key is first the screen's own, then a player's action, and failing both a button's shortcut."""
        router, now, name = self._router, local_time(), self._keyboard.name_of(symbol)
        # macOS reports no release while Cmd is down.
        signals = [] if chord.startswith("Ctrl+") else self._keyboard.signals_for(name)
        steering = [signal for signal in signals if isinstance(signal.input, Direction)]
        self._held[symbol] = name, signals
        router.actions.seating.note_use(KEY_SETS[0])
        if router.top.take_key(chord) or any(router.actions.take(signal, now) for signal in steering):
            return True
        if self._controls.swallows(chord):
            return True
        if chord == "Tab":
            self._wake_controls()
        self._bring_up_to_date()
        is_for_the_focus = chord == "Space" and self._controls.focused()
        if signals and not steering and not is_for_the_focus:
            return router.actions.take(signals[0], now)
        return self._controls.key(chord)

    def _wake_controls(self) -> None:
        """Brings out the controls of a screen that hides them."""
        was_at, self._controls.woken_at = self._controls.woken_at, local_seconds()
        if self._controls.woken_at - was_at > 1:
            self._lay_out_again()

    def _press_control(self, chord: str) -> bool:
        self._bring_up_to_date()
        return self._controls.key(chord)

    def _lay_out_again(self) -> None:
        self._redraw()
        self._bring_up_to_date()

    def _follow_layout(self) -> None:
        """pyglet has no event for a change of keyboard layout."""
        if (layout := read_layout(self._window)) != self._keyboard.keymap.layout:
            self._keyboard.keymap = keys.Keymap(layout)
            self._redraw()

    def _paste(self) -> None:
        if self._controls.typing:
            self._controls.typing.insert(plain(self._window.get_clipboard_text()[:PASTE_LENGTH]))

    def _point_at(self, x: int, y: int) -> None:
        scale = self._ui.scale
        self._controls.pointer = (x + 0.5) / scale, (self._ui.pixels[1] - y - 0.5) / scale
