"""The page gives the same answers as the Python, and what is generated for it is current."""

import json
from collections import Counter

import msgspec
import pytest
from PIL import Image, ImageChops, ImageStat

from mouserace_client import wording
from scripts.page import art
from scripts.page.files import FOLDER, pictures, texts
from tests.client.web.cases import case
from tests.shared.mazes.sketches import sketch
from tests.support.phones import Phone, browser
from tests.support.processes import server

ADVICE = "run python -m scripts.page"
IMPORT = "const load = name => import(new URL(name, document.querySelector('script[src]').src));"

PLAY_AGAIN = f"""async text => {{
  {IMPORT}
  const {{ Player }} = await load("play/player.js"), {{ RaceInput }} = await load("play/race_input.js");
  const sent = [], player = new Player(command => sent.push(command));
  let input;
  return JSON.stringify(JSON.parse(text).map(([what, given, now]) => {{
    if (what === "receive") player.receive(given, now);
    else if (what === "begin") input = new RaceInput(player, player.mirror.racer);
    else input[what](...given ?? [], now);
    return [sent.splice(0), player.square, player.raceTime(now), player.clock.roundTripMs];
  }}));
}}"""

SWIPE = f"""async ([sent, swipes]) => {{
  {IMPORT}
  const [{{ Maze }}, {{ Swiping }}] = await Promise.all(["play/maze.js", "play/swiping.js"].map(load));
  const maze = new Maze(sent), swiping = new Swiping();
  let square = maze.start;
  for (let beat = 0; beat < 30; beat++) {{
    if (beat in swipes) swiping.swipe(swipes[beat], beat);
    const step = swiping.nextStep(maze, square, beat, beat);
    if (step) square = maze.step(square, step[0]);
  }}
  return maze.position(square);
}}"""


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    with server(MOUSERACE_HOME=str(tmp_path_factory.mktemp("home"))) as served, browser() as opened:
        yield Phone(opened, f"http://{served.address}").page


def test_the_page_predicts_steers_and_keeps_time_as_the_python_does(page):
    sent = Counter()
    for seed in range(24):
        lines = case(seed)
        answers = json.loads(page.evaluate(PLAY_AGAIN, json.dumps(lines)))
        for number, (line, answer) in enumerate(zip(lines, answers, strict=True)):
            assert answer == line[-1], f"case {seed}, line {number}: {line[:3]}"
            sent.update(command["type"] for command in answer[0])
    assert sent >= Counter(step=500, stand=300, use_trick=50)

    times = [0, 1, 9_990_001, 12_345_000, 59_999_000, 3_723_400_000]
    spell = f"""async times => {{ {IMPORT} const {{ raceTime }} = await load("view/wording.js");
      return times.flatMap(time => [0, 1, 2].map(decimals => raceTime(time, decimals))); }}"""
    assert page.evaluate(spell, times) == [
        wording.race_time(t, decimals) for t in times for decimals in range(3)
    ]


def test_a_swipe_runs_round_bends_to_a_fork_and_an_early_one_waits_for_its_opening(page):
    up, right, down, left = range(4)
    maze = json.loads(msgspec.json.encode(sketch("S..#.## ##.#.## ##..... ####.#G")))
    for swipes, end in [
        ({0: right}, [2, 4]),
        ({0: down}, [0, 0]),
        ({0: right, 1: up}, [0, 4]),
        ({0: right, 5: down}, [3, 4]),
        ({0: right, 5: right}, [3, 6]),
        ({0: right, 1: left}, [0, 0]),
        ({0: right, 1: down}, [2, 4]),
    ]:
        assert page.evaluate(SWIPE, [maze, {str(beat): way for beat, way in swipes.items()}]) == end, swipes


def test_a_swipe_that_is_made_after_time_is_up_takes_no_step(page):
    swipe_at = f"""async ([sent, at]) => {{
      {IMPORT}
      const [{{ Maze }}, {{ Swiping }}] = await Promise.all(["play/maze.js", "play/swiping.js"].map(load));
      const swiping = new Swiping();
      swiping.swipe(1, at);
      return swiping.nextStep(new Maze(sent), 0, 0, 100);
    }}"""
    maze = json.loads(msgspec.json.encode(sketch("S.G")))
    assert [page.evaluate(swipe_at, [maze, at]) for at in (100, 101)] == [[1, 100], None]


def test_the_generated_words_facts_and_types_are_current():
    assert {path.name for path in FOLDER.iterdir()} == {*texts(), *pictures()}, ADVICE
    assert {name: (FOLDER / name).read_text(encoding="utf-8") for name in texts()} == texts(), ADVICE


def test_the_generated_pictures_are_current():
    """They are compressed with loss, and each version of Pillow draws a little differently."""
    for name, drawn in pictures().items():
        grey = Image.new("RGBA", drawn.size, "grey")
        with Image.open(FOLDER / name) as stored:
            difference = ImageChops.difference(
                *(Image.alpha_composite(grey, p.convert("RGBA")) for p in (drawn, stored))
            )
        boxes = [(x, y, x + size, y + size) for x, y, size in art.layout().values()]
        for box in boxes if name == "sprites.webp" else [(0, 0, *drawn.size)]:
            assert max(ImageStat.Stat(difference.crop(box)).mean) < 7, f"{name} {box}: {ADVICE}"
