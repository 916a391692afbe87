"""The cost of keeping and looking up races when there are many: python -m tests.benchmarks.records"""

import tempfile
import time
from pathlib import Path
from statistics import median

from mouserace.storage.records import Records
from tests.shared.storage.races import MAZE, keep, multiply_the_race, raced

RACES = 20_000

with tempfile.TemporaryDirectory() as folder:
    records = Records(Path(folder))
    keep(records, raced({"Ann": 2, "Bob": 3}))
    multiply_the_race(Path(folder) / "records.sqlite3", RACES)
    uses = {
        "keep a race": lambda: keep(records, raced({"Ann": 2, "Bob": 3})),
        "find a ghost": lambda: records.best_of("Ann", MAZE.fingerprint(), 8),
        "latest 20 races": lambda: records.races(20),
        "wins": records.wins,
        "20 bests": lambda: records.bests(20),
        "every race": records.races,
    }
    for name, use in uses.items():
        costs = []
        for _ in range(7):
            began = time.process_time()
            use()
            costs.append(time.process_time() - began)
        print(f"{name:16} {median(costs) * 1000:7.1f} ms of CPU")
