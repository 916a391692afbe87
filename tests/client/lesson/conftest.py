import pytest


@pytest.fixture(autouse=True)
def class_folder(tmp_path, monkeypatch):
    (tmp_path / "class").mkdir()
    monkeypatch.chdir(tmp_path / "class")
