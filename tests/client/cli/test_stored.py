import json

import pytest
from msgspec.structs import replace

from mouserace.storage.records import Records
from mouserace.storage.replay import pack_replay
from tests.shared.storage.races import keep, raced
from tests.support.processes import mouserace

RACE = raced({"Ann": 2, "[red]Bob\x1b": None})
RESULTS = {
    "shortest": 3,
    "results": [
        {"name": "Ann", "place": 1, "seconds": 2.0, "steps": 3},
        {"name": "[red]Bob\x1b", "place": 2, "seconds": None, "steps": 0},
    ],
}


def assert_fails_in_one_line(done, cause):
    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (2, "", 1)
    assert cause in done.stderr


def test_records_lists_races_newest_first_and_their_replays_give_the_same_results():
    records = Records(replay_bytes=1)
    keep(records, replace(raced({"Cat": None}), played_at=1.0), RACE)
    newer, older = json.loads(mouserace("records", "--json").stdout)
    assert (older["replay"], older["results"][0]["name"]) == (None, "Cat")
    assert json.loads(mouserace("replay", newer.pop("replay"), "--json").stdout) == newer == RESULTS


def test_records_shows_races_best_times_and_wins_as_plain_text():
    keep(Records(), raced({"[red]Bob\x1b": 2, "Ann": 3}))
    shown = mouserace("records", COLUMNS="200").stdout
    assert all(title in shown for title in ("Latest races", "Bests", "Wins"))
    assert (shown.count("[red]Bob"), "\x1b" in shown) == (3, False)


def test_with_no_races_records_says_so():
    assert "No races yet" in mouserace("records").stdout
    assert json.loads(mouserace("records", "--json").stdout) == []


def test_a_damaged_database_is_named(home):
    home.mkdir()
    (home / "records.sqlite3").write_bytes(b"rubbish" * 99)
    assert_fails_in_one_line(mouserace("records", "--json"), "records.sqlite3")


@pytest.mark.parametrize(
    ("data", "cause"),
    [(pack_replay(RACE)[:-5], "damaged"), (pack_replay(replace(RACE, steps=[[0], []])), "impossible")],
    ids=["damaged", "impossible"],
)
def test_a_bad_replay_is_explained(tmp_path, data, cause):
    (tmp_path / "race").write_bytes(data)
    assert_fails_in_one_line(mouserace("replay", tmp_path / "race", "--json"), cause)
