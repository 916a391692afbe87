"""The page gives the same answers as the Python, and what is generated for it is current."""

import json
from collections import Counter
from io import BytesIO
from random import Random

import msgspec
import pytest
from PIL import Image, ImageChops, ImageStat

from mouserace.mazes.depths import DepthMap
from mouserace.mazes.maze import Direction
from mouserace.mazes.paths import Paths
from mouserace.mazes.pieces import PIECES, keys_of, slide_of
from mouserace.mazes.strokes import stroke_changes
from mouserace.protocol.commands import Paint
from mouserace.rules.movement import Gait
from mouserace_client import wording
from mouserace_client.play.steering import _way_on
from scripts.page import art
from scripts.page.files import COMPRESSION, FOLDER, pictures, texts
from tests.client.web.cases import case, strewn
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
    return [sent.splice(0), player.pose, player.raceTime(now), player.clock.roundTripMs];
  }}));
}}"""

STEP = f"""async text => {{
  {IMPORT}
  const [sent, gaits, poses] = JSON.parse(text);
  const [{{ Maze }}, {{ move }}] = await Promise.all(["play/maze.js", "play/gait.js"].map(load));
  const maze = new Maze(sent);
  return JSON.stringify(poses.flatMap(pose => [0, 1, 2, 3].map(way =>
    [maze.step(pose, way), ...gaits.map(gait => move(gait, maze, pose, way)), maze.wayOn(pose, way)])));
}}"""

SWIPE = f"""async ([sent, swipes]) => {{
  {IMPORT}
  const [{{ Maze, slideOf, squareOf }}, {{ Swiping }}] =
    await Promise.all(["play/maze.js", "play/swiping.js"].map(load));
  const maze = new Maze(sent), swiping = new Swiping();
  let pose = maze.start;
  for (let beat = 0; beat < 30; beat++) {{
    if (beat in swipes) swiping.swipe(swipes[beat], beat);
    const way = slideOf(pose) ?? swiping.nextStep(maze, pose, beat, beat)?.[0];
    if (way !== undefined) pose = maze.step(pose, way);
  }}
  return maze.position(squareOf(pose));
}}"""


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    with server(MOUSERACE_HOME=str(tmp_path_factory.mktemp("home"))) as served, browser() as opened:
        yield Phone(opened, f"http://{served.address}").page


def on_the_wire(value):
    return json.loads(msgspec.json.encode(value))


def play_again(page, cases):
    """Counts the commands sent, the keys and slides that were shown, and what happened to mice."""
    seen = Counter()
    for seed, lines in enumerate(cases):
        answers = json.loads(page.evaluate(PLAY_AGAIN, json.dumps(lines)))
        for number, (line, answer) in enumerate(zip(lines, answers, strict=True)):
            assert answer == line[-1], f"case {seed}, line {number}: {line[:3]}"
            seen.update(command["type"] for command in answer[0])
            if answer[0] and (pose := answer[1]):
                seen.update(key=keys_of(pose) > 0, slide=slide_of(pose) is not None)
            if line[0] == "receive" and line[1]["type"] == "happened":
                seen[line[1]["what"]] += 1
    return seen


def test_the_page_steps_and_ends_a_run_as_the_python_does_from_every_pose(page):
    gaits = [Gait(1000), Gait(1000, door="shut")]
    for seed in range(20):
        maze = strewn(Random(seed))
        poses = list(Paths(maze).behind)
        expected = [
            [maze.step(pose, way), *(gait.move(maze, pose, way) for gait in gaits), _way_on(maze, pose, way)]
            for pose in poses
            for way in Direction
        ]
        answers = page.evaluate(STEP, msgspec.json.encode([maze, gaits, poses]).decode())
        assert json.loads(answers) == expected, seed


def test_the_page_predicts_slides_burrows_and_traps_as_the_python_does(page):
    cases = [case(seed, pieces) for pieces in ("strewn", "generated") for seed in range(12)]
    assert play_again(page, cases) >= Counter(step=500, key=20, slide=10, trapped=2, finish=1)


def test_the_page_predicts_steers_and_keeps_time_as_the_python_does(page):
    assert play_again(page, map(case, range(24))) >= Counter(step=500, stand=300, use_trick=50)

    times = [0, 1, 9_990_001, 12_345_000, 59_999_000, 3_723_400_000]
    spell = f"""async times => {{ {IMPORT} const {{ raceTime }} = await load("view/wording.js");
      return times.flatMap(time => [0, 1, 2].map(decimals => raceTime(time, decimals))); }}"""
    assert page.evaluate(spell, times) == [
        wording.race_time(t, decimals) for t in times for decimals in range(3)
    ]


def test_a_swipe_runs_round_bends_to_a_fork_and_an_early_one_waits_for_its_opening(page):
    up, right, down, left = Direction
    maze = on_the_wire(sketch("S..#.## ##.#.## ##..... ####.#G"))
    for swipes, end in [
        ({0: right}, [2, 4]),
        ({0: down}, [0, 0]),
        ({0: right, 1: up}, [0, 4]),
        ({0: right, 5: down}, [3, 4]),
        ({0: right, 5: right}, [3, 6]),
        ({0: right, 1: left}, [0, 0]),
        ({0: right, 1: down}, [2, 4]),
    ]:
        assert page.evaluate(SWIPE, [maze, {str(beat): int(way) for beat, way in swipes.items()}]) == end, (
            swipes
        )


@pytest.mark.parametrize(
    ("picture", "swipes", "end"),
    [
        pytest.param("S.a..G", "R", [0, 2], id="stops on a key"),
        pytest.param("S..A.G", "R", [0, 2], id="stops at a gate"),
        pytest.param("Sa.A.G", "R..R", [0, 5], id="runs through its own gate"),
        pytest.param("S..>.G", "R", [0, 2], id="stops before an arrow"),
        pytest.param("S..>.G", "RR", [0, 5], id="crosses an arrow if swiped on"),
        pytest.param("S..>.G ####.#", "RD", [0, 2], id="takes no arrow in search of a turn"),
        pytest.param("S.# #~# #.G", "R", [0, 1], id="stops before ice round a bend"),
        pytest.param("S~~.# ###.G", "R", [1, 4], id="runs on after a slide"),
        pytest.param("S~~~..G ##.#.##", "RD", [1, 4], id="keeps a turn that is swiped in a slide"),
        pytest.param("S~~~..G", "RL", [0, 0], id="turns back after a slide"),
        pytest.param("S1#..1.G", "R", [0, 5], id="stops where it comes out of a burrow"),
        pytest.param("S1#..1.G", "RL", [0, 3], id="leaves a burrow by any way"),
    ],
)
def test_a_swipe_among_pieces(page, picture, swipes, end):
    """There is a letter or a dot for each beat."""
    ways = {str(beat): "URDL".index(letter) for beat, letter in enumerate(swipes) if letter != "."}
    assert page.evaluate(SWIPE, [on_the_wire(sketch(picture)), ways]) == end


@pytest.mark.parametrize("picture", ["a..S.A.G", "S.1#.1# ##.#### ##..... ######G"])
def test_a_hint_shortens_step_by_step_where_its_way_doubles_back(page, picture):
    rest_of = f"""async ([sent, way, poses]) => {{ {IMPORT}
      const maze = new (await load("play/maze.js")).Maze(sent);
      return poses.map(pose => (way = maze.restOf(maze.restOf(way, pose), pose))); }}"""
    maze = sketch(picture)
    route = DepthMap(maze).route(maze.start)
    rests = [maze.trace(route[number + 1 :]) for number in range(len(route))]
    assert page.evaluate(rest_of, on_the_wire([maze, rests[0], route])) == rests


def test_a_swipe_that_is_made_after_time_is_up_takes_no_step(page):
    swipe_at = f"""async ([sent, at]) => {{
      {IMPORT}
      const [{{ Maze }}, {{ Swiping }}] = await Promise.all(["play/maze.js", "play/swiping.js"].map(load));
      const swiping = new Swiping();
      swiping.swipe(1, at);
      return swiping.nextStep(new Maze(sent), 0, 0, 100);
    }}"""
    maze = on_the_wire(sketch("S.G"))
    assert [page.evaluate(swipe_at, [maze, at]) for at in (100, 101)] == [[1, 100], None]


def test_the_page_guesses_what_a_stroke_does_as_the_python_does(page):
    paint = f"""async text => {{ {IMPORT}
      const [{{ Maze }}, {{ apply }}] = await Promise.all(["play/maze.js", "editor/strokes.js"].map(load));
      const [sent, strokes] = JSON.parse(text), maze = new Maze(sent);
      return JSON.stringify(strokes.map(stroke => apply(maze, stroke) && [[...maze.floor.bytes],
        [...maze.pieces].sort((one, other) => one[0] - other[0])])); }}"""
    page.get_by_role("button", name="Join").wait_for()
    for seed in range(10):
        random = Random(seed)
        maze = first = strewn(random)
        strokes, expected = [], []
        for _ in range(150):
            floor, piece = random.choice([(False, ""), *((True, sign) for sign in ("", *PIECES, *"****"))])
            squares = random.sample(range(maze.area), 1 if piece in "*123456789" else 4)
            maze = maze.with_contents(stroke_changes(maze, squares, floor=floor, piece=piece))
            strokes.append(Paint(0, 0, floor, squares, piece))
            expected.append([list(maze.bits), sorted(map(list, maze.placed().items()))])
        assert json.loads(page.evaluate(paint, msgspec.json.encode([first, strokes]).decode())) == expected


def test_the_generated_words_facts_and_types_are_current():
    assert {path.name for path in FOLDER.iterdir()} == {*texts(), *pictures()}, ADVICE
    assert {name: (FOLDER / name).read_text(encoding="utf-8") for name in texts()} == texts(), ADVICE


def test_the_generated_pictures_are_current():
    """They are compressed with loss, and each version of Pillow draws a little differently."""
    for name, drawn in pictures().items():
        grey = Image.new("RGBA", drawn.size, "grey")
        drawn.save(compressed := BytesIO(), **COMPRESSION | {"method": 0})
        with Image.open(FOLDER / name) as stored, Image.open(compressed) as fresh:
            difference = ImageChops.difference(
                *(Image.alpha_composite(grey, p.convert("RGBA")) for p in (fresh, stored))
            )
        places = art.layout(name).values() if name in art.SHEETS else ()
        for box in [(x, y, x + size, y + size) for x, y, size in places] or [(0, 0, *drawn.size)]:
            assert max(ImageStat.Stat(difference.crop(box)).mean) < 7, f"{name} {box}: {ADVICE}"
