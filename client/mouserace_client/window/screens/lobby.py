"""Between races: who is in, what will be raced, and who is ready."""

import secrets
from collections.abc import Callable
from functools import partial
from typing import get_args

from msgspec.structs import replace

from mouserace.mazes.pieces import MAX_SIDE_WITH_PIECES
from mouserace.mazes.recipe import SEEDS, Recipe
from mouserace.protocol import commands
from mouserace.protocol.events import SeatState
from mouserace.protocol.message import DEFAULT_ROOM
from mouserace.rules.settings import Races, Teams
from mouserace_client import wording
from mouserace_client.language import _
from mouserace_client.session.seating import MAX_LOCAL_PLAYERS
from mouserace_client.session.session import Session
from mouserace_client.session.settings import PRESET_SIDES
from mouserace_client.window.art import hedges, icons
from mouserace_client.window.art.cards import game_picture
from mouserace_client.window.art.looks import look_of
from mouserace_client.window.dialogs.options import OptionsDialog, change_recipe, warn_of_new_maze
from mouserace_client.window.dialogs.player import AddBotDialog
from mouserace_client.window.dialogs.question import Answer, Question
from mouserace_client.window.dialogs.rooms import ThisRoomDialog
from mouserace_client.window.parts.chat import describe_chat, has_chat
from mouserace_client.window.parts.games import choice_in, choices, describe_game_cards
from mouserace_client.window.parts.invitation import describe_invitation
from mouserace_client.window.parts.items import Item, describe_items
from mouserace_client.window.parts.page import draw_page
from mouserace_client.window.parts.pieces import Chosen, describe_pieces_choice
from mouserace_client.window.parts.podium import PodiumDialog
from mouserace_client.window.parts.roster import cut_face, draw_name, help_notes, link_notes
from mouserace_client.window.screens.room_screen import RoomScreen
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.controls import Action
from mouserace_client.window.ui.rect import Rect
from mouserace_client.window.ui.theme import CONTROL, UNIT
from mouserace_client.window.ui.widgets import Ui

ROW = 32


