"""Needs micromamba on the PATH, and `pip install -e ".[portable]"`. The zip goes to `dist`."""

import shutil
import sys
import tempfile
import tomllib
from pathlib import Path

from scripts.portable import launchers, licences, runtime

ROOT = Path(__file__).parents[2]
NAME = "Mouserace"


def build(destination: Path) -> Path:
    with tempfile.TemporaryDirectory() as work:
        folder, conda = Path(work) / NAME, Path(work) / "conda"
        runtime.fetch_python(conda)
        runtime.copy_python(conda, folder / "python")
        runtime.install(ROOT, folder / "python")
        launchers.write_launchers(folder)
        licences.copy_licences(conda, folder / "python", folder / "Licences")
        shutil.copy(Path(__file__).with_name("Read me.txt"), folder)
        version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
        archive = destination / f"{NAME}-{version}-windows"
        return Path(shutil.make_archive(str(archive), "zip", work, NAME))


if __name__ == "__main__":
    made = build(Path(sys.argv[1]).resolve() if sys.argv[1:] else ROOT / "dist")
    print(f"{made}: {made.stat().st_size / 1e6:.1f} MB")
