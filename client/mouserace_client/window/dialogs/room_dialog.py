"""What the dialogs of a room share."""

from mouserace.protocol.commands import Command
from mouserace_client.session.session import Session
from mouserace_client.window.ui.overlays import Dialog, Overlays


class RoomDialog(Dialog):
    def __init__(self, overlays: Overlays, session: Session) -> None:
        super().__init__(overlays)
        self.session = session

    def send_and_close(self, command: Command) -> None:
        self.session.send(command)
        self.close()
