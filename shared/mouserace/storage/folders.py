"""Where settings and data live."""

import os
from pathlib import Path

import platformdirs


def settings_folder() -> Path:
    return _home() or platformdirs.user_config_path("mouserace", appauthor=False)


def data_folder() -> Path:
    return _home() or platformdirs.user_data_path("mouserace", appauthor=False)


def _home() -> Path | None:
    home = os.environ.get("MOUSERACE_HOME")
    return Path(home).expanduser().absolute() if home else None
