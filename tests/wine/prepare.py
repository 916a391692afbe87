"""Unzips the portable folder twice: once as a player would have it, and once with what the tests need."""

import shutil
import subprocess
import sys
from pathlib import Path

from scripts.portable import runtime

HERE = Path(__file__).parent
AS_UNZIPPED, FOR_TESTS = "我的 游戏", "for tests"


def make_up_for_wine(python):
    """Wine 8 lacks a few things that Windows has. None of this goes into the zip."""
    (python / "DLLs" / "_wmi.pyd").unlink()  # Wine aborts in it, and Python does without
    shutil.copy(HERE / "wine_gaps.py", python / "Lib" / "sitecustomize.py")
    # Extensions written in Rust get their random numbers from this library.
    exports = python / "exports.def"
    exports.write_text("LIBRARY bcryptprimitives.dll\nEXPORTS ProcessPrng = advapi32.SystemFunction036\n")
    link = "ld", "-m", "i386pep", "--shared", "--entry", "0", exports
    subprocess.run([*link, "--output", python / "bcryptprimitives.dll"], check=True)


if __name__ == "__main__":
    work = Path(sys.argv[1])
    (archive,) = work.glob("*.zip")
    for name in (AS_UNZIPPED, FOR_TESTS):
        shutil.unpack_archive(archive, work / name)
        make_up_for_wine(work / name / "Mouserace" / "python")
    python = work / FOR_TESTS / "Mouserace" / "python"
    next(python.glob("*._pth")).unlink()  # the tests set PYTHONPATH
    runtime.install(f"{HERE.parents[1]}[test]", python)
