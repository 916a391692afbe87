"""What a file browser shows of a folder."""

import os
import stat
import sys
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

from mouserace.problem import Problem, translatable


class Listed(NamedTuple):
    is_file: bool
    path: Path


class Listing(NamedTuple):
    folder: Path
    entries: list[Listed]
    """Folders first."""


def list_folder(folder: Path, suffixes: Collection[str]) -> Listing:
    try:
        with os.scandir(folder) as found:
            entries = [
                Listed(not os.path.isdir(entry), Path(entry)) for entry in found if not _is_hidden(entry)
            ]
    except OSError as error:
        raise Problem(
            translatable("Cannot read {path}: {cause}"), path=folder, cause=error.strerror
        ) from error
    wanted = [entry for entry in entries if not entry.is_file or entry.path.suffix.lower() in suffixes]
    wanted.sort(key=lambda entry: (entry.is_file, entry.path.name.casefold()))
    return Listing(folder.resolve(), wanted)


def drives() -> list[Path]:
    """On Windows, where going up a folder never leads to another one."""
    if sys.platform != "win32":
        return []
    return [Path(drive) for drive in os.listdrives()]


def _is_hidden(entry: os.DirEntry[str]) -> bool:
    if (
        sys.platform == "win32"
        and entry.stat(follow_symlinks=False).st_file_attributes & stat.FILE_ATTRIBUTE_HIDDEN
    ):
        return True
    return entry.name.startswith(".")
