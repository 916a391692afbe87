"""The two programs in the portable folder. Each is distlib's launcher, which pip also uses, with our icon."""

import struct
import zipfile
from importlib.resources import files
from io import BytesIO
from pathlib import Path

import pefile

from mouserace_client.window.art.mice import mouse_face
from mouserace_client.window.ui.theme import fur

_LAUNCHERS = {"Mouserace.exe": ("w64.exe", "pythonw.exe"), "mouserace-console.exe": ("t64.exe", "python.exe")}
_MAIN = "from mouserace_client.__main__ import main\n\nmain()\n"
_ICON, _ICON_GROUP = 3, 14
_SIDES = 256, 48, 32, 16


def write_launchers(folder: Path) -> None:
    """A launcher is followed by a line that names its Python, and a zip for that to run."""
    script = BytesIO()
    with zipfile.ZipFile(script, "w") as archive:
        archive.writestr("__main__.py", _MAIN)
    for name, (launcher, python) in _LAUNCHERS.items():
        program = _with_our_icon((files("distlib") / launcher).read_bytes())
        (folder / name).write_bytes(
            program + rf"#!<launcher_dir>\python\{python}".encode() + b"\r\n" + script.getvalue()
        )


def _with_our_icon(launcher: bytes) -> bytes:
    """Each size takes the place of one of the launcher's own icons, so that nothing has to move."""
    program = pefile.PE(data=launcher)
    kinds = {kind.id: kind.directory.entries for kind in program.DIRECTORY_ENTRY_RESOURCE.entries}
    slots = {
        kind: {entry.id: entry.directory.entries[0].data.struct for entry in kinds[kind]} for kind in kinds
    }
    largest_first = sorted(slots[_ICON], key=lambda number: -slots[_ICON][number].Size)

    def fill(slot: pefile.Structure, data: bytes) -> None:
        assert len(data) <= slot.Size
        program.set_bytes_at_rva(slot.OffsetToData, data)
        slot.Size = len(data)

    group = struct.pack("<3H", 0, 1, len(_SIDES))
    for side, number in zip(_SIDES, largest_first, strict=False):
        picture = BytesIO()
        face = mouse_face(side, fur(1))
        face.quantize(24).convert("RGBA").save(picture, "PNG", optimize=True)
        fill(slots[_ICON][number], picture.getvalue())
        group += struct.pack("<4B2HIH", side % 256, side % 256, 0, 0, 1, 32, picture.tell(), number)
    (slot,) = slots[_ICON_GROUP].values()
    fill(slot, group)
    return bytes(program.write())
