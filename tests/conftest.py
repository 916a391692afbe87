import os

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
    monkeypatch.setenv("MOUSERACE_COUNTDOWN_PERCENT", "20")  # for servers in processes of their own
    return folder


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """In CI everything is installed, so a skip means that something is broken."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"skipped in CI: {report.longrepr}"
    return report
