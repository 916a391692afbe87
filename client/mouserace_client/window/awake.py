"""Holds off sleep and the screen saver. Neither a gamepad nor a phone counts as activity to the system."""

from contextlib import ExitStack


class Awake:
    def __init__(self) -> None:
        self._hold: ExitStack | None = None

    def keep(self, is_wanted: bool) -> None:
        if is_wanted and self._hold is None:
            from wakepy import keep  # slow to import, and never needed alone

            self._hold = ExitStack()
            self._hold.enter_context(keep.presenting(on_fail="pass"))
        elif not is_wanted and self._hold is not None:
            self._hold.close()
            self._hold = None
