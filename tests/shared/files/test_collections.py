"""Mazes from public collections. They may not ship with the project, so this runs only where they are."""

import csv
from pathlib import Path

import pytest

from mouserace.files.formats import read_maze
from mouserace.files.questions import UnclearEnd
from mouserace.mazes.depths import DepthMap

SAMPLES = Path(__file__).parents[3].parent / "shared" / "mazes"
EXPECTED = [
    row
    for table in sorted(SAMPLES.glob("*.tsv"))
    for row in csv.DictReader(table.read_text().splitlines(), delimiter="\t")
]

if EXPECTED:  # A skip would fail in CI.

    @pytest.mark.parametrize("expected", EXPECTED, ids=[row["file"] for row in EXPECTED])
    def test_a_public_maze_reads_as_its_collection_means_it(expected):
        if expected["rows"] == "refused":
            with pytest.raises(UnclearEnd, match="--start"):
                read_maze(SAMPLES / expected["file"])
            return
        maze = read_maze(SAMPLES / expected["file"])
        assert (maze.rows, maze.cols) == (int(expected["rows"]), int(expected["cols"]))
        assert maze.position(maze.start) == (int(expected["start_row"]), int(expected["start_col"]))
        assert ";".join("{}:{}".format(*maze.position(g)) for g in maze.granaries) == expected["goals"]
        assert DepthMap(maze).steps_from(maze.start) == int(expected["steps"])
