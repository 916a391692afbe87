import errno
import os
import subprocess
import sys

from mouserace.storage.folders import data_folder, settings_folder
from mouserace.storage.keys import is_stored, key


def test_mouserace_home_replaces_both_folders(home):
    assert data_folder() == settings_folder() == home


def test_a_key_is_made_once_for_each_purpose_and_kept_in_the_home(home):
    assert key("host") == key("host") == (home / "host.key").read_text()
    assert key("host") != key("machine")


def test_a_key_that_another_process_made_is_used(home):
    home.mkdir()
    (home / "host.key").write_text("a" * 32)
    assert key("host") == "a" * 32


def test_a_readable_key_is_used_where_nothing_can_be_written(home, monkeypatch):
    def refuse(*_, **__):
        raise OSError(errno.EROFS, "Read-only file system")

    home.mkdir()
    (home / "host.key").write_text("a" * 32)
    monkeypatch.setattr(os, "open", refuse)
    assert (key("host"), is_stored("host"), is_stored("machine")) == ("a" * 32, True, False)


def test_processes_that_start_together_agree_on_one_key(home):
    script = "from mouserace.storage.keys import key; input(); print(key('host'))"
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    processes = [subprocess.Popen([sys.executable, "-c", script], **pipes) for _ in range(4)]
    for process in processes:
        print(file=process.stdin, flush=True)
    assert {process.communicate()[0].strip() for process in processes} == {(home / "host.key").read_text()}


def test_a_home_that_cannot_be_written_still_gives_a_steady_key(home):
    home.write_text("a file in the way")
    assert key("machine") == key("machine") != ""
