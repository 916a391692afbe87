"""The room's settings that the lobby keeps out of the way."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace

from mouserace.mazes.codes import recipe_from_text
from mouserace.mazes.recipe import Algorithm, Recipe
from mouserace.protocol import commands
from mouserace_client import wording
from mouserace_client.language import _
from mouserace_client.session.session import Session
from mouserace_client.window.art import hedges
from mouserace_client.window.dialogs.room_dialog import RoomDialog
from mouserace_client.window.parts import fields
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.controls import Control, Entry
from mouserace_client.window.ui.overlays import Overlays
from mouserace_client.window.ui.rect import Rect
from mouserace_client.window.ui.theme import CONTROL, UNIT
from mouserace_client.window.ui.widgets import Ui

LOOPS = (0, 2, 5, 10, 20, 30, 50, 75, 100)


def warn_of_new_maze(session: Session, overlays: Overlays) -> None:
    if session.settings.current.keep_maze:
        overlays.tell(
            _("A new maze takes the place of the one on show. Undo, in the editor, brings it back.")
        )


def change_recipe(session: Session, overlays: Overlays, **changes: object) -> None:
    warn_of_new_maze(session, overlays)
    session.settings.change_recipe(**changes)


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
        session, settings = self.session, self.session.settings.current
        recipe, leads = settings.recipe, session.may("lead")
        change, vary = session.settings.change, partial(change_recipe, session, self.overlays)
        body, footer = self.frame(ui, _("More options"), 960, 520)
        if not leads:
            ui.text(
                footer,
                _("Only the room's owner can change these."),
                theme.SMALL,
                theme.SOFT_INK,
                align="right",
            )
        right = body.cut_right(300, 3 * UNIT)
        row = ui.caption(body, _("Kind of maze"), 130)
        describe_kinds(ui, row, recipe.algorithm, (lambda kind: vary(algorithm=kind)) if leads else None)
        first, second = body.columns(2, 2 * UNIT)
        ui.choice(
            ui.caption(first, _("Difficulty")),
            wording.difficulties(),
            recipe.difficulty,
            (lambda level: vary(difficulty=level)) if leads else None,
        )
        ui.choice(
            ui.caption(second, _("Start")),
            wording.starts(),
            recipe.start,
            (lambda at: vary(start=at)) if leads else None,
        )
        resize = (lambda rows, cols: vary(rows=rows, cols=cols)) if leads else None
        fields.size_fields(ui, ui.caption(first, _("Size")), *session.settings.size, resize)
        dress = (lambda scenery: change(scenery=scenery)) if leads and not settings.party else None
        ui.choice(ui.caption(second, _("Scenery")), wording.sceneries(), settings.scenery, dress)
        ui.stepper(
            ui.caption(first, _("Loops")),
            _("Loops"),
            recipe.loops,
            LOOPS,
            (lambda loops: vary(loops=loops)) if leads else None,
            shown="{}%".format,
        )
        entry = Entry("", self._make_maze, 200, self.close) if session.may("edit") else None
        ui.field(ui.caption(second, _("Maze code or seed")), _("Paste or type, then Enter"), entry)
        switches: list[tuple[str, bool, Callable[[bool], None]]] = [
            (_("Guests may edit the maze"), settings.guests_edit, lambda on: change(guests_edit=on)),
            (_("Allow hints"), settings.hints, lambda on: change(hints=on)),
            (_("Hide rivals until you finish"), settings.hide_rivals, lambda on: change(hide_rivals=on)),
            (_("Cup mazes grow"), settings.grow, lambda on: change(grow=on)),
            (_("Cup sets handicaps"), settings.auto_handicap, lambda on: change(auto_handicap=on)),
        ]
        pace = (lambda speed: change(speed=speed)) if leads else None
        row = ui.caption(right, _("Speed"))
        ui.stepper(row, _("Speed"), settings.speed, fields.SPEEDS, pace, shown=_("{} squares/s").format)
        limit = (lambda seconds: change(time_limit=seconds)) if leads else None
        usual = replace(settings, time_limit=None).limit_s
        fields.time_limit_stepper(ui, ui.caption(right, _("Time limit")), settings.time_limit, limit, usual)
        keep = (lambda on: change(keep_maze=on)) if leads else None
        ui.switch(right.cut_top(CONTROL, 4), _("Keep the maze"), settings.keep_maze, keep, "Y")
        for label, is_on, switch in switches:
            ui.switch(right.cut_top(CONTROL, 4), label, is_on, switch if leads else None)

    def _make_maze(self, text: str) -> None:
        if text.strip():
            self.session.send(commands.MakeMaze(recipe_from_text(text, self.session.settings.current.recipe)))
