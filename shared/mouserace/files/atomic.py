"""Saving that leaves the old file or the new one, whenever the program or the power fails."""

import errno
import os
import stat
from contextlib import suppress
from functools import partial
from pathlib import Path

_TEMPORARY = ".mouserace-{}.tmp"
_ABANDONED_AFTER_S = 600

_swept_at: dict[Path, float] = {}
"""By folder. One with thousands of replays must not be listed for every save."""


def write_atomically(path: Path, data: bytes, *, private: bool = False) -> None:
    """Create or replace a file, or raise OSError. A new private file is for its owner's eyes only."""
    target = Path(os.path.realpath(path))
    try:
        existing = target.stat().st_mode
    except FileNotFoundError:
        _replace(target, data, 0o600 if private else 0o666, exact=False)
        return
    if not stat.S_ISREG(existing):
        # A pipe or a device must not be swapped for a file, and a folder raises the right error.
        target.write_bytes(data)
    elif os.access(target, os.W_OK):
        _replace(target, data, stat.S_IMODE(existing), exact=True)
    else:
        # Renaming asks only the folder's permission, so it would go over a read-only file.
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))


def _replace(target: Path, data: bytes, permissions: int, *, exact: bool) -> None:
    # Not named after the target, whose name may already be as long as names can be.
    temporary = target.parent / _TEMPORARY.format(os.urandom(8).hex())
    try:
        with open(temporary, "xb", opener=partial(os.open, mode=permissions)) as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        if exact:
            # This undoes the umask. Memory sticks have no permissions to set.
            with suppress(PermissionError):
                temporary.chmod(permissions)
        # Only now that it is closed will Windows rename it.
        temporary.replace(target)
    except BaseException:
        with suppress(OSError):
            temporary.unlink()
        raise
    with suppress(OSError):
        _remove_abandoned(target)


def _remove_abandoned(saved: Path) -> None:
    """Deletes what killed saves left beside this file. A recent one may be a save that is still going on."""
    now = saved.stat().st_mtime  # by the disk's clock, which on a network is not ours
    if now - _swept_at.get(saved.parent, 0) < _ABANDONED_AFTER_S:
        return
    _swept_at[saved.parent] = now
    for temporary in saved.parent.glob(_TEMPORARY.format("[0-9a-f]" * 16)):
        with suppress(OSError):
            if now - temporary.stat().st_mtime > _ABANDONED_AFTER_S:
                temporary.unlink()
