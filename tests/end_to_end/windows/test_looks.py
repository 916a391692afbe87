from collections import defaultdict

import pytest

from mouserace_client import language
from tests.end_to_end.windows.tour import flaws, tour

pytestmark = pytest.mark.long

ONE_MEANING = {
    "C": {"Chat", "Say something"},
    "E": {"Draw a maze", "Edit", "Back to drawing"},
    "N": {"Your name", "Pip", "File name", "Room name"},
    "O": {"More options", "More", "Set up"},
    "T": {"Shortest route", "Show the route (a hint)"},
    "X": {"End race", "Stop the server", "Remove"},
    "Y": {"Same maze", "Keep the maze", "Keep it"},
    "Z": {"Standings", "This round"},
}
"""The keys that go by several labels."""


@pytest.mark.usefixtures("whole_countdowns")
@pytest.mark.parametrize("spoken", language.LANGUAGES)
def test_on_no_screen_is_text_cut_or_overlapping_and_a_key_means_the_same_on_all(spoken, launch, monkeypatch):
    monkeypatch.setattr(language, "_chosen", spoken)
    game = launch(size=(800, 600), LANGUAGE=spoken)
    stops = [(stop, game.look()) for stop in tour(game)]
    assert [(stop, flaw) for stop, seen in stops for flaw in flaws(seen)] == []

    meanings = defaultdict(set)
    for key, label in (each for _, seen in stops for each in seen["keys"]):
        if len(key) == 1 and key.isalpha() and label:
            meanings[key].add(label)
    shared = {key: labels for key, labels in meanings.items() if len(labels) > 1}
    assert shared
    for key, labels in shared.items():
        assert labels <= set(map(language._, ONE_MEANING.get(key, ()))), key
