"""Finds the pupils in what a school's system hands out: each one's name, script and other files."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from itertools import chain, count, islice, takewhile
from os.path import isfile, realpath
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple, get_args

from mouserace.bots.levels import Level
from mouserace.bots.script_file import ScriptError, code_in
from mouserace.problem import Problem, translatable
from mouserace.text import name_key, plain
from mouserace_client.lesson.folders import MEGABYTE, Entry, without_device_name
from mouserace_client.lesson.workplace import Workplace

MOST_MEGABYTES = 50
MOST_FILES = 2000
MOST_WRAPPERS = 3
"""How many folders or zips, one inside the other, may be around a class or a script."""

_SCRIPT_SUFFIX = re.compile(r"(\.py)+(\.txt)?$|\.pyw$|\.ipynb$", re.IGNORECASE)
_STEER = re.compile(r"^\ufeff?(def +steer\b|steer *[=:]|from .* import .*\bsteer\b)", re.I | re.MULTILINE)
_IMPORT = re.compile(r"\bfrom +([\w.]+) +import\b(.*)|\bimport +(.*)")


@dataclass
class Pupil:
    name: str
    submission: Path
    """Their file, folder or zip."""
    script: Path
    folder: Path
    """Where all of `files` are. Like `script`, it may lead into a zip."""
    files: dict[Path, bytes] = field(repr=False)
    withheld: frozenset[str] = frozenset()
    """The names of what else is in `folder`."""

    @contextmanager
    def workplace(self, *, is_trusted: bool = False) -> Iterator[Workplace]:
        """A scratch copy that lasts for the block. A trusted script stays where it is, unless in a zip."""
        if is_trusted and isfile(self.script):
            yield Workplace(self.script, Path(realpath(self.script)))
            return
        with TemporaryDirectory(prefix="mouserace-", ignore_cleanup_errors=True) as name:
            scratch = Path(realpath(name))
            self.copy_to(scratch)
            copy = self._copy_of(self.script, scratch)
            yield Workplace(self.script, copy, None if is_trusted else scratch, self.withheld)

    def copy_to(self, scratch: Path) -> None:
        for path, data in self.files.items():
            copy = self._copy_of(path, scratch)
            with suppress(OSError):  # a name that this system refuses fails only a script that needs the file
                copy.parent.mkdir(parents=True, exist_ok=True)
                copy.write_bytes(data)

    def _copy_of(self, path: Path, scratch: Path) -> Path:
        return scratch.joinpath(*map(without_device_name, path.relative_to(self.folder).parts))


class Roster(NamedTuple):
    pupils: list[Pupil]
    left_out: list[Problem]
    """Why each other submission has no script to run."""


def roster_of(paths: Sequence[Path], own_files: Collection[Path] = ()) -> Roster:
    """A folder or a zip is a class, and any other file is a pupil. No pupil is given any of `own_files`."""
    finder = _Finder({realpath(path) for path in own_files})
    scripts_by_folder: defaultdict[Path, list[Entry]] = defaultdict(list)
    for entry in map(Entry.on_disk, paths):
        if entry.is_folder or entry.is_zip:
            with finder.noting_problems():
                finder.add_class(entry)
        else:
            scripts_by_folder[entry.path.parent].append(entry)
    for folder, scripts in scripts_by_folder.items():
        finder.add_loose_scripts(scripts, finder.entries_in(Entry.on_disk(folder)))
    pupils = list({realpath(pupil.script): pupil for pupil in reversed(finder.pupils)}.values())
    pupils.sort(key=lambda pupil: pupil.submission)
    _give_names(pupils)
    return Roster(pupils, finder.left_out)


class _Source:
    """What a script's text says of the files that it needs. It may be broken, so it is not parsed."""

    def __init__(self, entry: Entry) -> None:
        self.entry = entry
        self.text, is_readable = "", False
        if entry.size <= MOST_MEGABYTES * MEGABYTE:
            with suppress(ScriptError):
                self.text = code_in(entry.path, entry.read()).decode(errors="replace")
                is_readable = "\0" not in self.text
        lines = "\n".join(line.partition("#")[0][:500] for line in self.text.splitlines())
        self.steers = not is_readable or bool(_STEER.search(lines))
        """True if it cannot be read, so that it is run and told why."""
        self._imported = set(re.findall(r"\w+", " ".join(chain.from_iterable(_IMPORT.findall(lines)))))

    def imports(self, other: Entry) -> bool:
        return other.path.name.removesuffix(".py") in self._imported and other.path != self.entry.path

    def names(self, other: Entry) -> bool:
        """Whether it has the file's or the folder's name in a string."""
        name = other.path.name
        return name in self.text and bool(re.search(rf"""['"/\\]{re.escape(name)}['"/\\]""", self.text))


