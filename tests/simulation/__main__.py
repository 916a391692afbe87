"""Run many histories: python -m tests.simulation [--histories N] [--first SEED]"""

import argparse
import gc
import time
from collections import Counter
from random import Random

from tests.simulation.history import History

parser = argparse.ArgumentParser(prog="python -m tests.simulation", description=__doc__)
parser.add_argument("--histories", type=int, default=100_000)
parser.add_argument("--first", type=int, default=0, help="the seed of the first history")
arguments = parser.parse_args()

tally = Counter()
gc.set_threshold(100_000)  # which saves a tenth of the time
for done, seed in enumerate(range(arguments.first, arguments.first + arguments.histories), start=1):
    try:
        tally += History(Random(seed)).run()
    except Exception as error:
        error.add_note(f"See it again with: {parser.prog} --first {seed} --histories 1")
        raise
    if done % 1000 == 0 or done == arguments.histories:
        print(f"{done} histories in {time.process_time():.0f} s of CPU: {dict(tally)}", flush=True)
