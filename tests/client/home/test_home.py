import json
import os

import msgspec
import pytest

from mouserace.files.formats import read_maze
from mouserace.mazes.maze import FLOOR, Maze
from mouserace_client.home import drafts
from mouserace_client.home.preferences import Preferences
from mouserace_client.home.tickets import TicketStore
from mouserace_client.session.ports import Ticket
from tests.shared.files.samples import EVERY_PIECE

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


def test_a_race_counts_once_toward_a_streak_however_often_its_results_are_opened():
    counts = [Preferences().count_streak(race, "9x9", is_clean_finish=True) for race in "aabb"]
    assert [*counts, Preferences().count_streak("c", "9x9", is_clean_finish=False)] == [1, 1, 2, 2, 0]


def test_a_finished_drawing_outlasts_any_amount_of_scribbling_over_it(home):
    hall, clock = Maze.filled(20, 20, FLOOR, 0, (1,)), 1_000_000
    finished = hall.painted(wall=[50, 51])
    scribbles = [(hall.painted(wall=range(2, 2 + size)), 0.3) for size in range(1, 300)]
    for maze, seconds in [(hall, 0.3), (finished, 5), *scribbles]:
        drafts.write_draft("ours", maze)
        os.utime(home / "drafts" / "ours.maze", (clock, clock))
        clock += seconds
    ((name, versions),) = drafts.drafts()
    mazes = [read_maze(version.path) for version in versions]
    assert (len(mazes), mazes[0], finished in mazes) == (drafts.MOST_VERSIONS, scribbles[-1][0], True)
    drafts.discard_draft(name)
    assert not list((home / "drafts").iterdir())


def test_a_ticket_from_another_computer_in_a_shared_home_is_left_alone(monkeypatch):
    elsewhere = TicketStore()
    elsewhere.keep(TICKET)
    elsewhere._sign_of_life.close()
    monkeypatch.setattr("socket.gethostname", lambda: "another computer")
    assert TicketStore().claim() is None


def test_a_ticket_cannot_be_claimed_while_its_window_lives():
    living = TicketStore()
    living.keep(TICKET)
    assert TicketStore().claim() is None


def test_a_dead_windows_ticket_is_claimed_once_and_only_for_its_own_room():
    dead = TicketStore()
    dead.keep(TICKET)
    dead._sign_of_life.close()
    assert TicketStore().claim("10.0.0.1", "den") is None
    assert TicketStore().claim("10.0.0.1", "main", "Bo") is None
    assert TicketStore().claim("10.0.0.1", "main") == TICKET
    assert TicketStore().claim() is None


def test_an_old_ticket_is_thrown_away(home):
    dead = TicketStore()
    dead.keep(TICKET)
    dead._sign_of_life.close()
    (path,) = (home / "seats").glob("*.json")
    os.utime(path, (0, 0))
    assert TicketStore().claim() is None
    assert not path.exists()


def test_a_draft_keeps_its_pieces():
    drafts.write_draft("ours", EVERY_PIECE)
    assert read_maze(drafts.drafts()[0].versions[0].path) == EVERY_PIECE
