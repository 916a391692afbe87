"""The room's settings that the lobby keeps out of the way."""

from collections.abc import Callable
from functools import partial

from mouserace.mazes.codes import recipe_from_text
from mouserace.mazes.recipe import Algorithm, Recipe
from mouserace.protocol import commands
from mouserace_client import wording
from mouserace_client.language import _
from mouserace_client.window.art import hedges
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.controls import Control, Entry
from mouserace_client.window.ui.rect import Rect
from mouserace_client.window.ui.theme import CONTROL, UNIT
from mouserace_client.window.ui.widgets import Ui
from mouserace_client.window.view import RoomDialog

LOOPS = (0, 2, 5, 10, 20, 30, 50, 75, 100)


def describe_kinds(
    ui: Ui, row: Rect, chosen: Algorithm, change: Callable[[Algorithm], object] | None
) -> None:
    kinds = wording.algorithms()
    for (kind, name), tile in zip(kinds.items(), row.columns(len(kinds)), strict=True):
        control = Control(tile, name, partial(change, kind) if change else None)
        inside = ui.face(control, "primary" if kind == chosen else "plain").inset(4, 6)
        ui.text(inside.cut_bottom(20, 2), name, theme.SMALL, bold=kind == chosen, align="center")
        ui.picture(
            (hedges.thumbnail, Recipe(15, 15, kind, "corner", seed=7)),
            *inside.centre,
            min(inside.width, inside.height),
        )


class OptionsDialog(RoomDialog):
    def describe(self, ui: Ui) -> None:
        session, settings = self.session, self.session.settings
        recipe, setter = settings.recipe, session.setter
        body, footer = self.frame(ui, _("More options"), 920, 450)
        if not session.leads:
            ui.text(
                footer,
                _("Only the room's owner can change these."),
                theme.SMALL,
                theme.SOFT_INK,
                align="right",
            )
        right = body.cut_right(300, 4 * UNIT)
        describe_kinds(ui, ui.caption(body, _("Kind of maze"), 130), recipe.algorithm, setter("algorithm"))
        body.cut_top(0)
        first, second = body.columns(2, 2 * UNIT)
        ui.choice(
            ui.caption(first, _("Difficulty")),
            wording.difficulties(),
            recipe.difficulty,
            setter("difficulty"),
        )
        ui.choice(ui.caption(second, _("Start")), wording.starts(), recipe.start, setter("start"))
        first.cut_top(0)
        second.cut_top(0)
        ui.stepper(
            ui.caption(first, _("Loops")),
            _("Loops"),
            recipe.loops,
            LOOPS,
            setter("loops"),
            shown="{}%".format,
        )
        entry = Entry("", self._make_maze, 200, self.close) if session.may_edit else None
        ui.field(ui.caption(second, _("Maze code or seed")), _("Paste or type, then Enter"), entry, key="M")
        switches = {
            "guests_edit": _("Guests may edit the maze"),
            "hints": _("Allow hints"),
            "hide_rivals": _("Hide rivals until you finish"),
            "grow": _("Cup mazes grow"),
            "auto_head_start": _("Cup adjusts head starts"),
        }
        ui.text(right.cut_top(18, 2), _("Rules"), theme.SMALL, theme.SOFT_INK)
        for name, label in switches.items():
            ui.switch(right.cut_top(CONTROL + 4), label, getattr(settings, name), setter(name))

    def _make_maze(self, text: str) -> None:
        if text.strip():
            self.session.send(commands.MakeMaze(recipe_from_text(text, self.session.settings.recipe)))
