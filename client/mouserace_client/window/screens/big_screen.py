"""A watcher's screens, for a television or a projector. They are read from five metres."""

from functools import partial

from mouserace.protocol import commands
from mouserace.protocol.events import RaceState
from mouserace_client import wording
from mouserace_client.clock import local_seconds
from mouserace_client.language import _, ngettext
from mouserace_client.window.art.cards import game_picture
from mouserace_client.window.art.looks import look_of
from mouserace_client.window.board.board import Board
from mouserace_client.window.parts.dares import describe_duel, shelf_items
from mouserace_client.window.parts.dashboard import describe_clock
from mouserace_client.window.parts.games import choice_in, choices
from mouserace_client.window.parts.invitation import describe_big_invitation
from mouserace_client.window.parts.items import Item, add_shortcuts, describe_items
from mouserace_client.window.parts.page import draw_field
from mouserace_client.window.parts.pieces import describe_legend
from mouserace_client.window.parts.podium import describe_podium
from mouserace_client.window.parts.quilt import describe_raced_quilt
from mouserace_client.window.parts.ranking import Line, Ranking, describe_teams, racing_lines
from mouserace_client.window.screens.race import RaceScreen
from mouserace_client.window.screens.race_menu import MenuDialog
from mouserace_client.window.screens.room_screen import RoomContext, RoomScreen
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.rect import Rect
from mouserace_client.window.ui.theme import UNIT
from mouserace_client.window.ui.widgets import Ui

AWAKE_S = 3
RESULTS_S = 6
"""In a cup, how long a round's results stay before the standings."""
TALLEST_LINE = 76
FEW = 8
"""Up to this many players are listed in one wide column."""


def _describe_controls(ui: Ui, items: list[Item]) -> None:
    """They show only while the pointer moves or one has the focus. Their keys always work."""
    bar = ui.whole.inset(UNIT).cut_bottom(64).centred(min(ui.whole.width - 16, 16 + 190 * len(items)), 64)
    awake_for = AWAKE_S - (ui.now - ui.controls.woken_at)
    if awake_for > 0 or ui.controls.focus or ui.controls.pressed:
        ui.layer()
        describe_items(ui, ui.card(bar, 10).columns(len(items)), items)
        ui.animate(max(0.2, awake_for))
    else:
        add_shortcuts(ui, items)


class _BetweenRaces(RoomScreen):
    def __init__(self, context: RoomContext) -> None:
        super().__init__(context)
        self.ranking = Ranking()

    def describe_prompt(self, ui: Ui, area: Rect) -> None:
        """What the room is waiting for. Cut from the bottom of `area`."""
        state = self.session.state
        people = [seat for seat in state.seats.values() if not (seat.watching or seat.bot)]
        if status := wording.said(self.session.mirror.you.status, widest_name=12):
            prompt = status
        elif people and not state.classroom:
            prompt = _("It starts when everybody is ready.")
        else:
            prompt = _("Press Enter to start.") if self.session.may("lead") else ""
        row = area.cut_bottom(32, 4)
        if prompt:
            width = ui.width_of(prompt, theme.HEADING, bold=True) + 4 * UNIT
            pill = row.centred(min(row.width, width), row.height)
            ui.box(pill, theme.PAPER, 16)
            ui.text(pill, prompt, theme.HEADING, bold=True, align="center")

    def describe_controls(self, ui: Ui, start: str, *more: Item) -> None:
        items = [
            Item(_("Leave"), self.routes.leave_room, "Esc"),
            Item(_("Join the race"), self.sending(commands.Watch(False)), "F3"),
            Item(_("Full screen"), self.services.full_screen.toggle, "F11"),
            *more,
        ]
        if self.session.may("lead"):
            items.append(Item(start, self.sending(commands.Start()), "Enter", "primary"))
        _describe_controls(ui, items)


class BigLobbyScreen(_BetweenRaces):
    """The way to join, the game, and every mouse as it arrives."""

    def describe(self, ui: Ui) -> None:
        session, state = self.session, self.session.state
        draw_field(ui)
        area = ui.whole.inset(2 * UNIT)
        left = area.cut_left(400, 2 * UNIT)
        game = choice_in(state.settings)
        card = ui.card(left.cut_bottom(132, 12), UNIT)
        ui.picture((game_picture, game or "party"), *card.cut_left(116).centre, 116)
        name, sentence = wording.dare(state.dare) if state.dare else choices()[game]
        ui.text(card.cut_top(48, 0), name, theme.TITLE, theme.BARN, bold=True)
        ui.paragraph(card, sentence, 18)
        if not session.destination.is_private:
            describe_big_invitation(ui, left, session, self.advise_on_firewall)
        players = sorted((seat for seat in state.seats.values() if not seat.watching), key=lambda s: s.team)
        heading = area.cut_top(48)
        if state.cup.is_under_way:
            cup = wording.cup_race(state.cup.next_round, state.cup.races)
            heading.cut_right(ui.text(heading, cup, theme.TITLE, theme.SOFT_INK, bold=True, align="right"))
        count = ngettext("{count} player", "{count} players", len(players))
        ui.text(heading, count if players else _("Waiting for players…"), 40, bold=True)
        if players:
            self.describe_prompt(ui, area)
        lines = [
            Line(
                seat.id,
                look_of(seat, seat.role),
                seat.name,
                figure=wording.teams().get(seat.team, "") if len(players) <= FEW else "",
                is_ticked=seat.ready,
            )
            for seat in players
        ]
        self.ranking.describe_all(ui, area, lines, TALLEST_LINE)
        self.describe_controls(
            ui, _("Start now"), Item(_("Set up"), partial(self.routes.set_up_room, True), "O")
        )


