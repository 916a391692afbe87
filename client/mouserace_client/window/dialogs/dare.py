"""A maker dares others to beat their ghost: at this keyboard, in this room, or by the QR code."""

from collections.abc import Callable
from functools import partial

from mouserace.problem import Problem, translatable
from mouserace.protocol import commands
from mouserace.protocol.shelf import Finish, Run
from mouserace.text import NAME_LENGTH, checked_name, name_key
from mouserace_client import wording
from mouserace_client.language import _
from mouserace_client.session.session import Session
from mouserace_client.window.art import mice
from mouserace_client.window.dialogs.room_dialog import RoomDialog
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.controls import Entry
from mouserace_client.window.ui.overlays import Overlays
from mouserace_client.window.ui.theme import CONTROL, UNIT
from mouserace_client.window.ui.widgets import Ui


class DareDialog(RoomDialog):
    def __init__(
        self, overlays: Overlays, session: Session, host: Callable[..., object], maze_id: str
    ) -> None:
        """`host` opens a room to guests, and sends it the commands that it is given."""
        super().__init__(overlays, session)
        self._host, self._maze_id = host, maze_id
        self._chosen_fog: bool | None = None
        self._name = ""

    @property
    def _fog(self) -> bool:
        return self.session.state.settings.fog if self._chosen_fog is None else self._chosen_fog

    @property
    def _maker(self) -> Finish | Run | None:
        own = self.session.mirror.you.on_shelf
        return own.finish if own else self.session.state.dare

    @property
    def _dare(self) -> list[commands.Command]:
        """A guest's dare is taken as they left it."""
        return [commands.Dare(fog=self._fog)] if self.session.mirror.you.on_shelf else []

    def first_field(self) -> str | None:
        return _("Who takes the dare?") if self.session.is_one_person else None

    def describe(self, ui: Ui) -> None:
        session, own = self.session, self.session.mirror.you.on_shelf
        is_here = session.is_one_person
        body, footer = self.frame(ui, _("Dare a friend"), 600, 340 if is_here else 260, _("Cancel"))
        top = body.cut_top(56, 12)
        ui.picture((mice.mouse_face, theme.fur(0)), *top.cut_left(56, 12).centre, 56, opacity=0.8)
        if run := self._maker:
            ui.text(top.cut_top(30, 0), _("Who can beat {name}'s ghost?").format(name=run.name), theme.LARGE)
            ui.text(top, wording.race_time(run.time or 0), theme.LARGE, theme.BARN, bold=True)
        choose_fog = partial(setattr, self, "_chosen_fog") if own else None
        ui.switch(body.cut_top(CONTROL).cut_left(200), _("In fog"), self._fog, choose_fog)
        if is_here:
            row = ui.caption(body, _("At this keyboard"), CONTROL + UNIT)
            go = row.cut_right(150)
            ui.field(
                row,
                _("Who takes the dare?"),
                Entry(self._name, self._take_name, NAME_LENGTH, self._race_here),
            )
            ui.button(go, _("Go!"), self._race_here, "Enter", "primary")
        if session.destination.is_private:
            ui.button(footer.cut_right(180), _("By QR code"), self._open_to_phones)
        else:
            ui.button(footer.cut_right(180), _("Dare everybody"), self._dare_the_room, "Enter", "go")
        if own and session.state.dare:
            ui.button(
                footer.cut_right(160), _("End the dare"), partial(self.send_and_close, commands.Dare(False))
            )

    def _take_name(self, typed: str) -> None:
        self._name = ""
        if self._maker and name_key(typed) == name_key(self._maker.name):
            raise Problem(translatable("Type another name than the maker's."))
        self._name = checked_name(typed, NAME_LENGTH) if typed.strip() else ""

    def _race_here(self) -> None:
        if not self._name:
            self.overlays.report(Problem(translatable("Type another name than the maker's.")))
            return
        self.close()
        self.session.send_between_races(*self._dare)
        self.session.challenger.race_as(self._name)

    def _dare_the_room(self) -> None:
        self.close()
        self.session.send_between_races(*self._dare)
        self.session.pages.leave_results()
        if self.session.may("run_the_race"):
            self.session.send(commands.ToLobby())

    def _open_to_phones(self) -> None:
        """This window becomes the big screen, which has the QR code."""
        self._host(commands.PickMaze(self._maze_id), *self._dare, commands.Watch())
