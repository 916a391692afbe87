"""Grading: 30 scripts on 50 mazes, against the time that those runs would take at the usual pace."""

import json
import os
import re
import tempfile
import time
from pathlib import Path

from mouserace.rules.settings import Settings
from tests.support.processes import mouserace

DOC = Path(__file__).parents[2] / "docs" / "bots.md"
WALL_FOLLOWER = """
def steer(mouse):
    ahead = mouse.heading
    return next(way for way in (ahead.left, ahead, ahead.right, ahead.back) if way in mouse.exits)
"""
HANGER = "def steer(mouse):\n    while True:\n        pass\n"


def graded(sources):
    """The pupils' rows, the seconds that it took, and the processor's."""
    with tempfile.TemporaryDirectory() as folder:
        for number, source in enumerate(sources):
            Path(folder, f"student{number}.py").write_text(source, "utf-8")
        began, before = time.perf_counter(), sum(os.times()[2:4])
        printed = mouserace("grade", folder, "--mazes", 50, "--json", MOUSERACE_HOME=folder).stdout
        seconds, used = time.perf_counter() - began, sum(os.times()[2:4]) - before
    return [row for row in json.loads(printed) if row["script"]], seconds, used


def main():
    sources = [*re.findall(r"```python\n(.*?)```", DOC.read_text("utf-8"), re.DOTALL)[:2], WALL_FOLLOWER]
    rows, seconds, used = graded(sources * 10)
    assert [row["solved"] for row in rows] == [50] * 30
    raced = sum(row["steps"] for row in rows) / Settings().speed
    print(f"{seconds:.1f} s on {os.cpu_count()} cores, with {used:.1f} s of CPU")
    print(f"{raced / 3600:.1f} hours of racing, at {raced / seconds:,.0f} times real time")
    [row], seconds, used = graded([HANGER])
    assert (row["solved"], row["tried"]) == (0, 50)
    print(f"A script that hangs in every maze: {seconds:.1f} s, with {used:.1f} s of CPU")


if __name__ == "__main__":
    main()
