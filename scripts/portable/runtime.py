"""Windows Python, cut down to what the game and students' scripts use, with the game installed in it."""

import shutil
import subprocess
import sys
from pathlib import Path

PYTHON = "3.14"

_PROGRAM = ["python.exe", "pythonw.exe", "python3*.dll", "vcruntime140*.dll", "zlib.dll"]
_LIBRARIES = "libcrypto* libssl* ffi* sqlite3* libbz2* liblzma* libexpat* libmpdec* zstd*"
"""Conda keeps these apart from the modules that load them."""
_UNUSED = "__pycache__ site-packages test _test* idlelib turtledemo ensurepip tkinter _tkinter* *.pdb"


def fetch_python(conda: Path) -> None:
    create = "micromamba", "create", "--yes", "--quiet", "--prefix", conda, "--platform", "win-64"
    subprocess.run(
        [*create, "--override-channels", "--channel", "conda-forge", f"python={PYTHON}"], check=True
    )


def copy_python(conda: Path, python: Path) -> None:
    for folder in ("DLLs", "Lib"):
        shutil.copytree(conda / folder, python / folder, ignore=shutil.ignore_patterns(*_UNUSED.split()))
    for pattern in _PROGRAM:
        for path in conda.glob(pattern):
            shutil.copy(path, python)
    for pattern in _LIBRARIES.split():
        for path in conda.glob(f"Library/bin/{pattern}.dll"):
            shutil.copy(path, python / "DLLs")
    # With this file, no other Python on the machine can get into ours through a variable or the registry.
    search_path = "DLLs", "Lib", "Lib/site-packages", "import site"
    (python / f"python{PYTHON.replace('.', '')}._pth").write_text("\n".join(search_path))


def install(requirement: Path | str, python: Path) -> None:
    """With uv, because pip would choose dependencies for the system that it runs on."""
    packages = python / "Lib" / "site-packages"
    command = [sys.executable, "-m", "uv", "pip", "install", "--quiet", "--target", packages, requirement]
    subprocess.run(
        [*command, "--python-platform", "windows", "--python-version", PYTHON, "--link-mode", "copy"],
        check=True,
    )
    shutil.rmtree(packages / "bin", ignore_errors=True)
    for origin in packages.glob("*.dist-info/direct_url.json"):  # it names the builder's own folder
        origin.unlink()
