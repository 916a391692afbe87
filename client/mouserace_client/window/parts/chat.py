"""The latest lines of chat, over a field for one more."""

from mouserace.protocol import commands
from mouserace.text import CHAT_LENGTH, plain
from mouserace_client.language import _
from mouserace_client.session.session import Session
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.canvas import LINE_HEIGHT
from mouserace_client.window.ui.controls import Entry
from mouserace_client.window.ui.rect import Rect
from mouserace_client.window.ui.theme import CONTROL
from mouserace_client.window.ui.widgets import Ui


def has_chat(session: Session) -> bool:
    return session.may("chat") and not session.destination.is_private


def describe_chat(ui: Ui, area: Rect, session: Session) -> None:
    if not has_chat(session):
        return
    area = area.inset()
    entry = Entry("", lambda text: session.send(commands.Say(text)), CHAT_LENGTH)
    ui.field(area.cut_bottom(CONTROL - 4, 4), _("Say something"), entry, key="C")
    height = theme.SMALL * LINE_HEIGHT
    for said in reversed(session.mirror.chat):
        lines = ui.lines_of(f"{plain(said.name)}: {plain(said.text)}", area.width - 16, theme.SMALL)
        for number, line in reversed(list(enumerate(lines))):
            if area.height < height:
                return
            row = area.cut_bottom(height, 0)
            dot = row.cut_left(12, 4)
            if number == 0:
                ui.disc(*dot.centre, 5, theme.fur(said.fur or said.number))
            ui.text(row, line, theme.SMALL)
