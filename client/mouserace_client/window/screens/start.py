"""The first screen: one click to race alone, one to host, one to join."""

from datetime import date
from functools import partial

from msgspec.structs import replace

from mouserace.bots.levels import Level
from mouserace.mazes.recipe import Recipe
from mouserace.protocol.commands import AddBot, Configure, MakeMaze, Start
from mouserace.rules.settings import Settings
from mouserace.storage.records import Records
from mouserace_client import language, wording
from mouserace_client.background import Background
from mouserace_client.home.preferences import Preferences
from mouserace_client.language import _, ngettext
from mouserace_client.play.solo import maze_of_the_day
from mouserace_client.session.navigator import RoomNavigator
from mouserace_client.session.settings import PRESET_SIDES
from mouserace_client.window.art import farm, hedges, icons, mice
from mouserace_client.window.art.cards import game_picture
from mouserace_client.window.art.looks import Look
from mouserace_client.window.dialogs.code import CodeDialog
from mouserace_client.window.dialogs.settings import switch_language
from mouserace_client.window.parts import fields
from mouserace_client.window.parts.games import choices, describe_game_cards
from mouserace_client.window.parts.items import Item, describe_items
from mouserace_client.window.parts.page import draw_field
from mouserace_client.window.parts.pieces import describe_pieces_choice
from mouserace_client.window.parts.roster import draw_face
from mouserace_client.window.screens.routes import Routes
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.controls import Control
from mouserace_client.window.ui.overlays import Overlays
from mouserace_client.window.ui.rect import Rect
from mouserace_client.window.ui.theme import CONTROL, UNIT
from mouserace_client.window.ui.view import View
from mouserace_client.window.ui.widgets import Ui

