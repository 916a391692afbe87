import os
import stat
import subprocess
import sys

import pytest

from mouserace.files.atomic import write_atomically


def test_a_file_is_replaced_and_nothing_is_left_beside_it(tmp_path):
    path = tmp_path / "settings"
    write_atomically(path, b"a longer first version")
    write_atomically(path, b"second\n")
    assert [(file, file.read_bytes()) for file in tmp_path.iterdir()] == [(path, b"second\n")]


def test_what_a_killed_save_leaves_is_removed_by_a_later_save_once_it_is_old(tmp_path):
    script = """
import os, pathlib
from mouserace.files.atomic import write_atomically
os.fsync = lambda descriptor: os._exit(9)
write_atomically(pathlib.Path("killed"), b"half")
"""
    assert subprocess.run([sys.executable, "-c", script], cwd=tmp_path).returncode == 9
    (left,) = tmp_path.iterdir()
    saved, unrelated = tmp_path / "saved", tmp_path / ".mouserace-notes.tmp"
    write_atomically(saved, b"new")
    assert left.exists(), "another process may still be writing it"

    unrelated.touch()
    an_hour_ago = left.stat().st_mtime - 3600
    for path in left, unrelated:
        os.utime(path, (an_hour_ago, an_hour_ago))
    write_atomically(saved, b"newer")
    assert left.exists(), "the folder was listed again at once"
    next_run = "import pathlib, mouserace.files.atomic as a; a.write_atomically(pathlib.Path('saved'), b'')"
    subprocess.run([sys.executable, "-c", next_run], cwd=tmp_path, check=True)
    assert set(tmp_path.iterdir()) == {saved, unrelated}


def test_a_read_only_file_is_not_replaced(tmp_path, monkeypatch):
    path = tmp_path / "kept"
    path.write_bytes(b"old")
    monkeypatch.setattr(os, "access", lambda path, mode: False)  # To root, nothing is read-only.
    with pytest.raises(PermissionError):
        write_atomically(path, b"new")
    assert path.read_bytes() == b"old"


if os.name == "posix":

    @pytest.fixture
    def usual_umask():
        before = os.umask(0o022)
        yield
        os.umask(before)

    @pytest.mark.parametrize(("private", "permissions"), [(False, 0o644), (True, 0o600)])
    def test_a_new_file_is_ordinary_unless_private(tmp_path, usual_umask, private, permissions):
        write_atomically(tmp_path / "new", b"", private=private)
        assert stat.S_IMODE((tmp_path / "new").stat().st_mode) == permissions

    def test_an_old_file_keeps_its_permissions(tmp_path, usual_umask):
        path = tmp_path / "old"
        path.touch()
        path.chmod(0o660)
        write_atomically(path, b"new")
        assert stat.S_IMODE(path.stat().st_mode) == 0o660

    def test_a_link_is_written_through(tmp_path):
        (tmp_path / "link").symlink_to("target")
        write_atomically(tmp_path / "link", b"new")
        assert (tmp_path / "link").is_symlink()
        assert (tmp_path / "target").read_bytes() == b"new"

    def test_a_pipe_is_written_to_and_not_replaced(tmp_path):
        os.mkfifo(tmp_path / "pipe")
        with os.fdopen(os.open(tmp_path / "pipe", os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
            write_atomically(tmp_path / "pipe", b"maze")
            assert reader.read() == b"maze"

    def test_the_longest_name_can_be_written(tmp_path):
        path = tmp_path / ("m" * os.pathconf(tmp_path, "PC_NAME_MAX"))
        write_atomically(path, b"new")
        assert path.read_bytes() == b"new"
