"""What can be done about one player, and adding a bot."""

from functools import partial
from typing import get_args

from mouserace.protocol import commands
from mouserace.protocol.events import SeatState
from mouserace.rules.classroom import MOUSE_NAMES
from mouserace.rules.racers import FURS, MAX_HANDICAP, Hat
from mouserace.text import NAME_LENGTH, checked_name
from mouserace_client import language, wording
from mouserace_client.home.preferences import Preferences
from mouserace_client.language import _
from mouserace_client.session.local_player import LocalPlayer
from mouserace_client.session.session import Session
from mouserace_client.window.art import hats, mice
from mouserace_client.window.art.looks import look_of
from mouserace_client.window.dialogs.leaving import ask_if_in_a_cup
from mouserace_client.window.dialogs.question import Answer, Question
from mouserace_client.window.dialogs.room_dialog import RoomDialog
from mouserace_client.window.parts.fields import name_field
from mouserace_client.window.parts.roster import draw_face
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.controls import Action, Control, Entry
from mouserace_client.window.ui.overlays import Overlays
from mouserace_client.window.ui.rect import Rect
from mouserace_client.window.ui.theme import CONTROL, UNIT
from mouserace_client.window.ui.widgets import Ui


class PlayerDialog(RoomDialog):
    def __init__(self, overlays: Overlays, session: Session, preferences: Preferences, seat: int) -> None:
        super().__init__(overlays, session)
        self._preferences = preferences
        self._seat = seat

    def update(self, now: int) -> None:
        if self._seat not in self.session.state.seats:
            self.close()

    def describe(self, ui: Ui) -> None:
        session, seat = self.session, self.session.state.seats[self._seat]
        local = next((local for local in session.locals if local.mirror.seat == seat.id), None)
        may_rename = not local and session.may("run_the_server")
        body, footer = self.frame(ui, seat.name, 940 if local else 560, 420 + 24 * may_rename)
        draw_face(ui, look_of(seat, seat.role), *body.cut_left(130, 24).cut_top(190).centre, 120)
        if local:
            self._describe_look(ui, body.cut_left(366, 3 * UNIT), local, seat)
        elif may_rename:
            entry = Entry(seat.name, self._rename_other, NAME_LENGTH)
            ui.field(ui.caption(body, _("Name, which they then cannot change")), _("Name"), entry)
        self._describe_play(ui, body, local or session.player, seat)
        if local and local is not session.player:
            remove = partial(ask_if_in_a_cup, session, self.overlays, partial(session.remove_player, local))
            ui.button(footer.cut_right(160), _("Remove"), remove, "X", "danger")
        elif session.may("lead") and not local:
            ui.button(footer.cut_right(160), _("Remove"), partial(self._ask_to_remove, seat), "X", "danger")
            if not seat.bot and session.may("own"):
                hand_over = partial(self.send_and_close, commands.HandOver(seat.id))
                ui.button(footer.cut_right(180), _("Make owner"), hand_over)

    def _ask_to_remove(self, seat: SeatState) -> None:
        title = _("Remove {name}?").format(name=seat.name)
        text = "" if seat.level else _("They cannot come back unless you let them.")
        kick = partial(self.session.send, commands.Kick(seat.id))
        self.close()  # only the top dialog would notice if they left meanwhile
        Question(self.overlays, title, text, [Answer(_("Remove"), kick, "Enter", "danger")]).open()

    def _describe_look(self, ui: Ui, area: Rect, local: LocalPlayer, seat: SeatState) -> None:
        row = ui.caption(
            area, _("The host chose your name, so it stays.") if seat.naming == "given" else _("Your name")
        )
        if seat.naming == "offered":
            another = partial(self._rename, local, self._next_free_name(seat))
            ui.button(row.cut_right(150), _("Another name"), another)
        if seat.naming == "any":
            name_field(ui, row, seat.name, partial(self._rename, local), "N")
        else:
            ui.field(row, _("Your name"), None, shown=seat.name)
        rows = ui.caption(area, _("Colour"), 34), area.cut_top(34)
        for fur, cell in enumerate((cell for row in rows for cell in row.columns(FURS // 2, 4)), start=1):
            control = Control(cell, f"colour {fur}", partial(self._dress, local, fur, seat.hat))
            inside = ui.face(control, "primary" if theme.fur(fur) == look_of(seat).fur else "plain")
            ui.box(inside.inset(8, 5), theme.fur(fur), 8)
        kinds: tuple[Hat, ...] = get_args(Hat)
        for hat, cell in zip(kinds, ui.caption(area, _("Hat"), 46).columns(len(kinds), 3), strict=True):
            control = Control(cell, f"hat {hat}", partial(self._dress, local, seat.fur, hat))
            inside = ui.face(control, "primary" if hat == seat.hat else "plain")
            ui.picture((hats.hat, hat), inside.centre[0], inside.centre[1] - 3, 34)

    def _describe_play(self, ui: Ui, area: Rect, sender: LocalPlayer, seat: SeatState) -> None:
        session, teams = self.session, self.session.state.settings.teams
        if teams:
            names = {team: name for team, name in wording.teams().items() if team <= teams}
            may_change = "change_teams" not in sender.mirror.you.may_not
            change = (lambda team: sender.send(commands.SetTeam(seat.id, team))) if may_change else None
            ui.choice(area.cut_top(CONTROL), names, seat.team, change)
        ui.stepper(
            ui.caption(area, _("Handicap: quicker, and a shorter way or a larger load")),
            _("Handicap"),
            seat.handicap,
            range(MAX_HANDICAP + 1),
            session.if_may("lead", lambda steps: session.send(commands.SetHandicap(seat.id, steps))),
            shown=lambda steps: _("help +{steps}").format(steps=steps) if steps else _("None"),
        )
        aid = None if seat.bot else lambda on: sender.send(commands.SetAid(seat.id, on))
        ui.switch(area.cut_top(CONTROL, 0), _("Steering aid: follows bends, stops at forks"), seat.aid, aid)
        ui.paragraph(
            area, _("Everyone sees who has help, and it sets no records."), theme.TINY, theme.SOFT_INK
        )
        be_cat = _("Be a cat, in Cat and mice")
        ui.switch(
            area.cut_top(CONTROL), be_cat, seat.cat, lambda on: sender.send(commands.SetCat(seat.id, on))
        )

    def _next_free_name(self, seat: SeatState) -> str:
        taken = {other.name for other in self.session.state.seats.values()}
        return min(MOUSE_NAMES[language.current()], key=lambda name: (name in taken, name <= seat.name))

    def _dress(self, local: LocalPlayer, fur: int, hat: Hat) -> None:
        local.send(commands.SetLook(fur, hat))
        self._preferences.change(looks=self._preferences.values.looks | {local.name: (fur, hat)})

    def _rename(self, local: LocalPlayer, name: str) -> None:
        self._preferences.rename(self.session.locals.index(local), local.name, name)
        local.name = name
        local.send(commands.SetName(name))

    def _rename_other(self, typed: str) -> None:
        self.session.send(commands.RenamePlayer(self._seat, checked_name(typed, NAME_LENGTH)))


class AddBotDialog(RoomDialog):
    def __init__(self, overlays: Overlays, session: Session, open_scripts: Action) -> None:
        super().__init__(overlays, session)
        self._open_scripts = open_scripts

    def describe(self, ui: Ui) -> None:
        body, footer = self.frame(ui, _("Add a bot"), 520, 400, _("Cancel"))
        ui.button(footer.cut_right(240), _("Scripts from a folder…"), self._turn_to_scripts)
        natures = (
            _("Wanders and dawdles"),
            _("Explores with care"),
            _("Maps the maze as it goes"),
            _("Knows the way, except in fog"),
        )
        for number, ((level, name), nature) in enumerate(
            zip(wording.levels().items(), natures, strict=True), start=1
        ):
            line = ui.row_button(
                body.cut_top(56, 6), name, partial(self.send_and_close, commands.AddBot(level)), str(number)
            )
            ui.picture((mice.mouse_face, theme.fur(number + 4)), *line.cut_left(44, 12).centre, 44)
            ui.text(line.cut_left(110), name, theme.BODY, bold=True)
            ui.text(line, nature, theme.SMALL, theme.SOFT_INK)

    def _turn_to_scripts(self) -> None:
        self.close()
        self._open_scripts()
