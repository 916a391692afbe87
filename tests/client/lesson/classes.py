"""Makes what pupils hand in, and runs it as grading does."""

import io
import threading
import zipfile
from pathlib import Path

from mouserace.rules.settings import Settings
from mouserace_client.lesson.courses import Course
from mouserace_client.lesson.pupils import roster_of
from mouserace_client.lesson.runs import runs_of
from mouserace_client.lesson.trials import TrialsJob
from tests.shared.mazes.sketches import sketch

CAREFUL = "def steer(mouse):\n    return min(mouse.exits, key=mouse.visits)\n"


def write(files):
    for name, data in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(data.encode() if isinstance(data, str) else data)


def zipped(files, system=3):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
            archive.filelist[-1].create_system = system
    return data.getvalue()


def corridors(*lengths):
    """A script tells them apart by `mouse.size[1]`."""
    return [Course(sketch(f"S{'.' * (length - 2)}G"), str(length)) for length in lengths]


def runs(name, courses=None, *, seconds=3, folder="."):
    """Those of one pupil of the class in `folder`."""
    [pupil] = (pupil for pupil in roster_of([Path(folder)]).pupils if pupil.name == name)
    with pupil.workplace() as workplace:
        job = TrialsJob(workplace, Settings(), seconds, keeps_thoughts=False)
        return list(runs_of(job, name, courses or corridors(5), threading.Event()))
