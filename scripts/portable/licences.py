"""The licence of everything in the portable folder, gathered in one place."""

import json
import shutil
from importlib.metadata import Distribution, distribution, distributions
from pathlib import Path

_PATTERNS = "licen*", "copying*", "notice*", "ofl*"
_NOT_COPIED = {"pip", "setuptools", "wheel", "tk", "ucrt", "tzdata", "ca-certificates"}
"""Conda installs these too, but nothing of theirs goes into the folder."""


def copy_licences(conda: Path, python: Path, licences: Path) -> None:
    for record in (json.loads(path.read_bytes()) for path in conda.glob("conda-meta/*.json")):
        texts = Path(record["extracted_package_dir"]) / "info" / "licenses"
        if texts.is_dir() and record["name"] not in _NOT_COPIED:
            shutil.copytree(texts, licences / record["name"])
    installed = distributions(path=[str(python / "Lib" / "site-packages")])
    for package in (*installed, distribution("distlib")):
        if package.name != "mouserace":
            _copy_from(package, licences / package.name)


def _copy_from(package: Distribution, folder: Path) -> None:
    texts = [file for file in package.files or () if any(Path(file.name.lower()).match(p) for p in _PATTERNS)]
    folder.mkdir(parents=True)
    for text in texts:
        shutil.copy(text.locate(), folder)
    if not texts:  # its description names the licence
        (folder / "METADATA.txt").write_text(package.read_text("METADATA") or "", encoding="utf-8")
