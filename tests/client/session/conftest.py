import pytest

from tests.client.session.desk import Desk
from tests.client.session.world import World


@pytest.fixture
def world():
    return World()


@pytest.fixture
def ann(world):
    """The first to join, and so the owner."""
    return Desk(world, "Ann").joins()


@pytest.fixture
def bob(world, ann):
    return Desk(world, "Bob").joins()
