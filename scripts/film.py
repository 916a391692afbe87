"""Film a party round for the README: `python -m scripts.film`. It needs what the end-to-end tests need."""

import base64
import os
import tempfile
import time
from io import BytesIO
from pathlib import Path
from threading import Thread

from PIL import Image, ImageDraw, ImageGrab

from mouserace_client.window.ui import theme
from tests.end_to_end.windows.test_games import play
from tests.support.phones import Phone, browser
from tests.support.windows import Window, window

FILM = Path(__file__).parent.parent / "docs" / "party.gif"
WINDOW, PHONE, BEZEL = (900, 600), (304, 576), 12
SECONDS, FRAME_S = 8, 0.1


def is_a_cat_round_by_day(game: Window) -> bool:
    game.wait(" of 5", phase="countdown")
    is_foggy = "Fog" in game.texts()
    return game.wait(phase="race")["game"] == "cat" and not is_foggy


def set_up_a_cat_round(game: Window, phone: Phone) -> None:
    game.click("Party cup")
    game.click("18×18")
    for level in "2231":
        game.press("b", level)
    phone.wait("Party cup")
    game.press("ctrl+Return")
    while not is_a_cat_round_by_day(game):
        game.press("Escape", "x", "Return")
        game.wait(screen="ResultsScreen")
        game.press("Return")
        game.click("Don't wait")
    game.xdotool("mousemove", 0, 0)


def side_by_side(host: Image.Image, guest: bytes) -> Image.Image:
    left = WINDOW[0] + BEZEL
    frame = Image.new("RGB", (left + PHONE[0] + 2 * BEZEL, WINDOW[1]), "white")
    frame.paste(host)
    ImageDraw.Draw(frame).rounded_rectangle((left, 0, *frame.size), 2 * BEZEL, theme.INK[:3])
    frame.paste(Image.open(BytesIO(guest)).resize(PHONE), (left + BEZEL, BEZEL))
    return frame


def film(game: Window, phone: Phone) -> list[Image.Image]:
    on_the_phone, shots = [phone.page.screenshot()], []

    def take(cast: dict[str, str]) -> None:
        on_the_phone.append(base64.b64decode(cast["data"]))
        phone.devtools.send("Page.screencastFrameAck", {"sessionId": cast["sessionId"]})

    def shoot() -> None:
        time.sleep(3)  # for the mice to spread out
        began = time.monotonic()
        while len(shots) * FRAME_S < SECONDS:
            shots.append((ImageGrab.grab((0, 0, *WINDOW), xdisplay=game.screen), on_the_phone[-1]))
            time.sleep(max(0, began + len(shots) * FRAME_S - time.monotonic()))

    phone.devtools.on("Page.screencastFrame", take)
    phone.devtools.send("Page.startScreencast", {"format": "png", "everyNthFrame": 4})
    camera = Thread(target=shoot)
    host = Thread(target=play, args=(game, lambda _: not camera.is_alive()))
    camera.start()
    host.start()
    while host.is_alive():
        phone.play_a_little()
    phone.devtools.remove_listener("Page.screencastFrame", take)
    return [side_by_side(*shot) for shot in shots]


def main() -> None:
    os.environ.update(MOUSERACE_DISCOVERY="off", LANGUAGE="en")
    with (
        tempfile.TemporaryDirectory() as home,
        window(home=Path(home) / "home", size=WINDOW) as game,
        browser() as opened,
    ):
        game.fill("Your name", "Pip")
        game.click("Host a game")
        address = f"http://127.0.0.1:{game.wait(screen='LobbyScreen')['port']}"
        phone = Phone(opened, address, size=(342, 648), device_scale_factor=1).join("Granny")
        set_up_a_cat_round(game, phone)
        frames = film(game, phone)
    palette = frames[len(frames) // 2].quantize(160, Image.Quantize.FASTOCTREE)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(FILM, save_all=True, append_images=rest, duration=FRAME_S * 1000, loop=0)


if __name__ == "__main__":
    main()