class _Finder:
    def __init__(self, own_files: Collection[str]) -> None:
        self.pupils: list[Pupil] = []
        self.left_out: list[Problem] = []
        self._own_files = own_files

    @contextmanager
    def noting_problems(self) -> Iterator[None]:
        try:
            yield
        except Problem as problem:
            self.left_out.append(problem)

    def entries_in(self, folder: Entry) -> list[Entry]:
        return [entry for entry in folder.entries() if realpath(entry.path) not in self._own_files]

    def add_class(self, folder: Entry, depth: int = 0) -> None:
        entries = self.entries_in(folder)
        scripts = [entry for entry in entries if _is_script(entry)]
        bundles = [entry for entry in entries if entry.is_folder or entry.is_zip]
        if not entries:
            raise Problem(translatable("{path} holds no Python script."), path=folder.path)
        if len(bundles) == 1 and not scripts and depth < MOST_WRAPPERS and _is_class(bundles[0], folder):
            self.add_class(bundles[0], depth + 1)
            used = {bundles[0].path}
        else:
            submitted = {bundle.path for bundle in bundles if _has_pupil(bundle)}
            used = self.add_loose_scripts(scripts, entries, submitted)
        for entry in entries:
            with self.noting_problems():
                if entry.path in used:
                    continue
                if entry not in bundles:
                    raise Problem(translatable("{path} is not a Python script."), path=entry.path)
                self.pupils.append(_pupil_in(entry))

    def add_loose_scripts(
        self, scripts: list[Entry], beside: list[Entry], classmates: Collection[Path] = ()
    ) -> set[Path]:
        """Each gets what it imports or names, unless that is a classmate's. Returns all that was used."""
        sources = []
        for script in scripts:
            with self.noting_problems():
                sources.append(_Source(script))
        mains = [
            source
            for source in sources
            if source.steers or not any(other.imports(source.entry) for other in sources)
        ] or sources
        used, private = {script.path for script in scripts}, {*classmates, *(s.entry.path for s in mains)}
        for main in mains:
            with self.noting_problems():
                script = main.entry
                own = [script, *_needed_by(main, [entry for entry in beside if entry.path not in private])]
                used |= {entry.path for entry in own}
                files = chain.from_iterable(entry.files() if entry.is_folder else [entry] for entry in own)
                withheld = frozenset(entry.path.name for entry in beside if entry not in own)
                contents = _contents(_within_limits(files, script.path))
                self.pupils.append(
                    Pupil("", script.path, script.path, script.path.parent, contents, withheld)
                )
        return used


def _is_script(entry: Entry) -> bool:
    return not entry.is_folder and bool(_SCRIPT_SUFFIX.search(entry.path.name))


def _is_data(entry: Entry) -> bool:
    """Whatever holds a script may be a classmate's."""
    with suppress(Problem):
        files = _within_limits(entry.files(), entry.path) if entry.is_folder or entry.is_zip else [entry]
        return not any(_is_script(file) or file.is_zip for file in files)
    return False


