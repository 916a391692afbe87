"""The preferences that follow a player into a room, and those that a room leaves behind."""

from mouserace.protocol import commands, events
from mouserace_client.home.preferences import Preferences
from mouserace_client.session.local_player import LocalPlayer
from mouserace_client.session.session import Session


def restore_looks(session: Session, preferences: Preferences) -> None:
    """Each player here gets the colour and hat that they last chose, now and whenever they are seated."""

    def restore(local: LocalPlayer, message: list[events.Event] | None = None) -> None:
        look = preferences.values.looks.get(local.name)
        if look and (message is None or isinstance(message[0], events.Welcome)):
            local.send(commands.SetLook(*look))

    restore(session.player)
    session.observers.append(restore)


def remember_classroom(session: Session, preferences: Preferences) -> None:
    """The next server that this window hosts starts with this one's Classroom switch and class rules."""

    def remember(local: LocalPlayer, message: list[events.Event]) -> None:
        state, values = session.state, preferences.values
        if (state.classroom, state.class_rules) != (values.classroom, values.class_rules):
            preferences.change(classroom=state.classroom, class_rules=state.class_rules)

    session.observers.append(remember)
