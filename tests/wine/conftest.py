"""A fresh Wine prefix. `.ci/windows` prepares the rest."""

import os
import subprocess
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.support.windows import display
from tests.wine.prepare import AS_UNZIPPED, FOR_TESTS

ROOT = Path(__file__).parents[2]
GAME, TESTING = (ROOT / "dist" / "wine" / name / "Mouserace" for name in (AS_UNZIPPED, FOR_TESTS))
WINE = "bash", "-c", 'exec wine "$@" 2> >(cat >&2)', "-"
"""Windows Python will not start if its errors go straight to a Linux file."""


@pytest.fixture(scope="session")
def stick(tmp_path_factory):
    """The folder that is drive E."""
    return tmp_path_factory.mktemp("stick")


@pytest.fixture(scope="session")
def screen(tmp_path_factory, stick):
    with display(1440, 900) as name, pytest.MonkeyPatch.context() as patch:
        patch.setenv("WINEPREFIX", str(tmp_path_factory.mktemp("prefix")))
        patch.setenv("WINEDLLOVERRIDES", "winedbg.exe,winemenubuilder.exe,mscoree,mshtml=")
        for variable, value in {"WINEDEBUG": "-all", "LANG": "C.UTF-8", "DISPLAY": name}.items():
            patch.setenv(variable, value)
        subprocess.run(["wine", "winecfg", "-v", "win10"], check=True)
        subprocess.run(["wineserver", "-w"], check=True)  # drives are counted when it next starts
        Path(os.environ["WINEPREFIX"], "dosdevices", "e:").symlink_to(stick)
        yield name
        subprocess.run(["wineserver", "-k"], check=False)  # all that runs in this prefix, and nothing else


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def run(screen, tmp_path):
    """Runs a Windows program to its end. Its output is bytes."""

    def run_program(*command, cwd=tmp_path, **environment):
        command = ["wine", *map(str, command)]
        return subprocess.run(command, input=b"", capture_output=True, cwd=cwd, env=os.environ | environment)

    return run_program