def _needed_by(main: _Source, shared: list[Entry]) -> list[Entry]:
    needed, sources = [], [main]
    for source in sources:  # it grows, since a helper has needs of its own
        for entry in shared:
            if entry not in needed and (source.imports(entry) or (source.names(entry) and _is_data(entry))):
                needed.append(entry)
                files = _within_limits(entry.files(), entry.path) if entry.is_folder else [entry]
                sources += [_Source(file) for file in files if _is_script(file)]
    return needed


def _candidates(files: list[Entry]) -> list[Entry]:
    """The scripts that could be a pupil's main one: those with a `steer` that no other such imports."""
    sources = [_Source(file) for file in files if _is_script(file)]
    sources = [source for source in sources if source.steers] or sources
    mains = [source for source in sources if not any(other.imports(source.entry) for other in sources)]
    return [source.entry for source in mains or sources]


def _has_pupil(bundle: Entry) -> bool:
    """As opposed to data, or a package of helpers."""
    with suppress(Problem):
        files = _within_limits(bundle.files(), bundle.path)
        return any(_Source(file).steers if _is_script(file) else file.is_zip for file in files)
    return True


def _is_class(bundle: Entry, around: Entry) -> bool:
    """Whether the only folder or zip in another is the class itself, and not its only pupil."""
    if bundle.path.stem == Path(realpath(around.path)).stem:
        return True
    work = [entry for entry in bundle.entries() if entry.is_folder or entry.is_zip or _is_script(entry)]
    inner = [entry for entry in work if not _is_script(entry)]
    if len(inner) == len(work) == 1:
        return inner[0].is_folder and _is_class(inner[0], bundle)
    loose = [entry for entry in work if _is_script(entry) and _Source(entry).steers]
    return len(_candidates(loose)) + sum(map(_has_pupil, inner)) > 1


def _pupil_in(submission: Entry) -> Pupil:
    folder = submission
    for _ in range(MOST_WRAPPERS):
        files = _within_limits(folder.files(), submission.path)
        candidates, zips = _candidates(files), [file for file in files if file.is_zip]
        if len(candidates) == 1:
            return Pupil("", submission.path, candidates[0].path, folder.path, _contents(files))
        if candidates and not _Source(candidates[0]).steers:
            raise Problem(translatable("No script in {path} has a function steer."), path=submission.path)
        if candidates:
            wording = translatable("{path} holds several scripts, and only one can count: {names}")
            names = ", ".join(each.path.relative_to(folder.path).as_posix() for each in candidates[:5])
            raise Problem(wording, path=submission.path, names=names)
        if len(zips) != 1:
            break
        folder = zips[0]
    raise Problem(translatable("{path} holds no Python script."), path=submission.path)


def _within_limits(files: Iterable[Entry], submission: Path) -> list[Entry]:
    listed = list(islice(files, MOST_FILES + 1))
    if len(listed) > MOST_FILES or sum(file.size for file in listed) > MOST_MEGABYTES * MEGABYTE:
        wording = translatable("{path} is too large. A pupil may hand in {files} files and {megabytes} MB.")
        raise Problem(wording, path=submission, files=MOST_FILES, megabytes=MOST_MEGABYTES)
    return listed


def _contents(files: list[Entry]) -> dict[Path, bytes]:
    return {file.path: file.read() for file in files}


def _give_names(pupils: list[Pupil]) -> None:
    """Each is the path from where the submissions part ways. Namesakes keep their suffix, or get a number."""
    paths = [Path(realpath(pupil.submission.parent), pupil.submission.name) for pupil in pupils]
    levels = zip(*(path.parent.parts for path in paths), strict=False)
    shared = len(list(takewhile(lambda names: len(set(names)) == 1, levels)))
    taken = set(get_args(Level))
    for pupil, path in zip(pupils, paths, strict=True):
        whole = plain("/".join(path.parts[shared:]))
        short = re.sub(r"(?i)\.zip(?=/|$)", "", _SCRIPT_SUFFIX.sub("", whole))
        names = chain([short, whole], (f"{short} ({number})" for number in count(2)))
        pupil.name = next(name for name in names if name and name_key(name) not in taken)
        taken.add(name_key(pupil.name))
