"""The scripts, or the mazes, in a folder, and what to call each script."""

from collections import Counter
from collections.abc import Collection, Sequence
from os.path import isfile, realpath
from pathlib import Path

from mouserace.problem import Problem, translatable
from mouserace.text import plain


def files_in(folder: Path, suffixes: Collection[str]) -> list[Path]:
    """By name. Hidden files are left out, such as those that macOS leaves on memory sticks."""
    try:
        paths = [path for path in folder.iterdir() if not path.name.startswith(".") and isfile(path)]
    except OSError as error:
        wording = translatable("Cannot read {path}: {cause}")
        raise Problem(wording, path=folder, cause=error.strerror) from error
    if found := sorted(path for path in paths if path.suffix.lower() in suffixes):
        return found
    raise Problem(translatable("{path} has no {kinds} files."), path=folder, kinds=" ".join(sorted(suffixes)))


def names_of(scripts: Sequence[Path]) -> dict[Path, str]:
    """Each file once, under its stem, with as many of its folders as tell it from its namesakes."""
    by_real_path = {Path(realpath(script)): script for script in scripts}
    names: dict[Path, str] = {}
    for depth in range(1, 1 + max((len(path.parts) for path in by_real_path), default=0)):
        tails = {path: "/".join((*path.parts[-depth:-1], path.stem)) for path in by_real_path}
        counts = Counter(tails.values())
        for path, tail in tails.items():
            if counts[tail] == 1 or depth == len(path.parts):
                names.setdefault(by_real_path[path], plain(tail))
    return names
