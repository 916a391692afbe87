"""Random keys that stay the same for one home folder."""

import os
import secrets
from contextlib import suppress
from functools import cache, partial
from hashlib import sha256
from pathlib import Path
from typing import Literal

from mouserace.storage.folders import data_folder

Purpose = Literal["host", "machine"]
"""`host` proves that a player runs the server; `machine` tells this machine's players from others."""

_LENGTH = 32


def key(purpose: Purpose) -> str:
    """Where the folder has none and cannot be written, it lasts as long as this process."""
    return _read_or_make(path_of(purpose))


def is_stored(purpose: Purpose) -> bool:
    """Whether other processes get the same key."""
    return key(purpose) == _read(path_of(purpose))


def path_of(purpose: Purpose) -> Path:
    return data_folder() / f"{purpose}.key"


def digest(secret: str) -> str:
    """What is kept in place of a secret, so that no file gives the secret away."""
    return sha256(secret.encode()).hexdigest()


@cache
def _read_or_make(path: Path) -> str:
    fresh = secrets.token_hex(_LENGTH // 2)
    if not _read(path):
        # Appending needs no file lock, which some homes lack: of two processes, both read the first's key.
        with suppress(OSError):
            path.parent.mkdir(parents=True, exist_ok=True)
            with open(path, "ab", buffering=0, opener=partial(os.open, mode=0o600)) as file:
                file.write(fresh.encode())
                file.truncate(_LENGTH)
    return _read(path) or fresh


def _read(path: Path) -> str:
    with suppress(OSError):
        return path.read_bytes()[:_LENGTH].decode("ascii", "replace")
    return ""
