"""Every screen and dialog, with a room full of long names.

`python -m tests.end_to_end.windows.tour FOLDER` saves a picture of each, at four sizes, in both languages.
"""

import os
import re
import sys
import tempfile
import time
from itertools import combinations
from pathlib import Path

from mouserace_client import language
from mouserace_client.language import _
from tests.support.crowd import NAMES, crowd
from tests.support.processes import wait_for
from tests.support.windows import display, window

SIZES = (800, 600), (1280, 720), (1920, 1080), (2560, 1440)


def tour(game, speed=30):
    """Yields the name of each stop. Clicks go by the catalogue's words, so the language must be chosen."""

    def dialogs(*stops):
        for key, dialog in stops:
            game.press(key)
            game.wait(dialog=dialog)
            yield dialog
            game.click(_("Cancel") if _("Cancel") in game.texts() else _("Close"))
            game.wait(dialog=None)

    yield "start"
    yield from dialogs(("F1", "HelpDialog"), ("F2", "SettingsDialog"), ("ctrl+o", "OpenDialog"))
    game.press("F1", "a")
    yield "about"
    game.press("Escape", "Escape", "j", "Return")
    yield "join"
    game.press("Escape", "h")
    port = game.wait(screen="LobbyScreen")["port"]
    yield "lobby-alone"
    yield from dialogs(
        ("o", "OptionsDialog"),
        ("l", "ThisRoomDialog"),
        ("r", "RoomsDialog"),
        ("n", "PlayerDialog"),
        ("b", "AddBotDialog"),
    )
    for field, value in (("Rows", 11), ("Columns", 15), ("Speed", speed)):
        game.fill(_(field), value)
    game.press("e")
    game.wait(_("Whole maze"), screen="EditorScreen")
    yield "editor"
    yield from dialogs(("n", "NewMazeDialog"), ("ctrl+s", "SaveDialog"))
    game.press("Escape")
    yield "lobby-on-show"
    game.press("Return")
    game.wait(phase="race")
    game.run_to_granary(steps=4)
    yield "race-alone"
    game.press("p")
    game.wait(_("Paused"))
    yield "paused"
    game.press("p")
    wait_for(lambda: not {_("Paused"), _("Get ready…")} & set(game.texts()))
    game.run_to_granary()
    game.wait(screen="ResultsScreen")
    yield "results-alone"
    game.press("l", "2")
    game.wait(_("Me too"))
    game.press("Return", "e")
    game.wait(_("Waiting…"), screen="EditorScreen")
    yield "editor-for-two"
    game.press("Escape")
    yield "lobby-for-two"
    game.press("q")
    game.wait(_("Give up"))
    yield "countdown-for-two"
    game.press("g", "Return")
    game.wait(screen="ResultsScreen")
    yield "results-for-two"
    game.press("l", "2", "u")
    with crowd(port, 63):
        game.wait(_("{ready} of {all} ready").format(ready=63, all=64))
        yield "lobby-full"
        game.press("Return")
        game.wait(phase="race")
        yield "race-full"
        game.run_to_granary()
        game.wait(screen="ResultsScreen")
        yield "results-full"
        game.press("t")
        time.sleep(1.3)
        yield "standings"
        game.press("v")
        game.wait(_("Slow"))
        yield "replay"
        game.press("Escape", "l", "v")
        game.wait(_("Join the race"))
        yield "projector-lobby"
        game.press("Return")
        game.wait(_("Zoom"), screen="RaceScreen")
        yield "projector-race"
        game.wait(screen="ResultsScreen")
        yield "projector-results"
        game.press("Return")
        game.wait(_("New cup"))
        time.sleep(1.5)
        yield "podium"
        game.press("Escape")
        game.wait(dialog="Question")
        yield "stop-the-server"
        game.press("x")
        game.wait(screen="StartScreen")
    game.press("r")
    game.wait(_("Replay"))
    yield "records"
    for key, page in (("2", "best-times"), ("3", "wins")):
        game.press(key)
        yield page


def flaws(seen):
    """Text that is cut short, off the window, or on top of other text. Only a player's name may be cut."""
    boxes = [
        (text, layer, x, y - size * 0.8, x + width, y + size * 0.15)
        for text, layer, x, y, width, size in seen["texts"]
    ]
    width, height = seen["size"]
    for text, _layer, left, top, right, bottom in boxes:
        if re.search("….", text) and text[0] not in "/" + "".join(name[0] for name in NAMES):
            yield f"cut: {text}"
        if left < 0 or top < 0 or right > width or bottom > height:
            yield f"outside: {text}"
    for one, other in combinations(boxes, 2):
        if (
            one[1] == other[1]
            and one[2] < other[4]
            and other[2] < one[4]
            and one[3] < other[5]
            and other[3] < one[5]
        ):
            yield f"overlap: {one[0]} and {other[0]}"


def main(folder):
    os.environ["MOUSERACE_DISCOVERY"] = "off"
    folder.mkdir(parents=True, exist_ok=True)
    for spoken in language.LANGUAGES:
        language.choose(spoken)
        with (
            tempfile.TemporaryDirectory() as home,
            display(*SIZES[-1]) as screen,
            window(home=Path(home) / "home", screen=screen, LANGUAGE=spoken) as game,
        ):
            for stop in tour(game, speed=6):
                for width, height in reversed(SIZES):
                    game.resize(width, height)
                    game.screenshot(folder / f"{stop}-{spoken}-{height}.png")
                    for flaw in flaws(game.look()):
                        print(stop, spoken, height, flaw)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
