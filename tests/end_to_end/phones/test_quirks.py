"""What a phone's browser does to a page: Back, dark mode, lost canvases, silence and small screens."""

from io import BytesIO

import pytest
from PIL import Image, ImageStat

from mouserace.mazes.maze import FLOOR, Maze
from tests.end_to_end.phones.test_playing import OFF_THE_SCREEN, RIGHT, race, set_maze
from tests.support.processes import server, wait_for
from tests.support.proxy import Proxy

CORRIDOR = Maze.filled(1, 2, FLOOR, 0, (1,))


def brightness(phone, selector):
    picture = Image.open(BytesIO(phone.page.locator(selector).first.screenshot()))
    return ImageStat.Stat(picture.convert("L")).mean[0]


def test_back_opens_the_menu_or_closes_a_dialog_and_never_leaves(served, phone):
    ann = phone(served.address).join()
    race(ann)
    for state in ("visible", "hidden", "visible"):
        ann.ask("history.back()")
        ann.page.get_by_text("Give up").wait_for(state=state)
        ann.until("location.hash")
    assert ann.ask("player.mirror.racer.outcome") == "racing"


@pytest.mark.long
def test_forced_dark_mode_changes_nothing_and_a_wiped_canvas_is_painted_again(served, phone):
    ann = phone(served.address, color_scheme="dark").join()
    usual = brightness(ann, ".games")
    ann.devtools.send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    assert brightness(ann, ".games") == usual

    # Here the browser has no GPU to lose, so this does to each canvas what losing it would.
    ann.page.add_init_script(
        """window.onGpu = [];
        const { getContext } = HTMLCanvasElement.prototype;
        HTMLCanvasElement.prototype.getContext = function (kind, options) {
          const context = getContext.call(this, kind, options);
          if (!options?.willReadFrequently) onGpu.push(context);
          return context;
        };"""
    )
    ann.page.reload()
    ann.spy()
    ann.until("true")
    race(ann)
    ann.ask("onGpu.forEach(each => (each.reset(), each.canvas.dispatchEvent(new Event('contextrestored'))))")
    wait_for(lambda: brightness(ann, ".maze") > 120)


@pytest.mark.long
def test_a_swipe_that_began_on_the_leaders_outlasts_a_change_of_places(served, phone):
    ann, bo = phone(served.address).join("Ann"), phone(served.address).join("Bo")
    set_maze(ann, Maze.filled(1, 6, FLOOR, 0, (5,)))
    race(ann, bo)
    first = ann.page.locator(".leaders .line").first
    box, element = first.bounding_box(), first.element_handle()
    x, y = box["x"] + 40, box["y"] + 10
    ann.touch("Start", (x, y))
    bo.swipe(RIGHT)
    wait_for(lambda: "Bo" in element.inner_text())
    assert element.evaluate("line => line.isConnected")
    ann.touch("Move", (x + 40, y))
    ann.until("player.pose > 0")


@pytest.mark.long
def test_no_tune_is_kept_for_later_while_the_audio_is_suspended(served, phone):
    ann = phone(None)
    ann.page.add_init_script(
        """window.notes = 0;
        window.AudioContext = class extends AudioContext { constructor() { super(); window.audio = this; } };
        OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => notes++;"""
    )
    ann.page.goto(f"http://{served.address}")
    ann.join()
    wait_for(lambda: ann.ask("window.audio?.state === 'running'"))
    sound = "import(new URL('view/sound.js', document.querySelector('script[src]').src))"
    play = f"{sound}.then(sound => sound.play('go'))"
    assert ann.ask(f"audio.suspend().then(() => {play}).then(() => notes)") == 0
    assert ann.ask(f"audio.resume().then(() => {play}).then(() => notes)") > 0


@pytest.mark.long
def test_chat_and_a_name_wait_for_the_link_and_arrive_once(served, phone):
    ann = phone(served.address).join("Ann")
    with Proxy(served.port) as proxy:
        bo = phone(proxy.address).join("Bo")
        bo.say("before")
        ann.wait("Bo: before")
        bo.wait("Bo: before")
        with proxy.black_hole():
            bo.say("unnoticed")
    bo.wait("Reconnecting")
    bo.say("noticed")
    bo.wait("Bo: noticed")
    bo.page.get_by_text("Change").tap()
    bo.page.get_by_label("Your name").fill("Bea")
    bo.tap("Close")
    with Proxy(served.port, port=proxy.port):
        ann.wait("Bea")
        assert ann.ask("player.mirror.chat.map(each => each.text)") == ["before", "unnoticed", "noticed"]


@pytest.mark.long
def test_typing_outlasts_screens_long_names_fit_and_the_standings_outlast_the_host(phone):
    with server() as served:
        ann, bo = (phone(served.address, size=(320, 480)).join(name) for name in ("W" * 24, "Bo"))
        assert ann.ask(OFF_THE_SCREEN) == []
        own, menu = (ann.page.locator(each).first.bounding_box() for each in (".me", ".icon"))
        assert own["x"] + own["width"] <= menu["x"]
        for caption, count in (("Rounds", "5"), ("Teams", "3"), ("Teams", "None")):
            ann.page.locator(f"small:text-is('{caption}') + .choice").get_by_text(count).tap()
            bo.wait("3 teams" if count == "3" else "Round 1 of 5")
        set_maze(ann, CORRIDOR)
        bo.wait("Round 1 of 5 · 1×2")
        chat = bo.page.get_by_label("Say something")
        chat.fill("half")
        race(ann, bo)
        ann.swipe(RIGHT)
        ann.until("player.mirror.racer.finish != null")
        bo.swipe(RIGHT)
        bo.wait("wins!")
        assert bo.ask("(h => h.scrollWidth <= h.clientWidth)(document.querySelector('h1'))")
        chat.focus()
        ann.tap("Lobby")
        bo.page.locator(".lobby").wait_for()
        bo.page.keyboard.press("End")
        bo.page.keyboard.type(" done")
        assert chat.input_value() == "half done"
    bo.wait("The host has stopped the server.")
    bo.tap("Menu")
    bo.tap("Standings")
    assert bo.page.locator("#dialog .line").count() == 2
