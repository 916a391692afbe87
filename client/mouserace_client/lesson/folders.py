"""Files and folders, on disk or in zips, behind one interface. Nothing is unpacked to be looked at."""

import io
import lzma
import os
import re
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial
from os.path import isdir, isfile, islink
from pathlib import Path

from mouserace.problem import Problem, translatable

MEGABYTE = 2**20
MOST_ZIP_MEGABYTES = 500
MOST_ZIP_FILES = 50_000
MOST_DEPTH = 40

_CLUTTER = {"__macosx", "__pycache__", "thumbs.db", "desktop.ini"}
_UNFIT_FOR_A_NAME = re.compile(r'[<>:"|?*\x00-\x1f]')
_DEVICE = re.compile(r"^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)", re.IGNORECASE)
_MARKED_AS_UTF8, _MAC_OR_LINUX = 0x800, 3
_DAMAGE = zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, ValueError


@dataclass(eq=False)
class Entry:
    path: Path
    """In a zip, it goes on from the zip's own path."""
    size: int = 0
    reader: Callable[[], bytes] | None = None
    """None for a folder."""
    members: dict[str, Entry] | None = field(default=None, repr=False)
    """Of a folder in a zip, or of a zip that has been opened."""

    @classmethod
    def on_disk(cls, path: Path) -> Entry:
        with _explaining(path):
            return cls(path) if isdir(path) else cls(path, path.stat().st_size, path.read_bytes)

    @property
    def is_folder(self) -> bool:
        return self.reader is None

    @property
    def is_zip(self) -> bool:
        return not self.is_folder and self.path.suffix.lower() == ".zip"

    def read(self) -> bytes:
        assert self.reader
        with _explaining(self.path):
            return self.reader()

    def entries(self) -> list[Entry]:
        """Of a folder or a zip, by name. Left out are hidden files and what systems leave behind."""
        if self.is_zip and self.members is None:
            self.members = _unzipped(self)
        if self.members is not None:
            found = list(self.members.values())
        else:
            with _explaining(self.path), os.scandir(self.path) as listing:
                paths = [Path(each) for each in listing]
            found = [Entry.on_disk(path) for path in paths if isdir(path) or isfile(path)]
        return sorted((each for each in found if not _is_clutter(each.path.name)), key=lambda each: each.path)

    def files(self, depth: int = 0) -> Iterator[Entry]:
        """All that a folder or a zip holds, apart from links and virtual environments."""
        entries = self.entries()
        if depth < MOST_DEPTH and not any(each.path.name == "pyvenv.cfg" for each in entries):
            for each in entries:
                if not islink(each.path):  # noqa: PTH114 (it may lead into a zip)
                    yield from each.files(depth + 1) if each.is_folder else [each]


def without_device_name(name: str) -> str:
    """On Windows, a name such as con.py stands for a device and cannot be a file's."""
    return _DEVICE.sub(r"\g<0>_", name)


def _is_clutter(name: str) -> bool:
    return name.startswith((".", "~$")) or name.lower() in _CLUTTER


def _unzipped(archive: Entry) -> dict[str, Entry]:
    too_large = Problem(
        translatable("{path} is too large. A zip may hold {files} files and {megabytes} MB."),
        path=archive.path,
        files=MOST_ZIP_FILES,
        megabytes=MOST_ZIP_MEGABYTES,
    )
    if archive.size > MOST_ZIP_MEGABYTES * MEGABYTE:
        raise too_large
    data = archive.read()
    with _explaining(archive.path):
        opened = zipfile.ZipFile(io.BytesIO(data))
    listed = opened.infolist()
    if len(listed) > MOST_ZIP_FILES or sum(each.file_size for each in listed) > MOST_ZIP_MEGABYTES * MEGABYTE:
        raise too_large
    top = Entry(archive.path, members={})
    for member in listed:
        *folders, name = re.split(r"[/\\]", _UNFIT_FOR_A_NAME.sub("_", _name_of(member)))
        inside = top
        for folder in [folder for folder in folders if folder.strip(". ")][:MOST_DEPTH]:
            inside = _members(inside).setdefault(folder, Entry(inside.path / folder, members={}))
        if name.strip(". "):
            _members(inside)[name] = Entry(
                inside.path / name, member.file_size, partial(_read, opened, member)
            )
    return _members(top)


def _name_of(member: zipfile.ZipInfo) -> str:
    """Unless a name is marked as UTF-8, it is in the encoding of the system that made the zip."""
    if member.flag_bits & _MARKED_AS_UTF8:
        return member.filename
    encoding = "utf-8" if member.create_system == _MAC_OR_LINUX else "gb18030"
    return member.orig_filename.encode("cp437").decode(encoding, "replace")


def _members(entry: Entry) -> dict[str, Entry]:
    """A damaged zip may have a file where it also has a folder."""
    return {} if entry.members is None else entry.members


def _read(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    with archive.open(member) as file:
        return file.read(member.file_size)  # no more than it claims, which is what was held to the limits


@contextmanager
def _explaining(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        wording = translatable("Cannot read {path}: {cause}")
        raise Problem(wording, path=path, cause=error.strerror or error) from error
    except _DAMAGE as error:
        wording = translatable(
            "Cannot unpack {path}: the zip is damaged, locked or of an unusual kind. Unpack it yourself."
        )
        raise Problem(wording, path=path) from error
