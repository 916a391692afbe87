import subprocess
import sys

WITH_A_FAILING_WINDOW = """
import sys
from types import SimpleNamespace
from mouserace.problem import Problem
from mouserace_client.__main__ import main

def launch():
    raise Problem("parser loaded: {loaded}", loaded="typer" in sys.modules)

sys.modules["mouserace_client.cli.launch"] = SimpleNamespace(launch=launch)
main()
"""


def test_no_arguments_go_straight_to_the_window_and_its_problem_is_one_line():
    outcome = subprocess.run([sys.executable, "-c", WITH_A_FAILING_WINDOW], capture_output=True, text=True)
    assert (outcome.returncode, outcome.stderr) == (2, "mouserace: parser loaded: False\n")
