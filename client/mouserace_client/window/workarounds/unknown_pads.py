"""On Windows and macOS pyglet leaves out a gamepad that it has no mapping for, with only a warning."""

import warnings
from collections.abc import Callable
from typing import Any

_LEFT_OUT = "has no controller mappings. Update the mappings in the Controller DB."
"""On Linux more follows, because pyglet guesses a mapping there."""


def on_unknown_pad(tell: Callable[[], object]) -> None:
    show = warnings.showwarning

    def take(message: Warning | str, *details: Any, **more: Any) -> None:
        if str(message).endswith(_LEFT_OUT):
            tell()
        else:
            show(message, *details, **more)

    warnings.showwarning = take
