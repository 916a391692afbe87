import csv

import pytest
from msgspec.structs import replace

from mouserace.problem import Problem
from mouserace.storage.records import Records
from mouserace.storage.replay import pack_replay, unpack_replay
from mouserace.storage.spreadsheets import export_cups, export_results, write_csv
from tests.server.room.stage import CORRIDOR, Stage


def rows_of(path):
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


@pytest.mark.parametrize("name", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1", "＝1+1"])
def test_text_that_looks_like_a_formula_stays_text(tmp_path, name):
    write_csv(path := tmp_path / "table.csv", ["name", "number"], [[name, -1]])
    assert rows_of(path) == [{"name": f"'{name.strip()}", "number": "-1"}]


def test_a_cup_gives_a_row_for_each_result_and_one_for_each_standing(tmp_path):
    stage, records = Stage(), Records()
    ming, other = stage.join('小明, "Ming"'), stage.join("=1+1")
    for day in range(3):
        stage.start(None if day else CORRIDOR, races=3, keep_maze=True)
        ming.runs()
        other.runs()
        stage.wait(1)
        replay = replace(unpack_replay(stage.room.phase.recording), played_at=1e9 + day)
        records.add(replay, pack_replay(replay))
    export_results(records, results := tmp_path / "results.csv")
    export_cups(records, cups := tmp_path / "cups.csv")
    assert [(row["race"], row["place"], row["name"], row["steps"]) for row in rows_of(results)] == [
        (race, place, name, "5") for race in "123" for place, name in (("1", '小明, "Ming"'), ("2", "'=1+1"))
    ]
    assert [tuple(row.values())[1:] for row in rows_of(cups)] == [
        ("1", "1", '小明, "Ming"', "6"),
        ("1", "2", "'=1+1", "3"),
    ]


def test_a_file_that_cannot_be_written_is_named(tmp_path):
    with pytest.raises(Problem, match=r"Cannot write .*table\.csv"):
        write_csv(tmp_path / "absent" / "table.csv", ["name"], [])
