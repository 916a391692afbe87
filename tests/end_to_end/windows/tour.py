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
    yield from _before_a_room(game)
    port = game.wait(screen="LobbyScreen")["port"]
    yield from _alone(game, speed)
    yield from _two_at_one_keyboard(game)
    game.click("3")
    with crowd(port, 63):
        yield from _with_a_crowd(game)
        yield from _on_the_big_screen(game)
    game.press("r")
    game.wait(_("Replay"))
    yield "records"
    for key, page in (("2", "bests"), ("3", "wins"), ("4", "cups-won")):
        game.press(key)
        yield page
    game.press("Escape")
    game.click(_("Party cup"))
    game.click(_("Small"))
    game.wait(phase="countdown")
    yield "briefing"


def _dialogs(game, *labels):
    for label in labels:
        game.click(label)
        yield wait_for(lambda: game.look()["dialog"])
        game.click(_("Cancel") if _("Cancel") in game.texts() else _("Close"))
        game.wait(dialog=None)


def _before_a_room(game):
    game.fill(_("Your name"), "Pip")
    game.click(_("Settings"))
    game.click(_("Less motion"))  # or lines that slide would overlap
    game.press("Escape")
    game.wait(dialog=None)
    yield "start"
    yield from _dialogs(game, _("Help"), _("Settings"), _("Type a code"))
    game.press("F1")
    game.click(_("Pieces"))
    yield "help-pieces"
    game.press("Escape")
    game.click(_("About"))
    yield "about"
    game.press("Escape", "Escape", "j", "Return")
    yield "join"
    game.press("Escape", "Return")


def _alone(game, speed):
    yield "lobby-alone"
    yield from _dialogs(game, _("More options"), _("This room"), _("Rooms"), "Pip", _("Add a bot"))
    game.set_options({"Rows": 11, "Columns": 15, "Speed": speed}, words=_)
    game.press("e")
    game.wait(_("Try it"), screen="EditorScreen")
    yield "editor"
    yield from _dialogs(game, _("New maze"))
    game.press("ctrl+s")
    yield "save"
    game.click(_("Cancel"))
    game.click(_("My mazes"))
    game.wait(screen="ShelfScreen")
    yield "shelf"
    yield from _dialogs(game, _("Open a file"))
    game.click(_("Back"))
    game.click(_("More"))
    yield "editor-more"
    game.press("Escape")
    game.press("Escape", "o", "y", "Escape")
    game.wait(_("Keep it"))
    yield "lobby-on-show"
    game.press("y", "Return")
    game.wait(phase="race")
    game.run_to_granary(steps=4)
    yield "race-alone"
    game.press("Escape")
    game.wait(_("Paused"), dialog="MenuDialog")
    yield "menu"
    game.press("Escape")
    wait_for(lambda: not {_("Paused"), _("Get ready…")} & set(game.texts()))
    game.run_to_granary()
    game.wait(screen="ResultsScreen")
    yield "results-alone"
    game.click(_("Algorithms"))
    for key in "1234567":
        game.press(key)
        yield f"algorithms-{key}"
    game.press("Escape")
    game.wait(screen="ResultsScreen")


def _two_at_one_keyboard(game):
    game.press("l", "q")
    game.wait(names=["Pip", "Squeak"])
    for label in (_("Cheese hunt"), _("Tricks"), _("Keys"), _("Burrows"), "2"):
        game.click(label)
    game.press("Return", "e")
    game.wait(_("Waiting…"), screen="EditorScreen")
    yield "editor-for-two"
    game.press("Escape")
    yield "lobby-for-two"
    game.press("q")
    game.wait(phase="countdown")
    yield "countdown-for-two"
    game.press("g", "Return")
    game.wait(screen="ResultsScreen")
    yield "results-for-two"
    game.press("l")
    game.wait(screen="LobbyScreen", phase="lobby")
    game.click(_("Patchwork"))
    yield "lobby-patchwork"
    game.press("Return", "q")
    game.wait(screen="BuildingScreen")
    yield "building-for-two"
    game.click(_("Done"))
    game.click(_("Done"), 1)
    game.wait(phase="countdown")
    game.press("g", "Return")
    game.wait(screen="ResultsScreen")
    yield "results-patchwork"
    game.press("l")
    game.wait(screen="LobbyScreen", phase="lobby")  # the results have a button with that name too
    for label in ("Squeak", _("Remove"), _("Race"), _("Tricks"), _("None")):
        game.click(label)
    game.click(_("None"), 1)  # the first is for teams, and this one for pieces


def _with_a_crowd(game):
    game.wait(_("{ready} of {all} ready").format(ready=63, all=64))
    yield "lobby-full"
    game.press("Return")
    game.wait(phase="race")
    yield "race-full"
    if game.look()["phase"] == "race":
        game.press("g", "Return")
    game.wait(screen="ResultsScreen")
    yield "results-full"
    game.press("z")
    time.sleep(1.3)
    yield "standings"
    game.press("v")
    game.wait(_("Slow"))
    yield "replay"
    game.press("Escape", "l")


def _on_the_big_screen(game):
    game.click(_("Cat and mice"))
    game.set_options({"Time limit": 5}, words=_)
    game.press("F3")
    game.wait(screen="BigLobbyScreen")
    yield "big-lobby"
    game.press("Return")
    game.wait(screen="BigRaceScreen", phase="race")
    yield "big-race"
    game.wait(screen="BigResultsScreen")
    yield "big-results"
    game.press("Return")
    game.wait(screen="BigResultsScreen", round=3)
    wait_for(lambda: {_("Most grain"), _("Best comeback"), _("Luckiest escape")} & set(game.texts()))
    time.sleep(1.5)
    yield "big-podium"
    game.press("Escape")
    game.wait(dialog="Question")
    yield "stop-the-server"
    game.press("x")
    game.wait(screen="StartScreen")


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


def main(folder, *languages):
    os.environ["MOUSERACE_DISCOVERY"] = "off"
    folder.mkdir(parents=True, exist_ok=True)
    for spoken in languages or language.LANGUAGES:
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
    main(Path(sys.argv[1]), *sys.argv[2:])
