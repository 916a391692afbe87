"""The first screen: one click to race alone, one to host, one to join."""

from datetime import date
from functools import partial

from mouserace.files.formats import read_maze
from mouserace.mazes.maze import Maze
from mouserace.mazes.recipe import Recipe
from mouserace.protocol.commands import Configure, MakeMaze, SetMaze, Start
from mouserace.rules.settings import Settings
from mouserace_client import language, wording
from mouserace_client.background import Background
from mouserace_client.home.drafts import Draft, discard_draft, drafts
from mouserace_client.home.preferences import Preferences
from mouserace_client.language import _
from mouserace_client.play.solo import maze_of_the_day
from mouserace_client.session.navigator import RoomNavigator
from mouserace_client.window.art import farm, hedges, icons, mice
from mouserace_client.window.dialogs.draft import DraftDialog
from mouserace_client.window.dialogs.question import Answer, Question
from mouserace_client.window.parts import fields
from mouserace_client.window.parts.scenery import draw_field
from mouserace_client.window.screens.routes import Routes
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.controls import Control
from mouserace_client.window.ui.overlays import Overlays
from mouserace_client.window.ui.rect import Rect
from mouserace_client.window.ui.theme import CONTROL, UNIT
from mouserace_client.window.ui.view import View
from mouserace_client.window.ui.widgets import Ui

# Small mazes stand for the sizes, since the real ones would be a blur at this scale.
_SAMPLES = (
    *(Recipe(side, side, start="corner", seed=3) for side in (7, 11, 17)),
    Recipe(13, 13, "prim", start="corner", seed=5),
)