class BigRaceScreen(RaceScreen):
    """The whole maze, and everybody's place."""

    def describe_race(self, ui: Ui, race: RaceState, board: Board, time: int) -> None:
        area, maze, lines = ui.whole.inset(UNIT), board.maze, racing_lines(self.session)
        spare = area.width - area.height * (maze.cols + 1.4) / (maze.rows + 1.4) - UNIT
        side = area.cut_right(max(spare, 300 if len(lines) <= 16 else 460))
        self.describe_maze(ui, area, race, board, time)
        height, recipe = 120 if len(lines) <= 16 else 84, self.session.mirror.recipe
        describe_clock(ui, side, race, self.session.state.cup, time, height, recipe=recipe)
        describe_legend(ui, side, race.pieces, time, kept=48 * len(lines))
        self.ranking.describe_all(ui, side, lines, TALLEST_LINE)
        menu = Item(_("Menu"), MenuDialog(self.overlays, self.menu.columns).open, "Esc")
        _describe_controls(ui, [item for item in (menu, self.menu.pause(), self.menu.end()) if item.action])


class BigResultsScreen(_BetweenRaces):
    """The round's results and then, in a cup, the standings and the podium."""

    def __init__(self, context: RoomContext) -> None:
        super().__init__(context)
        self._standings_at = local_seconds() + RESULTS_S
        self._has_cheered = False

    def update(self, now: int) -> None:
        if self.session.state.cup.is_over and local_seconds() >= self._standings_at and not self._has_cheered:
            self._has_cheered = True
            self.services.sound.play("podium")

    def describe(self, ui: Ui) -> None:
        cup, age = self.session.state.cup, ui.now - self._standings_at
        draw_field(ui)
        area = ui.whole.inset(3 * UNIT, 2 * UNIT)
        heading = area.cut_top(64)
        if not cup.is_over:
            self.describe_prompt(ui, area)
        if cup.round and age >= 0:
            ui.text(
                heading,
                wording.headline(self.session.mirror.you.cup_headline),
                theme.HUGE,
                theme.BARN,
                bold=True,
                align="center",
            )
            describe_podium(ui, area, cup, set(), age)
        else:
            self._describe_round(ui, heading, area)
            if cup.round:
                ui.animate(-age)
        start = _("Next round") if cup.is_under_way else _("Play again")
        shelving = shelf_items(self.session, self.overlays, self.routes.dialogs.open_dare)
        self.describe_controls(ui, start, Item(_("Lobby"), self.to_lobby, "L"), *shelving)

    def _describe_round(self, ui: Ui, heading: Rect, area: Rect) -> None:
        results, seats = self.session.state.results, self.session.state.seats
        assert results
        headline = wording.headline(self.session.mirror.you.headline)
        ui.text(heading, headline, theme.HUGE, theme.BARN, bold=True, align="center")
        if duel := self.session.mirror.you.duel:
            describe_duel(ui, area.cut_top(150, 12), self.session, duel)
        if (cup := self.session.state.cup).round:
            ui.text(heading, wording.cup_race(cup.round, cup.races), theme.HEADING, theme.SOFT_INK, bold=True)
        if results.plots and self.scene.board:
            share = 0.62 if len(results.rows) <= FEW else 0.48
            describe_raced_quilt(ui, area.cut_left(area.width * share, 2 * UNIT), self.scene.board, results)
        area = area.centred(min(area.width, 720) if len(results.rows) <= FEW else area.width, area.height)
        describe_teams(ui, area, results.teams, 52)
        lines = [
            Line(
                who.seat,
                look_of(who, who.role),
                who.name,
                row.place,
                wording.outcome_of(row) if row.has_made_it or row.score == 0 else "–",
                [wording.race_time(row.time)] if results.plots and row.time is not None else [],
                is_ticked=who.seat in seats and seats[who.seat].ready,
                has_medal=row.has_made_it,
            )
            for row in results.rows
            if (who := row.entrant)
        ]
        self.ranking.describe_all(ui, area, lines, TALLEST_LINE)
