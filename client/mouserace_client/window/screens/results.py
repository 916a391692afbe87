"""After a race: who made it, the cup's standings, and one obvious way on."""

from datetime import date
from functools import partial

from mouserace.mazes.codes import code_of
from mouserace.protocol import commands
from mouserace.rules.clock import SECOND
from mouserace.rules.results import Result, Results
from mouserace.storage.records import Records
from mouserace_client import wording
from mouserace_client.clock import local_seconds
from mouserace_client.language import _
from mouserace_client.play import solo
from mouserace_client.window.parts.chat import describe_chat
from mouserace_client.window.parts.dares import describe_duel, shelf_items
from mouserace_client.window.parts.items import Item, describe_items
from mouserace_client.window.parts.page import draw_page
from mouserace_client.window.parts.placings import FEW, describe_placings
from mouserace_client.window.parts.podium import describe_podium
from mouserace_client.window.parts.quilt import describe_raced_quilt
from mouserace_client.window.parts.stars import BEST_AT_S, Verdict, describe_stars
from mouserace_client.window.screens.room_screen import RoomContext, RoomScreen
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.rect import Rect
from mouserace_client.window.ui.theme import UNIT
from mouserace_client.window.ui.widgets import Style, Ui


class ResultsScreen(RoomScreen):
    def __init__(self, context: RoomContext) -> None:
        super().__init__(context)
        session, results, maze = self.session, self.session.state.results, self.session.mirror.maze
        assert results
        self._opened_at = local_seconds()
        self._shows_podium = session.state.cup.is_over
        self._streak = 0
        self._best: tuple[int, int] | None = None
        """This player's best time and score from before the race."""
        self._offers_another_try = results.code is None  # a new maze would replace one that was made by hand
        people = [row for row in results.rows if not row.entrant.bot]
        self._alone = people[0] if len(people) == 1 and people[0].entrant.seat == session.me.id else None
        if results.plots:  # a quilt is raced once, so it has no stars and no best
            self._alone = None
        if self._shows_podium:
            context.services.sound.play("podium")
        if self._alone and maze and not self._is_cup:
            self._count_streaks(results, self._alone, f"{maze.rows}x{maze.cols}")
            self._look_up_best(self._alone)
            if self._alone.outcome == "gave_up" and session.giving_up_shows_the_way:
                self._offers_another_try = True
                session.hints.show_the_way(maze)

    @property
    def _is_cup(self) -> bool:
        return self.session.state.cup.round > 0

    def update(self, now: int) -> None:
        self._shows_podium &= self._is_cup  # the owner may have begun another
        self.scene.update(now)

    def describe(self, ui: Ui) -> None:
        session, results, cup = self.session, self.session.state.results, self.session.state.cup
        assert results
        you = session.mirror.you
        title = wording.headline(you.cup_headline if self._shows_podium else you.headline)
        if self.session.hints.shows_the_way:
            title = _("This was the way")
        header, body = draw_page(ui, title, _("Leave"), self.routes.leave_room, kept=480)
        self._describe_next(ui, body.cut_bottom(52, 12))
        self.describe_status(ui, body)
        watch = partial(self.routes.show_replay, replay) if (replay := session.records.replay) else None
        copy = partial(self._copy, results.code, results.game) if results.code else None
        invitation: Style = "go" if self.session.hints.shows_the_way else "plain"
        items = [
            Item(_("Save"), self.routes.dialogs.save_file, "Ctrl+S"),
            Item(_("Copy maze code"), copy, "Ctrl+C"),
            Item(_("Replay"), watch, "V"),
            Item(_("Algorithms"), partial(self._show_algorithms, results), style=invitation),
        ]
        places = [header.cut_right(width, 6) for width in (120, 96, 150, 90)]
        describe_items(ui, reversed(places), items)
        if self._shows_podium:
            describe_podium(ui, body, cup, session.seats, ui.now - self._opened_at)
        elif results.plots and self.scene.board:
            table = body.cut_right(max(body.width * 0.4, 480 if self._is_cup else 380), 2 * UNIT)
            self._describe_table(ui, ui.card(table, 10), results)
            describe_raced_quilt(ui, body, self.scene.board, results)
        elif len(results.rows) <= FEW and self.scene.board:
            table = body.cut_right(max(540, body.width / 2), 2 * UNIT)
            self._describe_table(ui, ui.card(table), results)
            self.scene.draw_race(ui, body, follow=False)
            ui.notice_area = table.inset(UNIT)
        else:
            self._describe_table(ui, ui.card(body, 10), results)

    def _describe_table(self, ui: Ui, area: Rect, results: Results) -> None:
        count = len(results.rows)
        if count <= FEW - 2 and not results.plots and (replay := self.session.records.replay):
            name = wording.maze_name(results.code, replay.maze.rows, replay.maze.cols, replay.played_at)
            ui.text(area.cut_top(20, 4), name, theme.BODY, bold=True, align="center")
        if results.code and count <= FEW:
            ui.text(area.cut_top(14, 2), results.code, theme.TINY, theme.SOFT_INK, align="center")
        if duel := self.session.mirror.you.duel:
            describe_duel(ui, area.cut_top(120, 12), self.session, duel)
        elif self._alone and count <= 5 and not results.teams and not self._is_cup:
            place = area.cut_top(140 if count > 1 else 240)
            describe_stars(ui, place, self._verdict(results, self._alone), ui.now - self._opened_at)
        if count <= FEW and area.height - count * 44 > 170:
            describe_chat(ui, area.cut_bottom(100), self.session)
        describe_placings(ui, area, self.session.state, self.session.seats)

    def _verdict(self, results: Results, result: Result) -> Verdict:
        race, best, pace = self.session.state.race, self._best, self.session.mirror.settings.pace
        perfect, is_new_best = solo.perfect_time(results.shortest, pace), self._is_new_best(result)
        notes = [_("Perfect time: {time}").format(time=wording.race_time(perfect))] * (result.score is None)
        if best:
            note = _("New best! It was {time}") if is_new_best else _("Your best: {time}")
            notes.append(note.format(time=wording.best_figure(*best)))
        if self._streak > 1:
            notes.append(_("{count} in a row").format(count=self._streak))
        steps_possible = ((race and race.limit) or SECOND) // pace
        return Verdict(result, solo.stars(result, perfect, steps_possible), notes, is_new_best)

    def _is_new_best(self, result: Result) -> bool:
        results, best = self.session.state.results, self._best
        if not (results and best and results.sets_records(result)):
            return False
        time, score = best
        return (result.score or 0) > score or (result.time or 0) < time

    def _describe_next(self, ui: Ui, footer: Rect) -> None:
        session, settings = self.session, self.session.state.settings
        is_mid_cup, leads = session.state.cup.is_under_way, session.may("lead")
        label = _("Next round") if is_mid_cup else _("Play again")
        start = self.sending(commands.Start(None if is_mid_cup or settings.keep_maze else "new"))
        same = Item(_("Same maze"), self.sending(commands.Start("same")), "Y")
        main = footer.cut_right(300 + 110 * len(session.locals[1:]))
        items = [Item(_("Lobby"), self.to_lobby, "L")]
        if self._is_cup:
            items.append(Item(_("This round") if self._shows_podium else _("Standings"), self._flip, "Z"))
        if session.pages.came_from_editor:
            ui.button(main, _("Back to drawing"), self.back_to_drawing, "Enter", "primary", theme.LARGE)
            items += [same._replace(label=_("Try again"))] * leads
        elif not (leads and session.is_one_person):
            self.describe_ready(ui, main, label)
            items += [same] * (leads and not self._is_cup)
            if session.may("start") and session.me.ready:
                items.append(
                    Item(_("Don't wait"), start if leads else self.sending(commands.Start()), "Ctrl+Enter")
                )
        elif self._is_cup or session.mirror.settings.rules.is_built:
            ui.button(main, label, start, "Enter", "primary", theme.LARGE)
            items += [same] * (not self._is_cup)
        else:
            new = Item(_("New maze"), self.sending(commands.Start("new")), "Ctrl+N")
            first, second = (
                (same._replace(label=_("Try again")), new) if self._offers_another_try else (new, same)
            )
            ui.button(main, first.label, first.action, "Enter", "primary", theme.LARGE)
            items += [second, Item(_("Next, harder"), self._harder, "U")]
        items += shelf_items(session, self.overlays, self.routes.dialogs.open_dare)
        describe_items(ui, footer.cut_left(min(footer.width, 170 * len(items))).columns(len(items)), items)

    def _count_streaks(self, results: Results, result: Result, size: str) -> None:
        preferences, today = self.services.preferences, date.today()
        if results.game == "race":
            is_clean = result.time is not None and not result.hinted
            self._streak = preferences.count_streak(self.session.race_key, size, is_clean_finish=is_clean)
            if result.time is not None and results.code == code_of(solo.maze_of_the_day(today)):
                preferences.count_daily(today)

    def _look_up_best(self, result: Result) -> None:
        def take(best: tuple[int, int] | None) -> None:
            self._best = best
            if self._is_new_best(result):
                background.call_later(BEST_AT_S, partial(self.services.sound.play, "best"))

        background, replay = self.services.background, self.session.records.replay
        if replay:
            find = partial(Records().best_before, result.entrant.name, replay)
            background.in_order(find, take, lambda problem: None)  # storing the race has said what is wrong

    def _show_algorithms(self, results: Results) -> None:
        session = self.session
        recipe = (results.code and wording.recipe_of(results.code)) or session.state.settings.recipe
        self.routes.show_algorithms(
            recipe, session.mirror.maze, is_route_seen=self.session.hints.shows_the_way
        )

    def _flip(self) -> None:
        self._shows_podium, self._opened_at = not self._shows_podium, local_seconds()

    def _copy(self, code: str, game: str) -> None:
        self.services.copy_text(code)
        if game == "race":
            advice = _("Copied {code}. To race this maze again, choose Type a code on the start screen.")
        else:
            advice = _(
                "Copied {code}. To play this maze again, pick this game in a lobby and open More options."
            )
        self.overlays.tell(advice.format(code=code))

    def _harder(self) -> None:
        settings = self.session.settings
        settings.change(recipe=solo.harder(settings.current.recipe))
        self.session.send(commands.Start("new"))
