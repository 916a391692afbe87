"""Buttons, switches, fields and lists."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from typing import Literal

from mouserace.problem import Problem, translatable
from mouserace_client.clock import local_seconds
from mouserace_client.language import word
from mouserace_client.window.ui import keys, theme
from mouserace_client.window.ui.canvas import Art, Canvas
from mouserace_client.window.ui.controls import Action, Control, Controls, Entry
from mouserace_client.window.ui.rect import Rect
from mouserace_client.window.ui.theme import CONTROL, RADIUS, UNIT, Colour

Style = Literal["plain", "primary", "go", "danger"]

_FACES: dict[Style, tuple[Colour, Colour, Colour]] = {
    "plain": (theme.WHITE, theme.STRAW, theme.INK),
    "primary": (theme.WHEAT, theme.DARK_WHEAT, theme.INK),
    "go": (theme.HEDGE, theme.DARK_HEDGE, theme.WHITE),
    "danger": (theme.BARN, theme.DARK_BARN, theme.WHITE),
}
_LIP = 3
POP_S = 0.3


def whole_number(text: str, least: int, most: int) -> int:
    if not (re.fullmatch(r"\s*\d+\s*", text) and least <= int(text) <= most):
        raise Problem(translatable("Type a whole number from {least} to {most}."), least=least, most=most)
    return int(text)


class Ui(Canvas):
    """Immediate-mode widgets on a Canvas. One with no action, or no `change`, is greyed out."""

    def __init__(self) -> None:
        super().__init__()
        self.controls = Controls()
        self.now = local_seconds()
        self.redraw_at: float | None = None
        self.notice_area: Rect | None = None
        """A screen sets this in each frame, to keep messages off what matters."""
        self.is_calm = False
        """The player has turned motion down."""
        self._tip: tuple[Rect, str] | None = None
        self._scrolled: dict[str, float] = {}
        self._field_error: tuple[Rect, str] | None = None

    def begin(self) -> None:
        self.controls.all, self.now = [], local_seconds()
        self.redraw_at = self.notice_area = self._field_error = self._tip = None
        self.backdrop = theme.CREAM

    def finish(self) -> None:
        if self._tip:
            self._draw_tip(*self._tip)
        if self.controls.typing and not self.controls.focused():
            self.controls.focus_on(None)
        if self._field_error:
            field, text = self._field_error
            height = self.height_of(text, 280, theme.SMALL) + 2 * UNIT
            top = (
                field.bottom + 6 if field.bottom + height < self.whole.height - UNIT else field.y - 6 - height
            )
            bubble = Rect(min(field.x, self.whole.width - 312), top, 304, height)
            self.layer()
            self.box(bubble, theme.BARN)
            self.paragraph(bubble.inset(12, UNIT), text, theme.SMALL, theme.WHITE)

    def animate(self, seconds: float = 0) -> None:
        """Ask for another frame. Without this, one is drawn only when something happens."""
        self.redraw_at = min(self.now + seconds, self.redraw_at or self.now + seconds)

    def pop(self, age: float) -> float:
        """From 1 down to 0 in the moment after something has happened, for a swell or a jump."""
        if self.is_calm or not 0 <= age < POP_S:
            return 0
        self.animate()
        return (1 - age / POP_S) ** 2

    def forget_focus(self) -> None:
        self.controls.focus_on(None)
        self.controls.pressed = self.controls.left_off = None

    def add(self, control: Control, *, is_named: bool = True) -> bool:
        """Returns whether the pointer is over it. There, or with the focus, it shows its key."""
        if control.key and any(other.key == control.key for other in self.controls.all):
            control.key = None
        self.controls.all.append(control)
        has_focus = control.takes_focus and not control.entry and control.identity == self.controls.focus
        if has_focus:
            self.box(control.rect.inset(-4), theme.POND, RADIUS + 4, outline=3)
        is_hovered = control.takes_focus and control.rect.contains(*self.controls.pointer)
        if (is_hovered or has_focus) and not self.controls.typing:
            key = [keys.shown(control.key)] if control.key and control.key != "Enter" else []
            if words := [control.label] * (not is_named) + key:
                self._tip = control.rect, " · ".join(words)
        return is_hovered

    def _draw_tip(self, over: Rect, text: str) -> None:
        width = max(24, self.width_of(text, theme.TINY) + 14)
        x = max(2, min(self.whole.width - width - 2, max(over.x, over.right - width - 4)))
        tip = Rect(x, max(2, over.y - 13), width, 18)
        self.layer()
        self.box(tip, theme.INK, 6)
        self.text(tip, text, theme.TINY, theme.WHITE, align="center")

    def shortcut(self, key: str, action: Action | None) -> None:
        """A further key for something that has a button."""
        self.add(Control(Rect(0, 0, 0, 0), action=action, key=key))

    def card(self, rect: Rect, padding: float = 2 * UNIT) -> Rect:
        self.box(rect.moved(0, 3), theme.faded(theme.INK, 0.16), 16, blur=6)
        self.box(rect, theme.PAPER, 16)
        return rect.inset(padding)

    def dialog(self, title: str, width: float, height: float) -> Rect:
        """Takes all input from what lies under it."""
        self.controls.all, self._tip = [], None
        self.layer()
        self.box(self.whole, theme.faded(theme.INK, 0.5), 0)
        inside = self.card(self.whole.centred(width, height), 3 * UNIT)
        self.text(inside.cut_top(28, 2 * UNIT), title, theme.LARGE, bold=True)
        return inside

    def face(self, control: Control, style: Style = "plain", *, is_named: bool = True) -> Rect:
        """The raised surface of a button. Returns where its contents go."""
        face, lip, _ = _FACES[style]
        rect, pressed = control.rect, self.controls.pressed
        top = Rect(rect.x, rect.y, rect.width, rect.height - _LIP)
        if self.add(control, is_named=is_named):
            face = theme.mixed(face, theme.WHEAT if style == "plain" else theme.WHITE, 0.2)
            top = top.moved(0, 2 if pressed and pressed.identity == control.identity else 0)
        if control.action:
            self.box(rect.inset(0, 1).moved(0, 1), lip)
        self.box(top, face if control.action else theme.faded(theme.SAND, 0.6))
        if control.action and style == "plain":
            self.box(top, lip, outline=1)
        return top

    def button(
        self,
        rect: Rect,
        label: str,
        action: Action | None,
        key: str | None = None,
        style: Style = "plain",
        size: int = theme.SMALL,
    ) -> None:
        control = Control(rect, label, action, key)
        inside = self.face(control, style).inset(min(UNIT, rect.width / 6), 0)
        colour = _FACES[style][2] if action else theme.faded(theme.SOFT_INK, 0.7)
        self.main_key(inside, control, colour)
        self.text(inside, label, size, colour, bold=style != "plain", align="center")

    def icon_button(
        self,
        rect: Rect,
        art: Art,
        label: str,
        action: Action | None,
        key: str | None = None,
        style: Style = "plain",
    ) -> None:
        inside = self.face(Control(rect, label, action, key), style, is_named=False)
        self.picture(
            art, *inside.centre, min(inside.width, inside.height) * 0.72, opacity=1 if action else 0.35
        )

    def main_key(self, area: Rect, control: Control, colour: Colour = theme.INK) -> None:
        """Only a screen's main action wears its key. Once the focus has moved, Enter belongs to that."""
        if control.key == "Enter" and control.action and (self.controls.typing or not self.controls.focus):
            self.key_cap(area, control.key, colour)

    def key_cap(self, area: Rect, key: str, colour: Colour = theme.INK) -> None:
        """Cut from the right of `area`."""
        name = keys.shown(key)
        cap = area.cut_right(max(20, self.width_of(name, theme.TINY) + 10), 4)
        cap = cap.centred(cap.width, 20)
        self.box(cap, theme.faded(colour, 0.14), 5)
        self.text(cap, name, theme.TINY, colour, align="center")

    def tag(self, area: Rect, text: str, colour: Colour = theme.SOFT_INK) -> None:
        """A small label, cut from the right of `area`."""
        pill = area.cut_right(self.width_of(text, theme.TINY) + 12, 4)
        pill = pill.centred(pill.width, 18)
        self.box(pill, colour, 9)
        self.text(pill, text, theme.TINY, theme.WHITE, align="center")

    def caption(self, area: Rect, text: str, height: float = CONTROL) -> Rect:
        """Cuts a caption and the row under it from the top of `area`, and returns the row."""
        self.text(area.cut_top(18, 2), text, theme.SMALL, theme.SOFT_INK)
        return area.cut_top(height)

    def switch(
        self,
        rect: Rect,
        label: str,
        is_on: bool,
        change: Callable[[bool], object] | None,
        key: str | None = None,
    ) -> None:
        control = Control(rect.inset(), label, change and partial(change, not is_on), key if change else None)
        if self.add(control):
            self.box(rect, theme.faded(theme.WHEAT, 0.2))
        rect = rect.inset(4, 0)
        track = rect.cut_left(42).centred(42, 24)
        self.box(track, theme.faded(theme.HEDGE if is_on else theme.STRAW, 1 if change else 0.5), 12)
        self.disc(track.right - 12 if is_on else track.x + 12, track.centre[1], 9, theme.WHITE)
        self.text(rect, label, theme.SMALL, theme.INK if change else theme.SOFT_INK)

    def choice[T](
        self, rect: Rect, options: Mapping[T, str], chosen: T, change: Callable[[T], object] | None
    ) -> None:
        self.box(rect, theme.SAND)
        for (option, label), cell in zip(
            options.items(), rect.inset(3).columns(len(options), 2), strict=True
        ):
            is_hovered = self.add(Control(cell, label, change and partial(change, option)))
            if option == chosen or is_hovered:
                self.box(cell, theme.WHEAT if option == chosen and change else theme.PAPER, RADIUS - 2)
            colour = theme.INK if change or option == chosen else theme.SOFT_INK
            self.text(cell.inset(2, 0), label, theme.SMALL, colour, bold=option == chosen, align="center")

    def stepper(
        self,
        rect: Rect,
        label: str,
        value: int,
        stops: Sequence[int],
        change: Callable[[int], object] | None,
        *,
        shown: Callable[[int], str] = str,
        parse: Callable[[str], int] | None = None,
        key: str | None = None,
    ) -> None:
        """Steps between `stops`. Any number from the first to the last can be typed."""
        rect, read = rect.inset(), parse or partial(whole_number, least=stops[0], most=stops[-1])
        less = max((stop for stop in stops if stop < value), default=None)
        more = min((stop for stop in stops if stop > value), default=None)
        lower, upper = rect.cut_left(CONTROL, 4), rect.cut_right(CONTROL, 4)
        self.button(
            lower, "−", None if less is None or not change else partial(change, less), size=theme.LARGE
        )
        entry = change and Entry(str(value), lambda text: change(read(text)), 8)
        self.field(rect, label, entry, shown=shown(value), key=key if change else None, is_centred=True)
        self.button(
            upper, "+", None if more is None or not change else partial(change, more), size=theme.LARGE
        )

    def field(
        self,
        rect: Rect,
        label: str,
        entry: Entry | None,
        *,
        shown: str | None = None,
        key: str | None = None,
        is_secret: bool = False,
        is_centred: bool = False,
    ) -> None:
        """`label` shows while it is empty, and tells it from other fields."""
        control = Control(rect, label, key=key, entry=entry)
        is_hovered = self.add(control)
        if self.controls.wanted == label:
            self.controls.focus_on(control)
        typing = self.controls.typing if self.controls.focus == label else None
        self.box(rect, theme.WHITE if entry else theme.faded(theme.SAND, 0.6))
        inside = rect.inset(UNIT + 2, 0)
        if not (typing and entry):
            if entry:
                self.box(rect, theme.DARK_WHEAT if is_hovered else theme.STRAW, outline=1.5)
            text = shown if shown is not None else entry.value if entry else ""
            text = "•" * len(text) if is_secret else text
            colour = theme.INK if text else theme.faded(theme.SOFT_INK, 0.8)
            self.text(
                inside,
                text or label,
                theme.BODY if text else theme.SMALL,
                colour,
                align="center" if is_centred else "left",
            )
            return
        typing.entry = entry
        self.box(rect, theme.BARN if typing.problem else theme.POND, outline=2.5)
        if typing.problem:
            self._field_error = rect, word(typing.problem)
        text = "•" * len(typing.text) if is_secret else typing.text
        before, after = self._around_caret(text[: typing.caret], text[typing.caret :], inside.width - 4)
        line = inside.inset(0, (inside.height - 22) / 2)
        if typing.is_all_selected:
            self.box(
                Rect(line.x, line.y, self.width_of(before + after), 22), theme.faded(theme.POND, 0.25), 3
            )
        self.box(Rect(line.x + self.width_of(before), line.y, 2, 22), theme.POND, 0)
        if text:
            self.text(inside, before + after)
        else:
            self.text(inside.inset(4, 0), label, theme.SMALL, theme.faded(theme.SOFT_INK, 0.6))

    def _around_caret(self, before: str, after: str, width: float) -> tuple[str, str]:
        most = int(width / 4)
        before, after = before[-most:], after[:most]
        while self.width_of(before) > width:
            before = before[1:]
        while after and self.width_of(before + after) > width:
            after = after[:-1]
        return before, after

    def rows[T](
        self, area: Rect, name: str, items: Sequence[T], height: float, columns: int = 1
    ) -> Iterator[tuple[T, Rect]]:
        """The items that fit, each with its place. The rest are a scroll away."""
        area, lines = area.inset(), max(1, int(area.height // height))
        fit = lines * columns
        most = max(0, len(items) - fit)
        first = round(min(most, self._scrolled.get(name, 0)))
        if most:

            def scroll_to(position: float) -> None:
                self._scrolled[name] = max(0, min(most, position))

            self.add(
                Control(
                    area.inset(), scroll=lambda notches: scroll_to(self._scrolled.get(name, 0) - 2 * notches)
                )
            )
            bar = area.cut_right(10, 6)
            self.add(
                Control(
                    bar,
                    name,
                    adjust=lambda step: scroll_to(first + step * fit),
                    drag=lambda _x, y, _button: scroll_to((y - bar.y) / bar.height * len(items) - fit / 2),
                )
            )
            self.shortcut("PgDn", lambda: scroll_to(first + fit))
            self.shortcut("PgUp", lambda: scroll_to(first - fit))
            thumb = max(20, bar.height * fit / len(items))
            self.box(bar, theme.SAND, 5)
            self.box(
                Rect(bar.x, bar.y + (bar.height - thumb) * first / most, bar.width, thumb),
                theme.DARK_WHEAT,
                5,
            )
        strips = area.columns(columns, 2 * UNIT)
        for number, item in enumerate(items[first : first + fit]):
            yield item, strips[number // lines].cut_top(height - 2, 2)

    def row_button(self, rect: Rect, label: str, action: Action | None, key: str | None = None) -> Rect:
        """A line of a list that can be clicked. Returns where its contents go."""
        control, inside = Control(rect, label, action, key), rect.inset(UNIT, 0)
        is_hovered = self.add(control)
        self.box(rect, theme.faded(theme.WHEAT, 0.35) if is_hovered else theme.faded(theme.SAND, 0.4), 8)
        self.main_key(inside, control)
        return inside

    def progress(self, rect: Rect, text: str) -> None:
        """For work of unknown length."""
        self.text(rect.moved(0, -12), text, theme.BODY, theme.SOFT_INK, align="center")
        x, y = rect.centre
        for dot in range(3):
            is_lit = int(self.now * 5) % 3 == dot
            self.disc(x + (dot - 1) * 18, y + 16, 5, theme.DARK_WHEAT if is_lit else theme.STRAW)
        self.animate(0.1)