class LobbyScreen(RoomScreen):
    def enter(self) -> None:
        state = self.session.state
        if state.phase == "lobby" and state.cup.is_over:  # the server was restarted over its podium
            PodiumDialog(self.overlays, state.cup, self.session.seats).open()

    def update(self, now: int) -> None:
        self.scene.update(now, solve=self._is_on_show())

    def describe(self, ui: Ui) -> None:
        session, state = self.session, self.session.state
        is_private = session.destination.is_private
        title = _("Lobby") if is_private or state.title == DEFAULT_ROOM else state.title
        header, body = draw_page(
            ui, title, _("Leave"), self.routes.leave_room, kept=520 if is_private else 680
        )
        if state.locked or state.password:
            ui.picture((icons.padlock,), *header.cut_left(22).centre, 22)
        if state.classroom:
            ui.tag(header.cut_left(ui.width_of(_("Classroom"), theme.TINY) + 12), _("Classroom"), theme.POND)
        players = body.cut_left(290, 12)
        describe_invitation(ui, players, session, self.advise_on_firewall)
        self._describe_players(ui, ui.card(players, 12))
        self._describe_footer(ui, body.cut_bottom(52, 12))
        pick = session.if_may("lead", self._pick)
        describe_game_cards(
            ui, body.cut_top(min(200, body.height - 372), 12), choice_in(session.settings.current), pick
        )
        settings = ui.card(body.cut_right(270, 12), 12)
        self.describe_status(ui, body)
        self._describe_maze(ui, ui.card(body, 12))
        more = settings.cut_bottom(CONTROL)
        _describe_race_settings(ui, settings, session, self._resize, self._set_races, self._furnish)
        ui.button(more, _("More options"), OptionsDialog(self.overlays, session).open, "O")
        items = [
            Item(_("Algorithms"), self._show_algorithms),
            Item(_("Settings"), self.routes.dialogs.open_settings, "F2"),
            Item(_("Help"), self.routes.dialogs.open_help, "F1"),
        ]
        if not is_private:
            this_room = Item(_("This room"), ThisRoomDialog(self.overlays, session).open)
            items[:0] = this_room, Item(_("Rooms"), self.routes.dialogs.open_rooms)
        describe_items(ui, header.cut_right(112 * len(items)).columns(len(items)), items)
        ui.notice_area = Rect(body.x + UNIT, body.y, body.width - 2 * UNIT, body.height * 0.45)

    def _describe_footer(self, ui: Ui, footer: Rect) -> None:
        session, me = self.session, self.session.me
        start = Item(_("Start now"), self.sending(commands.Start(), session.may("start")), "Ctrl+Enter")
        if me.watching:
            join = Item(_("Join the race"), self.sending(commands.Watch(False)), "F3")
            big = Item(_("Big screen"), partial(self.routes.set_up_room, False))
            describe_items(ui, footer.columns(3), [join, big, start._replace(key="Enter", style="primary")])
            return
        ui.button(footer.cut_left(128), _("Big screen"), self._watch, "F3")
        if start.action and not session.is_alone:
            ui.button(footer.cut_left(110), *start)
        is_waiting = len(session.state.seats) == 1 and not session.destination.is_private
        self.describe_ready(ui, footer, _("Play without waiting") if is_waiting else None)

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
        balance = area.cut_bottom(CONTROL) if state.settings.teams and session.may("lead") else None
        seats = sorted(state.seats.values(), key=lambda s: (s.id not in session.seats, s.watching, s.team))
        for seat, row in ui.rows(area, "players", seats, 44):
            may_open = seat.id in session.seats or session.may("lead") or session.me.host
            action = partial(self.open_player, seat.id) if may_open else None
            self._describe_seat(
                ui, ui.row_button(row, seat.name, action, "N" if seat is session.me else None), seat
            )
        if balance:
            ui.button(balance, _("Balance the teams"), self.sending(commands.BalanceTeams()))
        add_bot = session.if_may(
            "lead", AddBotDialog(self.overlays, session, self.routes.dialogs.open_scripts).open
        )
        ui.button(bot, _("Add a bot"), add_bot, "B")
        has_room = len(session.locals) < MAX_LOCAL_PLAYERS
        ui.button(second, _("Add a player"), self._add_player if has_room else None)

    def _describe_seat(self, ui: Ui, row: Rect, seat: SeatState) -> None:
        session, state = self.session, self.session.state
        cut_face(ui, row, look_of(seat, seat.role))
        if seat.ready and not seat.watching:
            ui.picture((icons.tick,), *row.cut_right(24).centre, 24)
        if seat.id == state.owner:
            ui.picture((icons.crown,), *row.cut_right(20, 4).centre, 20)
        notes = link_notes(session, seat.id) + [_("watching")] * seat.watching
        if state.cup.is_under_way:
            notes.append(wording.points(state.cup.points_of(seat.id)))
        if seat.team and not seat.watching:
            notes.append(wording.teams()[seat.team])
        notes += help_notes(seat) + ([wording.levels()[seat.level]] if seat.level else [])
        draw_name(ui, row, seat.name, notes, is_own=seat.id in session.seats)

    def _is_on_show(self) -> bool:
        """Fog hides a kept maze, and Patchwork builds its own."""
        settings = self.session.state.settings
        return (
            settings.keep_maze
            and not (settings.fog or settings.rules.is_built)
            and self.scene.board is not None
        )

    def _describe_maze(self, ui: Ui, area: Rect) -> None:
        session, state, scene = self.session, self.session.state, self.scene
        is_on_show = self._is_on_show()
        items = [
            Item(_("Edit"), session.if_may("open_the_editor", session.pages.open_editor), "E"),
            Item(_("My mazes"), session.pages.open_shelf, "Ctrl+M"),
            Item(_("Save"), self.routes.dialogs.save_file if is_on_show else None, "Ctrl+S"),
        ]
        describe_items(ui, area.cut_bottom(CONTROL - 4).columns(3, 4), items)
        ui.shortcut("Ctrl+O", session.if_may("edit", self.routes.dialogs.open_file))
        if has_chat(session):
            describe_chat(ui, area.cut_bottom(52 if is_on_show else 94), session)
        if state.making_maze:
            ui.progress(area, _("Making the maze…"))
        elif is_on_show:
            side = area.cut_right(150)
            keep = session.if_may("lead", lambda on: session.settings.change(keep_maze=on))
            ui.switch(side.cut_top(28, 4), _("Keep it"), True, keep, "Y")
            self.describe_hints(ui, [side.cut_top(28, 2) for _row in range(4)])
            ui.paragraph(side, self.solving_status() or self._round(), theme.TINY, theme.SOFT_INK)
            scene.draw_on_show(ui, area)
            ui.layer()
        else:
            self._describe_fresh_maze(ui, area)

    def _describe_fresh_maze(self, ui: Ui, area: Rect) -> None:
        settings = self.session.state.settings
        side = min(area.height, area.width * 0.42)
        x, y = area.cut_left(side, 12).centre
        if settings.rules.is_built:
            ui.picture((game_picture, settings.game), x, y, side)
            where = _("On a quilt that you all build in one minute.")
        else:
            sample = Recipe(13, 13, settings.recipe.algorithm, seed=1)
            ui.picture((hedges.thumbnail, sample, settings.scenery), x, y, side)
            ui.disc(x, y, 26, theme.PAPER)
            ui.text(Rect(x, y, 0, 0).inset(-26), "?", 40, theme.BARN, bold=True, align="center")
            where = (
                _("In the room's maze, hidden by fog.")
                if settings.keep_maze
                else _("In a fresh maze that nobody has seen.")
            )
        area = area.centred(area.width, side)
        ui.paragraph(area, choices()[choice_in(settings)].sentence, 18)
        ui.paragraph(area, self._round() or where, theme.SMALL, theme.SOFT_INK)

    def _round(self) -> str:
        cup, races = self.session.state.cup, self.session.state.settings.races
        return wording.cup_race(cup.next_round, races) if races > 1 else ""

    def _show_algorithms(self) -> None:
        """The searches use the room's maze only if that gives no rival's race away."""
        session, state = self.session, self.session.state
        is_open = state.settings.keep_maze and (session.is_alone or state.hints_open)
        recipe = replace(state.settings.recipe, seed=secrets.randbelow(SEEDS))
        self.routes.show_algorithms(recipe, session.mirror.maze if is_open else None)

    def _add_player(self) -> None:
        if not self.context.seating.join_on_free_keys(self.session):
            self.overlays.tell(_("The keyboard is full. Press A on a gamepad to join."))

    def _watch(self) -> None:
        self.routes.set_up_room(False)
        self.session.send(commands.Watch())

    def _pick(self, game: str | None) -> None:
        is_new_cup = (game is None) != self.session.state.settings.party
        self._change(partial(self.session.settings.pick, game), is_new_cup=is_new_cup)

    def _resize(self, rows: int, cols: int) -> None:
        change_recipe(self.session, self.overlays, rows=rows, cols=cols)

    def _furnish(self, pieces: Chosen) -> None:
        if pieces != self.session.settings.current.pieces:
            warn_of_new_maze(self.session, self.overlays)
            self.session.settings.change(pieces=pieces)

    def _set_races(self, races: Races) -> None:
        change = partial(self.session.settings.change, races=races)
        self._change(change, is_new_cup=races != self.session.state.cup.races)

    def _change(self, change: Action, *, is_new_cup: bool) -> None:
        if is_new_cup and self.session.state.cup.is_under_way:
            answers = [Answer(_("New cup"), change, "Enter", "danger")]
            Question(
                self.overlays, _("Start a new cup?"), _("Everybody's points go back to 0."), answers
            ).open()
        else:
            change()


