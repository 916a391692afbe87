from contextlib import ExitStack

import pytest

from tests.support.processes import server


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


@pytest.fixture
def served(stack):
    return stack.enter_context(server())
