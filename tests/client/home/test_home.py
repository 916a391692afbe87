import json
import os

import msgspec
import pytest

from mouserace_client.home.preferences import Preferences
from mouserace_client.home.tickets import Ticket, TicketStore

TICKET = Ticket("10.0.0.1", "main", [("Ann", "secret")], False)
SETTINGS_1 = """{"version": 1, "name": "小明", "second_name": "Bo", "language": "zh_CN", "time_limit": 90,
"custom_rows": 12, "custom_cols": 31, "address": "10.0.0.1", "maze_folder": "mazes", "volume": 30,
"muted": true, "keys": {"up": "I"}, "streaks": {"18x18": 4}}"""


def write_settings(home, data):
    home.mkdir()
    (home / "settings.json").write_bytes(data)
    return home / "settings.json"


def test_the_first_name_is_kept():
    assert len({Preferences().values.name for _ in range(9)}) == 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_settings_of_version_1_open_whole_however_they_were_saved(home, encoding):
    write_settings(home, SETTINGS_1.replace("\n", "\r\n").encode(encoding))
    preferences = Preferences()
    assert preferences.problem is None
    assert msgspec.to_builtins(preferences.values).items() >= json.loads(SETTINGS_1).items()


def test_two_windows_do_not_undo_each_others_settings():
    one, other = Preferences(), Preferences()
    one.change(volume=10)
    other.change(muted=True)
    values = Preferences().values
    assert (values.volume, values.muted) == (10, True)


def test_damaged_settings_are_named_and_left_alone(home):
    path = write_settings(home, b'{"name": "Ann",')
    preferences = Preferences()
    preferences.change(volume=10)
    assert "settings.json" in str(preferences.problem)
    assert preferences.values.volume == 10
    assert path.read_bytes() == b'{"name": "Ann",'


def test_one_bad_setting_is_named_and_the_others_still_hold(home):
    write_settings(home, b'{"name": "Ann", "volume": 900}')
    preferences = Preferences()
    assert "volume" in str(preferences.problem)
    assert preferences.values.name == "Ann"


def test_a_ticket_cannot_be_claimed_while_its_window_lives():
    living = TicketStore()
    living.keep(TICKET)
    assert TicketStore().claim() is None


def test_a_dead_windows_ticket_is_claimed_once_and_only_for_its_own_room():
    dead = TicketStore()
    dead.keep(TICKET)
    dead._lock.release()
    assert TicketStore().claim("10.0.0.1", "den") is None
    assert TicketStore().claim("10.0.0.1", "main", "Bo") is None
    assert TicketStore().claim("10.0.0.1", "main") == TICKET
    assert TicketStore().claim() is None


def test_an_old_ticket_is_thrown_away(home):
    dead = TicketStore()
    dead.keep(TICKET)
    dead._lock.release()
    (path,) = (home / "seats").glob("*.json")
    os.utime(path, (0, 0))
    assert TicketStore().claim() is None
    assert not path.exists()
