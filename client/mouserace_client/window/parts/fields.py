"""Fields that several screens have."""

from collections.abc import Callable
from functools import partial

from mouserace.mazes.maze import MAX_SIDE
from mouserace.mazes.recipe import MIN_SIDE
from mouserace.problem import Problem, translatable
from mouserace.rules.settings import MAX_LIMIT_S, MAX_SPEED, MIN_LIMIT_S, MIN_SPEED
from mouserace.text import NAME_LENGTH, checked_name
from mouserace_client.language import _
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.controls import Entry
from mouserace_client.window.ui.rect import Rect
from mouserace_client.window.ui.widgets import Ui, whole_number

SPEEDS = (MIN_SPEED, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, MAX_SPEED)
LIMITS_S = (0, 10, 20, 30, 45, 60, 90, 120, 180, 300, 600, 1200, 1800, 3600, MAX_LIMIT_S)


def size_fields(
    ui: Ui, rect: Rect, rows: int, cols: int, change: Callable[[int, int], object] | None
) -> None:
    def side(text: str) -> int:
        return whole_number(text, MIN_SIDE, MAX_SIDE)

    left, right = rect.columns(2, 22)
    for place, label, value, commit in (
        (left, _("Rows"), rows, lambda text: change and change(side(text), cols)),
        (right, _("Columns"), cols, lambda text: change and change(rows, side(text))),
    ):
        ui.field(
            place, label, Entry(str(value), commit, 8) if change else None, shown=str(value), is_centred=True
        )
    ui.text(rect, "×", theme.BODY, theme.SOFT_INK, align="center")


def time_limit_stepper(
    ui: Ui, rect: Rect, seconds: int | None, change: Callable[[int | None], object] | None, usual: int | None
) -> None:
    """`usual` is the game's own limit, which holds where none is set."""

    def parse(text: str) -> int:
        try:
            return 0 if text.strip() in ("", "0") else whole_number(text, MIN_LIMIT_S, MAX_LIMIT_S)
        except Problem:
            wording = translatable("Type the seconds, from {least} to {most}, or 0 for no limit.")
            raise Problem(wording, least=MIN_LIMIT_S, most=MAX_LIMIT_S) from None

    def shown(value: int) -> str:
        if not value and usual:
            return _("Usual: {} s").format(usual)
        if value % 60:
            return _("{} s").format(value)
        return _("{minutes} min").format(minutes=value // 60) if value else _("No limit")

    step = (lambda value: change(value or None)) if change else None
    ui.stepper(rect, _("Time limit"), seconds or 0, LIMITS_S, step, shown=shown, parse=parse, key="I")


def name_field(
    ui: Ui, rect: Rect, name: str, change: Callable[[str], object], key: str | None = None
) -> None:
    def commit(text: str) -> None:
        change(checked_name(text, NAME_LENGTH))

    ui.field(rect, _("Your name"), Entry(name, commit, NAME_LENGTH), key=key)


def zoom_buttons(ui: Ui, rect: Rect, zoom: Callable[[int], object]) -> None:
    """Each button's label is its key."""
    nearer, further = rect.cut_right(44, 4), rect.cut_right(44)
    ui.text(rect, _("Zoom"), theme.SMALL, theme.SOFT_INK, align="center")
    for place, label, key, notches in ((further, "−", "-", -1), (nearer, "+", "+", 1)):
        ui.button(place, label, partial(zoom, notches), size=theme.LARGE)
        ui.shortcut(key, partial(zoom, notches))