def _describe_race_settings(
    ui: Ui,
    area: Rect,
    session: Session,
    resize: Callable[[int, int], object],
    set_races: Callable[[Races], object],
    furnish: Callable[[Chosen], object],
) -> None:
    """A party cup chooses its own rounds, pieces, fog and tricks, and Patchwork its size and pieces."""
    settings, size, change = session.settings.current, session.settings.size, session.settings.change
    leads = session.may("lead")
    chooses = leads and not settings.party
    sizes = dict.fromkeys([*((side, side) for side in PRESET_SIDES), size])
    sides = {(rows, cols): f"{rows}×{cols}" for rows, cols in sizes}
    if not settings.rules.is_built:
        ui.choice(ui.caption(area, _("Size"), ROW), sides, size, (lambda to: resize(*to)) if leads else None)
    rounds: dict[Races, str] = {races: str(races) for races in get_args(Races)}
    ui.choice(ui.caption(area, _("Rounds"), ROW), rounds, settings.races, set_races if chooses else None)
    teams: dict[Teams, str] = {count: str(count) if count else _("None") for count in get_args(Teams)}
    row = ui.caption(area, _("Teams"), ROW)
    ui.choice(row, teams, settings.teams, (lambda count: change(teams=count)) if leads else None)
    if not (settings.party or settings.rules.is_built):
        has_room = max(size) <= MAX_SIDE_WITH_PIECES
        too_large = _("Pieces: up to {most} squares a side").format(most=MAX_SIDE_WITH_PIECES)
        row = ui.caption(area, _("Pieces") if has_room else too_large, ROW)
        describe_pieces_choice(
            ui, row, settings.pieces if has_room else (), furnish if leads and has_room else None
        )
    if not settings.party:
        fog, tricks = area.cut_top(ROW).columns(2, 0)
        ui.switch(fog, _("Fog"), settings.fog, (lambda on: change(fog=on)) if leads else None, "F")
        ui.switch(tricks, _("Tricks"), settings.tricks, (lambda on: change(tricks=on)) if leads else None)
