"""Sends clicks and keys to the controls of the latest frame, and keeps the focus."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass

from pyglet.window import key

from mouserace.mazes.maze import OFFSETS, Direction
from mouserace.problem import Problem
from mouserace_client.clock import local_seconds
from mouserace_client.window.ui.rect import Rect

Action = Callable[[], object]

INTERRUPTED_S = 3.0


@dataclass(slots=True)
class Entry:
    """What a text field takes."""

    value: str
    commit: Callable[[str], object]
    """May raise a Problem, which is shown at the field."""
    most: int
    submit: Action | None = None
    """For Enter, after the commit."""


@dataclass(slots=True)
class Text:
    """What a field holds, where nothing needs doing as it changes."""

    value: str = ""

    def entry(self, most: int, submit: Action) -> Entry:
        return Entry(self.value, self._take, most, submit)

    def _take(self, value: str) -> None:
        self.value = value


@dataclass(slots=True)
class Control:
    rect: Rect
    label: str = ""
    action: Action | None = None
    key: str | None = None
    adjust: Callable[[int], object] | None = None
    """For the left and right keys."""
    scroll: Callable[[float], object] | None = None
    drag: Callable[[float, float, int], object] | None = None
    """Given the pointer and its button, from the press until the release."""
    entry: Entry | None = None

    @property
    def identity(self) -> Hashable:
        return self.label if self.entry else (self.rect.x, self.rect.y, self.rect.width)

    @property
    def takes_focus(self) -> bool:
        return bool(self.rect.width and (self.action or self.adjust or self.entry))


@dataclass(slots=True)
class Typing:
    entry: Entry
    text: str
    caret: int
    is_all_selected: bool = True
    problem: Problem | None = None

    def insert(self, typed: str) -> None:
        if self.is_all_selected:
            self.text, self.caret = "", 0
        typed = typed[: self.entry.most - len(self.text)]
        self.text = self.text[: self.caret] + typed + self.text[self.caret :]
        self.caret += len(typed)
        self.is_all_selected, self.problem = False, None

    def move(self, motion: int) -> None:
        if motion in (key.MOTION_BACKSPACE, key.MOTION_DELETE):
            gone = self.caret - (motion == key.MOTION_BACKSPACE)
            if gone >= 0:
                self.text, self.caret = self.text[:gone] + self.text[gone + 1 :], gone
            self.insert("")
            return
        targets = {
            key.MOTION_LEFT: max(0, self.caret - 1),
            key.MOTION_RIGHT: min(len(self.text), self.caret + 1),
            key.MOTION_BEGINNING_OF_LINE: 0,
            key.MOTION_END_OF_LINE: len(self.text),
        }
        if motion in targets:
            self.caret, self.is_all_selected = targets[motion], False


def _gap(one: Rect, other: Rect, direction: Direction) -> float | None:
    """How far off `other` seems, if it lies that way. Lying to the side counts for more than lying ahead."""
    down, across = OFFSETS[direction]
    (x, y), (other_x, other_y) = one.centre, other.centre
    ahead = (other_x - x) * across + (other_y - y) * down
    length, breadth = (one.height + other.height, one.width + other.width)[:: 1 if down else -1]
    aside = abs(other_x - x if down else other_y - y)
    if ahead < length / 2 - 1:
        return None
    return ahead - length / 2 + 25 * max(0, aside - breadth / 2 + 1) + aside / 20 + 2


class Controls:
    """The controls of the latest frame, the pointer, the focus, and the field being typed in."""

    def __init__(self) -> None:
        self.all: list[Control] = []
        self.pointer = (-1.0, -1.0)
        self.woken_at = -float("inf")
        """When the pointer last moved, or Tab or a gamepad asked for controls that were hidden."""
        self.focus: Hashable = None
        self.typing: Typing | None = None
        self.pressed: Control | None = None
        self.wanted: str | None = None
        """The label of a field that takes the focus as soon as it appears."""
        self.left_off: Hashable = None
        """The field that was last finished with, from which Tab goes on."""
        self._button = 0
        self._interrupted_at = -INTERRUPTED_S

    def under_pointer(self) -> Control | None:
        found = (
            c
            for c in reversed(self.all)
            if (c.action or c.drag or c.entry) and c.rect.contains(*self.pointer)
        )
        return next(found, None)

    def focused(self) -> Control | None:
        return next(
            (control for control in self.all if control.takes_focus and control.identity == self.focus), None
        )

    def focus_on(self, control: Control | None) -> None:
        self.left_off, self.focus, self.wanted = self.focus, control and control.identity, None
        entry = control.entry if control else None
        self.typing = Typing(entry, entry.value, len(entry.value)) if entry else None

    def finish_typing(self) -> bool:
        """False if what was typed is refused. Once its problem has been seen, it is dropped instead."""
        typing = self.typing
        if typing and typing.text != typing.entry.value and not typing.problem:
            try:
                typing.entry.commit(typing.text)
            except Problem as problem:
                typing.problem = problem
                return False
        self.typing = None
        return True

    def interrupt_typing(self) -> None:
        if self.typing:
            self._interrupted_at = local_seconds()

    def swallows(self, chord: str) -> bool:
        """Whether to ignore a key, because a change of screen has just interrupted typing."""
        if local_seconds() - self._interrupted_at > INTERRUPTED_S:
            return False
        self._interrupted_at = -INTERRUPTED_S if chord in ("Enter", "Esc") else local_seconds()
        return True

    def press(self, button: int) -> None:
        control = self.pressed = self.under_pointer()
        self._button = button
        self.focus_on(control if control and control.entry else None)
        self.drag()

    def drag(self) -> None:
        if self.pressed and self.pressed.drag:
            self.pressed.drag(*self.pointer, self._button)

    def release(self) -> None:
        pressed, self.pressed, control = self.pressed, None, self.under_pointer()
        if pressed and control and control.action and control.identity == pressed.identity:
            control.action()

    def scroll(self, notches: float) -> None:
        for control in reversed(self.all):
            if control.scroll and control.rect.contains(*self.pointer):
                control.scroll(notches)
                return

    def key(self, chord: str) -> bool:
        """Returns whether the key was used."""
        focused = self.focused()
        if chord in ("Tab", "Shift+Tab") or (focused and chord in ("Up", "Down")):
            if self.finish_typing():
                self._move_focus(focused, 1 if chord in ("Tab", "Down") else -1)
        elif self.typing and not chord.startswith(("Ctrl+", "F1")):
            return self._key_while_typing(self.typing, chord)
        elif focused and focused.adjust and chord in ("Left", "Right"):
            focused.adjust(1 if chord == "Right" else -1)
        elif focused and focused.action and chord in ("Enter", "Space"):
            focused.action()
        elif control := next((control for control in self.all if control.key == chord), None):
            if control.entry:
                self.focus_on(control)
            elif control.action and self.finish_typing():
                control.action()
        else:
            return False
        return True

    def move_toward(self, direction: Direction) -> None:
        """For a gamepad: the focus goes to the nearest control that way, and at first to the main one."""
        focused, ring = self.focused(), [control for control in self.all if control.takes_focus]
        if not (ring and self.finish_typing()):
            return
        if focused is None:
            self.focus_on(next((control for control in ring if control.key == "Enter"), ring[0]))
        elif focused.adjust and direction in (Direction.UP, Direction.DOWN):
            focused.adjust(1 if direction == Direction.DOWN else -1)
        else:
            gaps = {
                n: gap for n, other in enumerate(ring) if (gap := _gap(focused.rect, other.rect, direction))
            }
            self.focus_on(ring[min(gaps, key=gaps.__getitem__)] if gaps else focused)

    def _key_while_typing(self, typing: Typing, chord: str) -> bool:
        if chord == "Esc":
            self.focus_on(None)
        elif chord == "Enter":
            typing.problem = None
            if self.finish_typing():
                self.focus_on(None)
                if typing.entry.submit:
                    typing.entry.submit()
        return chord in ("Esc", "Enter")

    def _move_focus(self, focused: Control | None, step: int) -> None:
        ring = [control for control in self.all if control.takes_focus]
        focused = focused or next((control for control in ring if control.identity == self.left_off), None)
        if ring:
            self.focus_on(ring[(ring.index(focused) + step) % len(ring) if focused else min(0, step)])