class StartScreen(View):
    def __init__(
        self,
        routes: Routes,
        overlays: Overlays,
        navigator: RoomNavigator,
        preferences: Preferences,
        background: Background,
    ) -> None:
        self.routes = routes
        self.overlays = overlays
        self._navigator = navigator
        self._preferences = preferences
        self._background = background
        self._drafts: list[Draft] = []
        background.on_disk(drafts, self._take_drafts)

    def describe(self, ui: Ui) -> None:
        draw_field(ui)
        page = ui.whole.centred(952, 596)
        ui.notice_area = page.inset().cut_top(96)
        self._describe_title(ui, page.cut_top(96, 2 * UNIT))
        self._describe_alone(ui, ui.card(page.cut_top(276 if self._drafts else 300, 2 * UNIT)))
        host, join = page.cut_top(76, 2 * UNIT).columns(2, 2 * UNIT)
        self._big_button(
            ui,
            Control(host, _("Host a game"), self._host, "H"),
            _("Friends on this network can join you"),
            3,
        )
        self._big_button(
            ui,
            Control(join, _("Join a game"), self.routes.show_join, "J"),
            _("Find a friend's game, or type its address"),
            2,
        )
        row = page.cut_top(CONTROL + 4, 12)
        others = (
            (_("Maze of the day"), self._race_daily, "D"),
            (_("Draw a maze"), self._draw, "E"),
            (_("Open"), self.routes.open_file, "Ctrl+O"),
            (_("Records"), self.routes.show_records, "R"),
            (_("Settings"), self.routes.open_settings, "F2"),
            (_("Help"), self.routes.open_help, "F1"),
        )
        for place, (label, action, key) in zip(row.columns(len(others)), others, strict=True):
            ui.button(place, label, action, key)
        if self._drafts:
            self._describe_draft(ui, page.cut_top(CONTROL + 4), self._drafts[0])
        if self._navigator.is_joining:
            ui.controls.all = []
            ui.layer()
            ui.box(ui.whole, theme.faded(theme.CREAM, 0.85), 0)
            ui.progress(ui.whole, _("Getting ready…"))

    def _describe_title(self, ui: Ui, area: Rect) -> None:
        preferences = self._preferences
        ui.picture((mice.mouse_face, theme.fur(1)), *area.cut_left(96, 12).centre, 96)
        corner = area.cut_right(330)
        row = ui.caption(corner.inset(0, 14), _("Your name"))
        fields.name_field(
            ui, row.cut_left(210), preferences.values.name, lambda name: preferences.change(name=name), "N"
        )
        other = "zh_CN" if language.current() == "en" else "en"
        ui.button(row, language.LANGUAGES[other], partial(self.routes.switch_language, other), "L")
        width = ui.text(area.cut_top(66, 0), _("Mouserace"), theme.HUGE, theme.BARN, bold=True)
        ui.picture((farm.barn,), area.x + width + 44, area.y - 34, 60)
        ui.text(area.cut_top(22), _("First mouse to the granary wins"), theme.BODY, theme.SOFT_INK)

    def _describe_alone(self, ui: Ui, area: Rect) -> None:
        preferences, values = self._preferences, self._preferences.values
        header = area.cut_top(CONTROL, 12)
        fields.time_limit_stepper(
            ui, header.cut_right(218), values.time_limit, lambda limit: preferences.change(time_limit=limit)
        )
        ui.text(header.cut_right(160), _("Time limit"), theme.SMALL, theme.SOFT_INK, align="right")
        ui.text(header, _("Race alone"), theme.LARGE, bold=True)
        sizes = [*((side, side) for side in fields.PRESET_SIDES), (values.custom_rows, values.custom_cols)]
        names = _("Small"), _("Medium"), _("Large"), _("Custom")
        for number, (tile, (rows, cols), name) in enumerate(
            zip(area.columns(4, 2 * UNIT), sizes, names, strict=True)
        ):
            is_custom = number == len(fields.PRESET_SIDES)
            control = Control(tile, name, partial(self._race, Recipe(rows, cols)), str(number + 1))
            inside = ui.face(control).inset(12, 10)
            size_row = inside.cut_bottom(32, 2)
            label = inside.cut_top(22, 4)
            ui.key_cap(label, str(number + 1))
            if streak := values.streaks.get(f"{rows}x{cols}"):
                ui.text(label.cut_right(ui.width_of(str(streak), theme.SMALL), 2), str(streak), theme.SMALL)
                ui.picture((icons.star, True), *label.cut_right(18).centre, 18)
            ui.text(label, name, theme.BODY, bold=True)
            ui.picture((hedges.thumbnail, _SAMPLES[number]), *inside.centre, inside.height - 6)
            if is_custom:
                fields.size_fields(
                    ui, size_row, rows, cols, lambda r, c: preferences.change(custom_rows=r, custom_cols=c)
                )
            else:
                ui.text(size_row, f"{rows} × {cols}", theme.LARGE, align="center")

    def _big_button(self, ui: Ui, control: Control, detail: str, fur: int) -> None:
        inside = ui.face(control, "primary").inset(2 * UNIT, 10)
        ui.picture((mice.mouse_face, theme.fur(fur)), *inside.cut_left(52, 14).centre, 52)
        ui.key_cap(inside, control.key or "")
        ui.text(inside.cut_top(30, 0), control.label, theme.LARGE, bold=True)
        ui.text(inside, detail, theme.SMALL)

    def _describe_draft(self, ui: Ui, row: Rect, draft: Draft) -> None:
        ui.box(row.inset(0, -4), theme.PAPER)
        row = row.inset(UNIT, 2)
        ui.button(row.cut_right(130), _("Discard"), partial(self._ask_to_discard, draft), "X")
        if self._drafts[1:]:
            ui.button(row.cut_right(130), _("Another"), lambda: self._drafts.append(self._drafts.pop(0)), "A")
        if draft.versions[1:]:
            ui.button(row.cut_right(130), _("Earlier"), partial(self._show_versions, draft), "V")
        ui.button(row.cut_right(140), _("Continue"), partial(self._continue, draft), "C", "go")
        when = wording.date(draft.versions[0].written_at)
        ui.text(
            row.inset(UNIT, 0), _("You have an unsaved drawing from {date}.").format(date=when), theme.SMALL
        )

    def _take_drafts(self, found: list[Draft]) -> None:
        self._drafts = found

    def _ask_to_discard(self, draft: Draft) -> None:
        def discard() -> None:
            self._drafts.remove(draft)
            self._background.on_disk(partial(discard_draft, draft.name))

        answers = [Answer(_("Discard"), discard, "D", "danger")]
        Question(self.overlays, _("Discard the drawing?"), _("This cannot be undone."), answers).open()

    def _show_versions(self, draft: Draft) -> None:
        DraftDialog(self.overlays, self._background, draft, partial(self._edit, draft)).open()

    def _continue(self, draft: Draft) -> None:
        self._background.on_disk(partial(read_maze, draft.versions[0].path), partial(self._edit, draft))

    def _edit(self, draft: Draft, maze: Maze) -> None:
        self._navigator.draw_alone(SetMaze(maze), draft=(draft.name, maze))

    def _host(self) -> None:
        values = self._preferences.values
        self._navigator.host(
            _("{name}'s game").format(name=values.name), Settings(time_limit=values.time_limit)
        )

    def _configure(self, recipe: Recipe, *, keep_maze: bool = False) -> Configure:
        return Configure(
            Settings(recipe, time_limit=self._preferences.values.time_limit, keep_maze=keep_maze)
        )

    def _race(self, recipe: Recipe) -> None:
        self._navigator.play_alone(self._configure(recipe), Start())

    def _race_daily(self) -> None:
        recipe = maze_of_the_day(date.today())
        self._navigator.play_alone(self._configure(recipe), MakeMaze(recipe), Start())

    def _draw(self) -> None:
        self._navigator.draw_alone(self._configure(Recipe(), keep_maze=True))
