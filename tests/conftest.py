import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keeps every test away from the real settings and from the real network."""
    folder = tmp_path / "home"
    monkeypatch.setenv("MOUSERACE_HOME", str(folder))
    monkeypatch.setenv("MOUSERACE_DISCOVERY", "off")
    monkeypatch.setenv("LANGUAGE", "en")
    return folder
