"""My mazes: the server's shelf, and this machine's drafts."""

from functools import partial
from typing import Literal

from mouserace.mazes.maze import Maze
from mouserace.protocol import commands
from mouserace.protocol.shelf import MAZE_NAME_LENGTH, Card
from mouserace_client import wording
from mouserace_client.language import _
from mouserace_client.window.art import icons
from mouserace_client.window.art.thumbnails import maze_thumbnail
from mouserace_client.window.dialogs.draft import DraftDialog
from mouserace_client.window.parts.page import draw_page
from mouserace_client.window.parts.shelves import DraftShelf, ServerShelf
from mouserace_client.window.screens.room_screen import RoomContext, RoomScreen
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.controls import Control, Entry
from mouserace_client.window.ui.rect import Rect
from mouserace_client.window.ui.theme import CONTROL, UNIT
from mouserace_client.window.ui.widgets import Ui

Tab = Literal["mazes", "drafts", "deleted"]

COLUMNS, ROWS = 4, 3


class ShelfScreen(RoomScreen):
    def __init__(self, context: RoomContext) -> None:
        super().__init__(context)
        self._drafts = DraftShelf(context.services.background)
        self._shelves: dict[Tab, ServerShelf | DraftShelf] = {
            "mazes": ServerShelf(self.session, is_deleted=False),
            "drafts": self._drafts,
            "deleted": ServerShelf(self.session, is_deleted=True),
        }
        self._tab: Tab = "mazes"
        self._chosen = ""
        self._undoable: list[Card] = []
        self._was_down = False

    @property
    def _shelf(self) -> ServerShelf | DraftShelf:
        return self._shelves[self._tab]

    def enter(self) -> None:
        self.session.mirror.browsed = None
        self._switch(self._tab)

    def leave(self) -> None:
        self._drafts.close()

    def update(self, now: int) -> None:
        if self._was_down and not self.session.player.is_down:
            self._shelf.turn_to(self._shelf.page)
        self._was_down = self.session.player.is_down

    def describe(self, ui: Ui) -> None:
        pages = self.session.pages
        back = self.routes.leave_room if pages.came_for_the_shelf else pages.close_shelf
        header, body = draw_page(ui, _("My mazes"), _("Back"), back)
        open_file = self.session.if_may("edit", self.routes.dialogs.open_file)
        ui.button(header.cut_right(150), _("Open a file"), open_file, "Ctrl+O")
        tabs: dict[Tab, str] = {"mazes": _("Mazes"), "drafts": _("Drafts"), "deleted": _("Deleted")}
        ui.choice(header.cut_right(330), tabs, self._tab, self._switch)
        cards = self._shelf.cards
        chosen = min(cards or (), key=lambda card: card.id != self._chosen, default=None)
        if chosen:
            self._describe_chosen(ui, ui.card(body.cut_right(280, 12), 12), chosen)
        body = ui.card(body, 12)
        self._describe_footer(ui, body.cut_bottom(CONTROL))
        if cards is None:
            ui.progress(body, _("Reading…"))
        elif not cards:
            self._describe_nothing(ui, body.centred(600, 140))
        else:
            height = (body.height + UNIT) / ROWS - UNIT
            places = [place for _row in range(ROWS) for place in body.cut_top(height).columns(COLUMNS)]
            for card, place in zip(cards, places, strict=False):
                self._describe_card(ui, place, card, is_chosen=card is chosen)

    def _describe_nothing(self, ui: Ui, area: Rect) -> None:
        advice = {
            "mazes": _("Every maze that you draw is kept here."),
            "drafts": _("Drafts of what you draw appear here, with their earlier versions."),
            "deleted": _("Deleted mazes wait here for 30 days."),
        }
        ui.text(area.cut_top(60), advice[self._tab], theme.BODY, theme.SOFT_INK, align="center")
        if self._tab == "mazes":
            draw = self.session.if_may("open_the_editor", self._to_editor)
            ui.button(area.centred(260, 52), _("Draw a maze"), draw, "Enter", "primary", theme.LARGE)

    def _describe_footer(self, ui: Ui, row: Rect) -> None:
        shelf = self._shelf
        if self._undoable:
            ui.button(row.inset().cut_left(130), _("Undo delete"), self._undo_delete, "Ctrl+Z")
        if shelf.pages > 1:
            page, row = min(shelf.page, shelf.pages - 1), row.centred(340, row.height)
            earlier, later = (partial(shelf.turn_to, (page + way) % shelf.pages) for way in (-1, 1))
            ui.button(row.cut_left(120), _("Previous"), earlier, "PgUp")
            ui.button(row.cut_right(120), _("Next"), later, "PgDn")
            ui.text(row, f"{page + 1} / {shelf.pages}", theme.SMALL, theme.SOFT_INK, align="center")

    def _describe_card(self, ui: Ui, rect: Rect, card: Card, *, is_chosen: bool) -> None:
        name = card.notes.name or _("Unnamed maze")
        control = Control(rect, name, partial(setattr, self, "_chosen", card.id))
        inside = ui.face(control, "primary" if is_chosen else "plain").inset(UNIT, 5)
        line = inside.cut_bottom(16, 0)
        if card.best:
            line.cut_right(
                ui.text(line, wording.race_time(card.best.time or 0), theme.TINY, align="right"), 2
            )
            ui.picture((icons.trophy,), *line.cut_right(15, 2).centre, 15)
        ui.text(line, card.notes.by, theme.TINY, align="left" if card.best else "center")
        ui.text(inside.cut_bottom(20, 2), name, theme.SMALL, bold=True, align="center")
        _draw_picture(ui, inside, card)
        if card.dare:
            ui.layer()
            ui.tag(inside.cut_top(20), _("Dare"), theme.BARN)

    def _describe_chosen(self, ui: Ui, area: Rect, card: Card) -> None:
        may_edit = self.session.may("edit")
        main = area.cut_bottom(52)
        if self._tab == "deleted":
            bring_back = partial(self._shelf.delete, card, False)
            ui.button(main, _("Bring back"), bring_back, "Enter", "go", theme.LARGE)
        else:
            second, delete = area.cut_bottom(CONTROL).columns(2)
            if self._tab == "drafts":
                self._describe_draft_buttons(ui, main, second, card)
            else:
                alone = _("Take the dare") if card.dare else _("Race it")
                label = alone if self._is_private else _("Use this maze")
                use, edit = partial(self._use, card), partial(self._edit, card)
                ui.button(main, label, use if may_edit else None, "Enter", "primary", theme.LARGE)
                ui.button(second, _("Edit"), edit if may_edit else None, "E")
            ui.button(delete, _("Delete"), partial(self._delete, card) if card.is_yours else None, "X")
        _draw_picture(ui, area.cut_top(area.width, 12), card)
        if card.is_yours and self._tab == "mazes":
            entry = Entry(card.notes.name[:MAZE_NAME_LENGTH], partial(self._name, card), MAZE_NAME_LENGTH)
            ui.field(area.cut_top(CONTROL), _("Name this maze"), entry, key="N")
        else:
            ui.text(area.cut_top(CONTROL), card.notes.name or _("Unnamed maze"), theme.LARGE, bold=True)
        lines = [_("by {name}").format(name=card.notes.by)] * bool(card.notes.by)
        lines += [f"{card.rows} × {card.cols}"] * bool(card.rows)
        if card.best:
            time = wording.race_time(card.best.time or 0)
            lines.append(_("Best: {time} by {name}").format(time=time, name=card.best.name))
        if card.dare:
            ghost = _("{name}'s ghost").format(name=card.dare.name)
            lines.append(f"{ghost}: {wording.race_time(card.dare.time or 0)}")
        for line in lines:
            ui.text(area.cut_top(22, 2), line, theme.SMALL, theme.SOFT_INK)

    def _describe_draft_buttons(self, ui: Ui, main: Rect, second: Rect, card: Card) -> None:
        assert self._drafts.drafts
        draft, may_edit = self._drafts.drafts[card.id], self.session.may("edit")
        carry_on = partial(self._continue, card.id)
        action = partial(carry_on, card.picture) if card.picture and may_edit else None
        ui.button(main, _("Continue"), action, "Enter", "go", theme.LARGE)

        def look_back() -> None:
            DraftDialog(self.overlays, self.services.background, draft, carry_on).open()

        ui.button(second, _("Earlier"), look_back if draft.versions[1:] and may_edit else None)

    @property
    def _is_private(self) -> bool:
        return self.session.destination.is_private

    def _switch(self, tab: Tab) -> None:
        self._tab, self._undoable = tab, []
        self._shelf.turn_to(0)

    def _name(self, card: Card, name: str) -> None:
        if name != card.notes.name[:MAZE_NAME_LENGTH]:
            self.session.send(commands.NameMaze(card.id, name))
            self._chosen = card.id
            self._shelf.turn_to(0)

    def _delete(self, card: Card) -> None:
        self._undoable.append(card)
        self._shelf.delete(card)

    def _undo_delete(self) -> None:
        card = self._undoable.pop()
        self._chosen = card.id
        self._shelf.delete(card, False)

    def _use(self, card: Card) -> None:
        self.session.send(commands.PickMaze(card.id))
        if self._is_private and not card.dare:
            self.session.send(commands.Start("same"))
        elif self._is_private:
            self.routes.dialogs.open_dare(card.id)
        else:
            self.session.pages.close_shelf()
            self.session.pages.leave_results()

    def _edit(self, card: Card) -> None:
        self.session.send(commands.PickMaze(card.id))
        self._to_editor()

    def _continue(self, name: str, maze: Maze) -> None:
        self.session.send(commands.SetMaze(maze))
        self.session.drafting.continue_from(name, maze)
        self._to_editor()

    def _to_editor(self) -> None:
        pages = self.session.pages
        pages.close_shelf()
        pages.leave_results()
        pages.open_editor()


def _draw_picture(ui: Ui, area: Rect, card: Card) -> None:
    side = min(area.width, area.height)
    if maze := card.picture:
        is_whole = (maze.rows, maze.cols) == (card.rows, card.cols)
        ui.picture((maze_thumbnail, maze, card.notes.scenery or "hedge", is_whole), *area.centre, side)
    else:
        ui.box(area.centred(side, side), theme.DUSK if card.dare else theme.SAND)
        ui.text(area, "?", theme.TITLE, theme.WHITE, bold=True, align="center")
