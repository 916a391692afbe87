from mouserace.storage.folders import data_folder, settings_folder
from mouserace.storage.keys import key


def test_mouserace_home_replaces_both_folders(home):
    assert data_folder() == settings_folder() == home


def test_a_key_is_made_once_for_each_purpose_and_kept_in_the_home(home):
    assert key("host") == key("host") == (home / "host.key").read_text()
    assert key("host") != key("machine")


def test_a_key_that_another_process_made_is_used(home):
    home.mkdir()
    (home / "host.key").write_text("a" * 32)
    assert key("host") == "a" * 32


def test_a_home_that_cannot_be_written_still_gives_a_steady_key(home):
    home.write_text("a file in the way")
    assert key("machine") == key("machine") != ""
