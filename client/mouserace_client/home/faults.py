"""The log of faults that nobody expected."""

import sys
import traceback
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from mouserace.files.atomic import write_atomically
from mouserace.storage.folders import data_folder

MAX_CHARACTERS = 200_000


def log_fault(error: BaseException) -> Path | None:
    """Returns where it was written, if anywhere. It also goes to the terminal."""
    entry = f"{datetime.now():%Y-%m-%d %H:%M:%S}\n{''.join(traceback.format_exception(error))}\n"
    print(entry, file=sys.stderr)
    path = data_folder() / "faults.log"
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        earlier = path.read_text("utf-8", "replace") if path.exists() else ""
        write_atomically(path, (earlier + entry)[-MAX_CHARACTERS:].encode(errors="replace"))
        return path
    return None
