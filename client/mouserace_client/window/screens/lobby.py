"""Between races: who is in, what will be raced, and who is ready."""

from functools import partial

from mouserace.mazes.recipe import Recipe
from mouserace.protocol import commands
from mouserace.protocol.events import SeatState
from mouserace.protocol.message import DEFAULT_ROOM
from mouserace.rules import permissions
from mouserace_client import wording
from mouserace_client.home.preferences import Preferences
from mouserace_client.language import _
from mouserace_client.session.session import Session
from mouserace_client.window.art import hedges, icons
from mouserace_client.window.dialogs.leaving import ask_if_in_a_cup
from mouserace_client.window.dialogs.options import OptionsDialog, change_recipe
from mouserace_client.window.dialogs.player import AddBotDialog, PlayerDialog
from mouserace_client.window.dialogs.podium import PodiumDialog
from mouserace_client.window.dialogs.question import Answer, Question
from mouserace_client.window.dialogs.rooms import ThisRoomDialog
from mouserace_client.window.parts.chat import describe_chat, has_chat
from mouserace_client.window.parts.invitation import describe_invitation
from mouserace_client.window.parts.race_settings import Races, describe_race_settings
from mouserace_client.window.parts.roster import draw_mark, draw_name, helps, link_notes
from mouserace_client.window.parts.scene import Scene
from mouserace_client.window.parts.scenery import draw_page
from mouserace_client.window.screens.room_screen import RoomScreen
from mouserace_client.window.screens.routes import Routes
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.keyboard import Keyboard
from mouserace_client.window.ui.overlays import Overlays
from mouserace_client.window.ui.rect import Rect
from mouserace_client.window.ui.theme import CONTROL, UNIT
from mouserace_client.window.ui.widgets import Ui


