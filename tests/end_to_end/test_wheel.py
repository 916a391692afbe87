import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from tests.support.phones import Phone, browser
from tests.support.processes import server

ROOT = Path(__file__).parents[2]


@pytest.mark.long
def test_a_wheel_installed_outside_the_checkout_runs_a_race_speaks_chinese_and_serves_its_page(tmp_path):
    site = tmp_path / "site"

    def python(*arguments, cwd=tmp_path, **environment):
        environment = os.environ | {"PYTHONPATH": str(site)} | environment
        command = [sys.executable, *map(str, arguments)]
        return subprocess.run(
            command, cwd=cwd, env=environment, check=True, capture_output=True, encoding="utf-8"
        ).stdout

    python("-m", "hatchling", "build", "--target", "wheel", "--directory", tmp_path, cwd=ROOT)
    python("-m", "pip", "install", "--no-index", "--no-deps", "--target", site, *tmp_path.glob("*.whl"))
    for package in ("mouserace", "mouserace_server", "mouserace_client"):
        assert Path(python("-c", f"import {package}; print({package}.__file__)").strip()).is_relative_to(site)

    (tmp_path / "short.maze").write_text("S...G\n")
    race = json.loads(python("-m", "mouserace_client", "bot", "--maze", "short.maze", "--json"))
    assert (race["shortest"], race["results"][0]["steps"]) == (4, 4)
    assert "最近比赛" in python("-m", "mouserace_client", "records", LANGUAGE="zh_CN", PYTHONUTF8="1")
    with server(PYTHONPATH=str(site)) as served, browser() as opened:
        assert Phone(opened, f"http://{served.address}").join().errors == []
