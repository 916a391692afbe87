import pytest

from tests.support.windows import SMALL, window


@pytest.fixture
def launch(stack, tmp_path):
    """Opens `mouserace ARGUMENTS` on the machine, that is in the home folder, with this name."""

    def open_window(*arguments, machine="one", size=SMALL, **options):
        return stack.enter_context(window(*arguments, home=tmp_path / machine, size=size, **options))

    return open_window


@pytest.fixture
def whole_countdowns(monkeypatch):
    """For a test of what a countdown shows or sounds. It must be set up before any server."""
    monkeypatch.delenv("MOUSERACE_COUNTDOWN_PERCENT")


@pytest.fixture
def join(launch):
    def join_as(name, address, *options, **more):
        game = launch("join", address, "--name", name, *options, **{"machine": name} | more)
        game.wait(screen="LobbyScreen")
        return game

    return join_as
