import pytest

from mouserace_client.window.workarounds.options import set_options

set_options()  # before anything imports pyglet's window, which would look for a display
pytest.importorskip("pyglet.gl", reason="needs Debian's libgl1", exc_type=ImportError)

from mouserace_client import clock, language  # noqa: E402
from mouserace_client.window import input_events  # noqa: E402
from mouserace_client.window.ui import lettering  # noqa: E402
from mouserace_client.window.workarounds.layout import Layout  # noqa: E402
from tests.client.session.world import ADDRESS, World  # noqa: E402
from tests.client.window.simulated import SimulatedWindow, estimated_width  # noqa: E402


@pytest.fixture
def world(monkeypatch, tmp_path):
    """Stands in for all that a window reads of a desktop: the clock, the fonts and the keyboard's layout."""
    world = World()
    monkeypatch.setattr(clock, "perf_counter_ns", lambda: world.now * 1000)
    monkeypatch.setattr(lettering, "width_of", estimated_width)
    monkeypatch.setattr(lettering, "has_chinese_font", lambda: True)
    monkeypatch.setattr(input_events, "read_layout", lambda window: Layout())
    monkeypatch.setattr(language, "_chosen", None)
    monkeypatch.setattr(language, "_system_language", lambda: "en")
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    return world


@pytest.fixture
def launch(world, tmp_path):
    """Opens a window on the machine, that is in the home folder, with this name."""

    def open_window(machine="one", begin=lambda router: router.resume()):
        return SimulatedWindow(world, tmp_path / machine, begin)

    return open_window


@pytest.fixture
def join(launch):
    def join_as(name, address=ADDRESS, *, room="main", password="", machine=None, screen="LobbyScreen"):
        game = launch(machine or name, lambda router: router.join(address, room, name, password))
        game.wait(screen=screen)
        return game

    return join_as