class LobbyScreen(RoomScreen):
    def __init__(
        self,
        session: Session,
        scene: Scene,
        routes: Routes,
        overlays: Overlays,
        keyboard: Keyboard,
        preferences: Preferences,
    ) -> None:
        super().__init__(session, scene, routes, overlays, keyboard)
        self._preferences = preferences

    def enter(self) -> None:
        state = self.session.state
        if state.phase == "lobby" and state.cup.is_over:  # the server was restarted over its podium
            PodiumDialog(self.overlays, state.cup, self.session.seats).open()

    def update(self, now: int) -> None:
        self.scene.update(now, solve=self.session.state.settings.keep_maze)

    def describe(self, ui: Ui) -> None:
        session, state = self.session, self.session.state
        is_private = session.destination.is_private
        title = _("Lobby") if is_private or state.title == DEFAULT_ROOM else state.title
        header, body = draw_page(ui, title, _("Leave"), self.routes.leave_room)
        if state.locked or state.password:
            ui.picture((icons.padlock,), *header.cut_left(22).centre, 22)
        if state.classroom:
            ui.tag(header.cut_left(ui.width_of(_("Classroom"), theme.TINY) + 12), _("Classroom"), theme.POND)
        describe_invitation(ui, body, self.session)
        footer = body.cut_bottom(48, 12)
        players, settings = body.cut_left(290, 12), body.cut_right(270, 12)
        self._describe_footer(ui, footer)
        self._describe_players(ui, ui.card(players, 12))
        self._describe_maze(ui, ui.card(body, 12))
        settings = ui.card(settings, 12)
        more = settings.cut_bottom(CONTROL)
        describe_race_settings(ui, settings, session, self._resize, self._set_races)
        ui.button(more, _("More options"), OptionsDialog(self.overlays, session).open, "O")
        buttons = [(_("Help"), self.routes.open_help, "F1"), (_("Settings"), self.routes.open_settings, "F2")]
        if not is_private:
            buttons.append((_("Rooms"), self.routes.open_rooms, "R"))
            buttons.append((_("This room"), ThisRoomDialog(self.overlays, session).open, "L"))
        row = header.cut_right(124 * len(buttons))
        for place, (label, action, key) in zip(row.columns(len(buttons)), reversed(buttons), strict=True):
            ui.button(place, label, action, key)
        ui.notice_area = Rect(body.x + UNIT, body.y, body.width - 2 * UNIT, body.height * 0.45)

    def _describe_footer(self, ui: Ui, footer: Rect) -> None:
        session, me = self.session, self.session.me
        middle, right = footer.inset(), footer.inset().cut_right(270)
        left = middle.cut_left(290, 12)
        middle.cut_right(270, 12)
        if me.watching:
            ui.button(middle, _("Full screen"), self.routes.toggle_full_screen, "F11")
        else:
            is_waiting = len(session.state.seats) == 1 and not session.destination.is_private
            self.describe_ready(ui, middle, _("Race without waiting") if is_waiting else None)
        if session.may(permissions.lead) and (not session.is_alone or me.watching):
            ui.button(
                right,
                _("Start now"),
                self.sending(commands.Start()),
                "Enter" if me.watching else "G",
                "primary" if me.watching else "plain",
            )
        label = _("Join the race") if me.watching else _("Just watch")
        ui.button(left, label, self.sending(commands.Watch(not me.watching)), "V")

    def _describe_players(self, ui: Ui, area: Rect) -> None:
        session, state = self.session, self.session.state
        heading = area.cut_top(24).inset(4, 0)
        players = [seat for seat in state.seats.values() if not seat.watching]
        count = _("{ready} of {all} ready").format(
            ready=sum(seat.ready for seat in players), all=len(players)
        )
        heading.cut_right(ui.text(heading, count, theme.SMALL, theme.SOFT_INK, align="right"))
        ui.text(heading, _("Players"), theme.BODY, bold=True)
        bot, second = area.cut_bottom(CONTROL).columns(2)
        seats = sorted(state.seats.values(), key=lambda seat: (seat.id not in session.seats, seat.watching))
        for seat, row in ui.rows(area, "players", seats, 44):
            may_open = seat.id in session.seats or session.may(permissions.lead)
            action = (
                PlayerDialog(self.overlays, session, self._preferences, seat.id).open if may_open else None
            )
            self._describe_seat(
                ui, ui.row_button(row, seat.name, action, "N" if seat.id == session.me.id else None), seat
            )
        ui.button(
            bot,
            _("Add a bot"),
            session.if_may(permissions.lead, AddBotDialog(self.overlays, session).open),
            "B",
        )
        ui.button(
            second, _("One player") if session.locals[1:] else _("Two players"), self._toggle_second, "2"
        )

    def _describe_seat(self, ui: Ui, row: Rect, seat: SeatState) -> None:
        session, state = self.session, self.session.state
        draw_mark(ui, row, seat.number)
        if seat.ready and not seat.watching:
            ui.picture((icons.tick,), *row.cut_right(24).centre, 24)
        if seat.id == state.owner:
            ui.picture((icons.crown,), *row.cut_right(20, 4).centre, 20)
        notes = [_("watching")] * seat.watching + helps(seat)
        if seat.level:
            notes.append(wording.levels()[seat.level])
        if state.cup.is_under_way:
            notes.append(_("{points} pts").format(points=state.cup.points_of(seat.id)))
        draw_name(ui, row, seat.name, notes + link_notes(session, seat.id), is_own=seat.id in session.seats)

    def _describe_maze(self, ui: Ui, area: Rect) -> None:
        session, state, scene = self.session, self.session.state, self.scene
        is_on_show = state.settings.keep_maze and scene.board is not None
        if has_chat(self.session):
            describe_chat(ui, area.cut_bottom(72 if is_on_show else 132), self.session)
        edit, open_, save = area.cut_bottom(CONTROL).columns(3, 4)
        ui.button(
            edit, _("Edit"), session.if_may(permissions.open_the_editor, session.pages.open_editor), "E"
        )
        ui.button(open_, _("Open"), session.if_may(permissions.edit, self.routes.open_file), "Ctrl+O")
        ui.button(save, _("Save"), self.routes.save_file if is_on_show else None, "Ctrl+S")
        races = state.settings.races
        cup = wording.cup_race(state.cup.round * state.cup.is_under_way + 1, races) if races > 1 else ""
        if state.making_maze:
            ui.progress(area, _("Making the maze…"))
        elif is_on_show:
            if area.width > area.height:
                hints = area.cut_right(138)
                places = [hints.cut_top(CONTROL - 4, 4) for _row in range(4)]
            else:
                hints = area.cut_bottom(100, 4)
                places = [place for _row in range(2) for place in hints.cut_top(CONTROL - 4, 4).columns(2, 4)]
            self.describe_hints(ui, places)
            ui.paragraph(hints, self.hint_status(), theme.TINY, theme.SOFT_INK)
            if cup:
                ui.text(area.cut_bottom(20, 2), cup, theme.SMALL, theme.SOFT_INK, align="center")
            scene.draw_on_show(ui, area)
            ui.layer()
        else:
            recipe = state.settings.recipe
            caption = cup or _("A fresh maze that nobody has seen")
            ui.text(area.cut_bottom(24), caption, theme.SMALL, theme.SOFT_INK, align="center")
            side = min(area.width, area.height, 300)
            ui.picture(
                (hedges.thumbnail, Recipe(13, 13, recipe.algorithm, seed=1)), *area.centre, side, opacity=0.5
            )
            ui.disc(*area.centre, 38, theme.PAPER)
            ui.text(area, "?", theme.HUGE, theme.BARN, bold=True, align="center")

    def _resize(self, rows: int, cols: int) -> None:
        change_recipe(self.session, self.overlays, rows=rows, cols=cols)

    def _set_races(self, races: Races) -> None:
        change, cup = partial(self.session.settings.change, races=races), self.session.state.cup
        if cup.is_under_way and races != cup.races:
            answers = [Answer(_("New cup"), change, "Enter", "danger")]
            Question(
                self.overlays, _("Start a new cup?"), _("Everybody's points go back to 0."), answers
            ).open()
        else:
            change()

    def _toggle_second(self) -> None:
        if self.session.locals[1:]:
            remove = partial(self.session.remove_player, self.session.locals[1])
            ask_if_in_a_cup(self.session, self.overlays, remove)
        else:
            self.session.add_player(self._preferences.values.second_name)
            keys = " ".join(self.keyboard.steering_keys(1))
            self.overlays.tell(_("The second player steers with {keys}.").format(keys=keys))
