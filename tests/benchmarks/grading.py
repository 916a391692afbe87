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


def main():
    sources = [*re.findall(r"```python\n(.*?)```", DOC.read_text("utf-8"), re.DOTALL)[:2], WALL_FOLLOWER]
    with tempfile.TemporaryDirectory() as folder:
        for number in range(30):
            Path(folder, f"student{number}.py").write_text(sources[number % len(sources)], "utf-8")
        began, before = time.perf_counter(), sum(os.times()[2:4])
        graded = mouserace("grade", folder, "--mazes", 50, "--json", MOUSERACE_HOME=folder)
        seconds, used = time.perf_counter() - began, sum(os.times()[2:4]) - before
    rows = [row for row in json.loads(graded.stdout) if row["script"]]
    assert [row["solved"] for row in rows] == [50] * 30
    raced = sum(row["steps"] for row in rows) / Settings().speed
    print(f"{seconds:.1f} s on {os.cpu_count()} cores, with {used:.1f} s of CPU")
    print(f"{raced / 3600:.1f} hours of racing, at {raced / seconds:,.0f} times real time")


if __name__ == "__main__":
    main()
