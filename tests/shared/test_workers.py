import os
import time
from concurrent.futures import BrokenExecutor
from functools import partial

import pytest

from mouserace.mazes.recipe import Recipe
from mouserace.problem import Problem
from mouserace.workers import Workers
from tests.support.processes import wait_for


@pytest.fixture
def workers():
    workers = Workers(1)
    yield workers
    workers.stop()


def test_jobs_share_one_other_process_whatever_they_print_or_raise(workers):
    worker = workers.submit(os.getpid).result()
    assert workers.submit(partial(print, "noise")).result() is None
    with pytest.raises(Problem, match="5 to 2048"):
        workers.submit(partial(Recipe, rows=1)).result()
    assert workers.submit(os.getpid).result() == worker != os.getpid()


def test_worker_that_dies_fails_its_own_job_alone(workers):
    fatal, following = workers.submit(partial(os._exit, 1)), workers.submit(partial(pow, 2, 5))
    assert isinstance(fatal.exception(), BrokenExecutor)
    assert following.result() == 32


def test_stop_ends_the_job_under_way_and_cancels_the_rest(workers):
    workers.submit(os.getpid).result()
    endless, waiting = workers.submit(partial(time.sleep, 300)), workers.submit(os.getpid)
    wait_for(endless.running)
    workers.stop()
    assert isinstance(endless.exception(timeout=30), BrokenExecutor)
    assert waiting.cancelled()
    assert workers.submit(partial(pow, 2, 5)).result() == 32
