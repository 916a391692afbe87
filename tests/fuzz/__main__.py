"""Fuzz with atheris (pip install atheris): python -m tests.fuzz TARGET [--seconds N]"""

import argparse
import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["mouserace", "mouserace_server", "mouserace_client"]):
    from tests.fuzz.targets import TARGETS

parser = argparse.ArgumentParser(prog="python -m tests.fuzz", description=__doc__)
parser.add_argument("target", choices=TARGETS)
parser.add_argument("--seconds", type=int, default=200)
parser.add_argument("--again", type=Path, metavar="FILE", help="run one input that failed")
arguments = parser.parse_args()
target, seeds = TARGETS[arguments.target]

if arguments.again:
    target(arguments.again.read_bytes())
else:
    corpus = Path(tempfile.mkdtemp(prefix="mouserace-fuzz-"))
    for number, seed in enumerate(seeds()):
        (corpus / str(number)).write_bytes(seed)
    options = [f"-max_total_time={arguments.seconds}", "-timeout=60", f"-artifact_prefix={corpus}/"]
    atheris.Setup([sys.argv[0], str(corpus), *options], target)
    atheris.Fuzz()
