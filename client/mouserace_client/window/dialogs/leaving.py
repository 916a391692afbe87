"""What a player is asked before they leave a room."""

from collections.abc import Callable
from functools import partial

from mouserace.rules.settings import BETWEEN_RACES
from mouserace_client.language import _
from mouserace_client.session.navigator import RoomNavigator
from mouserace_client.session.session import Session
from mouserace_client.window.dialogs.question import Answer, Question
from mouserace_client.window.ui.overlays import Overlays


def ask_if_in_a_cup(
    session: Session, overlays: Overlays, leave: Callable[[], object], *, ends_it: bool = False
) -> None:
    if not session.is_in_a_cup:
        leave()
        return
    text = _("Your points are kept if you come back under the same name before it ends.")
    answers = [Answer(_("Leave"), leave, "Enter", "danger")]
    text = _("The cup ends here.") if ends_it else text
    Question(overlays, _("Leave the cup?"), text, answers, outlasts_screens=True).open()


def leave_room(
    navigator: RoomNavigator, overlays: Overlays, then: Callable[[], object], *, is_quitting: bool = False
) -> None:
    """Asks first if guests, a cup or a race would suffer. Closing the window skips the race's question."""

    def go(*, stop_server: bool = True) -> None:
        navigator.leave(stop_server=stop_server)
        then()

    def decide(has_guests: bool) -> None:
        session = navigator.session
        if any(dialog.outlasts_screens for dialog in overlays.dialogs):
            return  # we are asking already
        if has_guests:
            text = _("Guests are still here. The server can stay up until the last of them has gone.")
            answers = [
                Answer(_("Leave it running"), partial(go, stop_server=False), "Enter", "primary"),
                Answer(_("Stop the server"), go, "X", "danger"),
            ]
            Question(overlays, _("Stop the server?"), text, answers, outlasts_screens=True).open()
        elif session and session.is_in_a_cup:
            ask_if_in_a_cup(session, overlays, go, ends_it=session.destination.is_private)
        elif session and session.state.phase not in BETWEEN_RACES and not is_quitting:
            leave = [Answer(_("Leave"), go, "Enter", "danger")]
            Question(overlays, _("Leave the race?"), _("You will go back to the start screen."), leave).open()
        else:
            go()

    navigator.look_for_guests(decide)
