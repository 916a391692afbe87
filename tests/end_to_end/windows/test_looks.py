import pytest

from mouserace_client import language
from tests.end_to_end.windows.tour import flaws, tour


@pytest.mark.parametrize("spoken", language.LANGUAGES)
def test_no_text_is_cut_or_overlaps_on_any_screen(spoken, launch, monkeypatch):
    monkeypatch.setattr(language, "_chosen", spoken)
    game = launch(size=(800, 600), LANGUAGE=spoken)
    assert [(stop, flaw) for stop in tour(game) for flaw in flaws(game.look())] == []
