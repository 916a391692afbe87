"""What screens and dialogs have in common."""

from mouserace_client.play.actions import PlayerAction
from mouserace_client.window.ui.widgets import Ui


class View:
    """Each frame calls `update`, which may change things, and then `describe`, which only draws."""

    def update(self, now: int) -> None:
        """`now` is the local time, in microseconds."""

    def describe(self, ui: Ui) -> None:
        """Say what is where, for one frame."""
        raise NotImplementedError

    def act(self, action: PlayerAction, now: int) -> bool:
        """Returns whether it had a use for the action."""
        return False

    def take_key(self, chord: str) -> bool:
        """Returns whether it used the key, which nothing else then sees."""
        return False

    def release_key(self, name: str) -> None:
        pass

    def enter(self) -> None:
        """This screen has come up, perhaps not for the first time."""

    def leave(self) -> None:
        """Another screen has taken this one's place."""