RIVALS = 3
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
        self._bests: dict[tuple[int, int], tuple[int, int]] = {}
        self._bests_of: tuple[str, Settings] | None = None

    def update(self, now: int) -> None:
        if self._bests_of != (wanted := (self._preferences.values.name, self._settings())):
            self._bests_of, self._bests = wanted, {}
            find = partial(Records().bests_by_size, *self._bests_of)
            # The records screen says so if they cannot be read.
            self._background.in_order(find, self._take_bests, lambda problem: None)

    def describe(self, ui: Ui) -> None:
        draw_field(ui)
        page = ui.whole.centred(952, 616)
        ui.notice_area = page.inset().cut_top(80)
        self._describe_title(ui, page.cut_top(80))
        self._describe_alone(ui, ui.card(page.cut_top(384, 12), 12))
        host, join = page.cut_top(72, 12).columns(2, 2 * UNIT)
        hosting = Control(host, _("Host a game"), self.routes.host, "Enter")
        self._big_button(ui, hosting, _("Friends on this network can join you"), 3)
        joining = Control(join, _("Join a game"), self.routes.show_join, "J")
        self._big_button(ui, joining, _("Find a friend's game, or type its address"), 2)
        row = page.cut_top(CONTROL + 8, 12)
        self._describe_daily(ui, row.cut_left(210))
        others = [
            Item(_("Type a code"), lambda: CodeDialog(self.overlays, self._race_on).open(), "6"),
            Item(_("Draw a maze"), self._draw, "E"),
            Item(_("My mazes"), self._browse, "Ctrl+M"),
            Item(_("Records"), self.routes.show_records, "R"),
            Item(_("Settings"), self.routes.dialogs.open_settings, "F2"),
            Item(_("Help"), self.routes.dialogs.open_help, "F1"),
        ]
        describe_items(ui, row.columns(len(others)), others)
        ui.shortcut("Ctrl+O", self.routes.dialogs.open_file)
        if self._navigator.is_joining:
            ui.controls.all = []
            ui.layer()
            ui.box(ui.whole, theme.faded(theme.CREAM, 0.85), 0)
            ui.progress(ui.whole, _("Getting ready…"))

    def _describe_title(self, ui: Ui, area: Rect) -> None:
        preferences, name = self._preferences, self._preferences.values.name
        fur, hat = preferences.values.looks.get(name, (0, ""))
        draw_face(ui, Look(0, theme.fur(fur or 1), hat), *area.cut_left(84, 12).centre, 80)
        row = ui.caption(area.cut_right(330).inset(0, 10), _("Your name"))
        fields.name_field(ui, row.cut_left(210), name, partial(preferences.rename, 0, name), "N")
        other = "zh_CN" if language.current() == "en" else "en"
        ui.button(row, language.LANGUAGES[other], partial(switch_language, preferences, self.overlays, other))
        width = ui.text(area, _("Mouserace"), 64, theme.BARN, bold=True)
        ui.picture((farm.barn,), area.x + width + 48, area.centre[1], 68)

    def _describe_alone(self, ui: Ui, area: Rect) -> None:
        change, values = self._preferences.change, self._preferences.values
        header = area.cut_top(32, 4)
        is_built = self._settings().rules.is_built
        if values.game and not is_built:  # a party cup and Patchwork choose their own
            describe_pieces_choice(ui, header.cut_right(260), values.pieces, lambda to: change(pieces=to))
            header.cut_right(ui.text(header, _("Pieces"), theme.SMALL, theme.SOFT_INK, align="right"))
        header.cut_left(ui.text(header, _("Play alone"), theme.LARGE, bold=True), 2 * UNIT)
        ui.text(header, choices()[values.game].sentence, theme.SMALL, theme.SOFT_INK)
        describe_game_cards(ui, area.cut_top(58), values.game, lambda game: change(game=game))
        self._describe_options(ui, area.cut_bottom(54, 4))
        if is_built:
            self._describe_patchwork(ui, area)
            return
        sizes = [*((side, side) for side in PRESET_SIDES), (values.custom_rows, values.custom_cols)]
        names = _("Small"), _("Medium"), _("Large"), _("Custom")
        for number, (tile, (rows, cols), name) in enumerate(
            zip(area.columns(4, 12), sizes, names, strict=True)
        ):
            inside = ui.face(Control(tile, name, partial(self._race, Recipe(rows, cols)), str(number + 1)))
            inside = inside.inset(12, UNIT)
            bottom, top = inside.cut_bottom(28, 2), inside.cut_top(24, 2)
            if values.game == "race" and (streak := values.streaks.get(f"{rows}x{cols}")):
                top.cut_right(ui.text(top, str(streak), theme.SMALL, align="right"), 2)
                ui.picture((icons.star, True), *top.cut_right(18).centre, 18)
            ui.text(top, name, theme.LARGE, bold=True)
            ui.picture((hedges.thumbnail, _SAMPLES[number]), *inside.centre, inside.height - 2)
            is_plain = not (values.pieces and Recipe(rows, cols).has_room_for_pieces)
            best = self._bests.get((rows, cols)) if values.game and is_plain else None
            words = _("Best {figure}").format(figure=wording.best_figure(*best)) if best else ""
            if number == len(PRESET_SIDES):
                fields.size_fields(ui, bottom, rows, cols, lambda r, c: change(custom_rows=r, custom_cols=c))
                if values.game and values.pieces and is_plain:
                    words = _("Too big for pieces")
                ui.text(top, words, theme.TINY, theme.BARN, bold=True, align="right")
            else:
                ui.text(bottom, words, theme.SMALL, theme.BARN, bold=True, align="right")
                ui.text(bottom, f"{rows} × {cols}", theme.SMALL, align="left" if best else "center")

    def _describe_patchwork(self, ui: Ui, tile: Rect) -> None:
        """It has one size, so one tile takes the place of four."""
        control = Control(tile, _("Build and race"), partial(self._race, Recipe()), "1")
        inside = ui.face(control).centred(640, tile.height - 32)
        ui.picture((game_picture, "patchwork"), *inside.cut_left(inside.height, 24).centre, inside.height)
        inside = inside.centred(inside.width, 110)
        ui.text(inside.cut_top(44), control.label, theme.TITLE, theme.BARN, bold=True)
        ui.paragraph(
            inside,
            _("Make the way long and tricky. Your plot scores for the time that the others lose in it."),
        )

    def _describe_options(self, ui: Ui, area: Rect) -> None:
        change, values = self._preferences.change, self._preferences.values
        rivals: dict[Level | None, str] = {} if self._needs_rivals() else {None: _("None")}
        rivals |= wording.levels().items()
        row = ui.caption(area.cut_left(390, 12), _("Rivals"), 34)
        ui.choice(row, rivals, self._rivals(), lambda level: change(rivals=level))
        speeds = {4: _("Slow"), Settings().speed: _("Medium"), 12: _("Fast")}
        ui.choice(
            ui.caption(area.cut_left(280, 12), _("Speed"), 34),
            speeds,
            values.speed,
            lambda to: change(speed=to),
        )
        row, settings = ui.caption(area, _("Time limit"), 34), self._settings()
        if not settings.party:  # which sets its own for each round
            usual = replace(settings, time_limit=None).limit_s
            fields.time_limit_stepper(ui, row, values.time_limit, lambda to: change(time_limit=to), usual)
        else:
            ui.text(row, _("Each round has its own."), theme.SMALL, theme.SOFT_INK)

    def _describe_daily(self, ui: Ui, rect: Rect) -> None:
        today = date.today()
        days = self._preferences.days_in_a_row(today)
        inside = ui.face(Control(rect, _("Maze of the day"), self._race_daily, "5")).inset(UNIT, 2)
        if self._preferences.values.last_daily == today:
            ui.picture((icons.tick,), *inside.cut_left(24).centre, 24)
        if days:
            streak = ngettext("{count} day in a row", "{count} days in a row", days)
            ui.text(inside.cut_bottom(16, 0), streak, theme.TINY, theme.BARN, align="center")
        ui.text(inside, _("Maze of the day"), theme.SMALL, align="center")

    def _big_button(self, ui: Ui, control: Control, detail: str, fur: int) -> None:
        inside = ui.face(control, "primary").inset(2 * UNIT, 8)
        ui.picture((mice.mouse_face, theme.fur(fur)), *inside.cut_left(52, 14).centre, 52)
        ui.main_key(inside, control)
        ui.text(inside.cut_top(30, 0), control.label, theme.HEADING, bold=True)
        ui.text(inside, detail, theme.SMALL)

    def _take_bests(self, bests: dict[tuple[int, int], tuple[int, int]]) -> None:
        self._bests = bests

    def _rivals(self) -> Level | None:
        return self._preferences.values.rivals or ("normal" if self._needs_rivals() else None)

    def _needs_rivals(self) -> bool:
        settings = self._settings()
        return settings.party or settings.rules.is_built

    def _settings(self) -> Settings:
        values, is_party = self._preferences.values, self._preferences.values.game is None
        chosen = Settings(speed=values.speed, time_limit=values.time_limit, game=values.game or "race")
        return chosen.changed(party=is_party, pieces=values.pieces)

    def _race(self, recipe: Recipe) -> None:
        rivals = [AddBot(level)] * RIVALS if (level := self._rivals()) else []
        self._navigator.play_alone(Configure(replace(self._settings(), recipe=recipe)), *rivals, Start())

    def _race_daily(self) -> None:
        self._race_on(maze_of_the_day(date.today()))

    def _race_on(self, recipe: Recipe) -> None:
        settings = Settings(recipe, time_limit=self._preferences.values.time_limit, pieces=recipe.pieces)
        self._navigator.play_alone(Configure(settings), MakeMaze(recipe), Start())

    def _draw(self) -> None:
        self._navigator.draw_alone(
            Configure(Settings(time_limit=self._preferences.values.time_limit, keep_maze=True))
        )

    def _browse(self) -> None:
        values = self._preferences.values
        self._navigator.browse_alone(Configure(Settings(speed=values.speed, time_limit=values.time_limit)))
