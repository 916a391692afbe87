"""Mazes from public collections. They may not ship with the project, so this runs only where they are."""

import csv
import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from mouserace.problem import Problem
from mouserace_client.cli.maze import app

SAMPLES = Path(__file__).parents[3].parent / "shared" / "mazes"
EXPECTED = [
    row
    for table in (SAMPLES / f"{name}.tsv" for name in ("expected", "everyday", "awkward"))
    if table.exists()
    for row in csv.DictReader(table.read_text().splitlines(), delimiter="\t")
]

if EXPECTED:  # A skip would fail in CI.

    @pytest.mark.parametrize("expected", EXPECTED, ids=[row["file"] for row in EXPECTED])
    def test_a_public_maze_reads_as_its_collection_means_it(expected):
        options = expected.get("options", "").split()
        solved = CliRunner().invoke(app, ["solve", "--json", str(SAMPLES / expected["file"]), *options])
        if expected["rows"] == "refused":
            assert isinstance(solved.exception, Problem)
            assert ("Line 2" if "options" in expected else "--start") in str(solved.exception)
            return
        start = expected.get("start") or f"{expected['start_row']}:{expected['start_col']}"
        goals = expected.get("goal") or expected["goals"]
        assert solved.stdout, solved.exception
        assert json.loads(solved.stdout) == {
            "rows": int(expected["rows"]),
            "cols": int(expected["cols"]),
            "start": list(map(int, start.split(":"))),
            "goals": [list(map(int, goal.split(":"))) for goal in goals.split(";")],
            "steps": None if expected["steps"] == "-1" else int(expected["steps"]),
        }
