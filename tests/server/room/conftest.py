import pytest

from tests.server.room.stage import Stage


@pytest.fixture
def stage():
    return Stage()


@pytest.fixture
def ann(stage):
    """The first to join, and so the owner."""
    return stage.join("Ann")


@pytest.fixture
def bob(stage, ann):
    return stage.join("Bob")


@pytest.fixture
def cat(stage, bob):
    return stage.join("Cat")
