"""Random keys that stay the same for one home folder."""

import secrets
from functools import cache
from pathlib import Path
from typing import Literal

from filelock import FileLock

from mouserace.files.atomic import write_atomically
from mouserace.storage.folders import data_folder


def key(purpose: Literal["host", "machine"]) -> str:
    """`host` proves that a player runs the server; `machine` tells this machine's players from others."""
    return _read_or_make(data_folder() / f"{purpose}.key")


@cache
def _read_or_make(path: Path) -> str:
    fresh = secrets.token_hex(16)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(path.with_suffix(".lock")):
            if not path.exists() or not path.stat().st_size:
                write_atomically(path, fresh.encode(), private=True)
            return path.read_bytes()[:32].decode("ascii", "replace")
    except OSError:
        return fresh  # a folder that cannot be written must not stop the game
