"""What the server tells a phone: what it may do, how it stands, and what has happened to its mouse."""

import json

import pytest
from websockets.sync.client import connect

from mouserace.mazes.maze import FLOOR, Maze
from mouserace.protocol.message import JSON_SUBPROTOCOL, VERSION
from mouserace.storage.keys import key
from tests.end_to_end.phones.test_playing import RIGHT, race, set_maze
from tests.support.processes import server
from tests.support.proxy import Proxy

CORRIDOR = Maze.filled(1, 6, FLOOR, 0, (5,))


def test_two_quick_choices_on_a_slow_link_both_hold(served, phone, stack):
    ann = phone(stack.enter_context(slow := Proxy(served.port, round_trip_ms=300)).address).join()
    with slow.stalled():  # however slowly the taps come
        for label in ("Fog", "Tricks"):
            ann.tap(label)
        ann.page.get_by_text("Change").tap()
        for label in ("Colour 3", "Hat straw"):
            ann.tap(label)
    ann.until("player.mirror.me.hat === 'straw'")
    settings = ann.ask("player.mirror.state.settings")
    assert (settings["fog"], settings["tricks"], ann.ask("player.mirror.me.fur")) == (True, True, 3)


@pytest.mark.long
def test_a_guest_is_offered_teams_only_until_a_cup_is_under_way_and_is_told_when_out(served, phone):
    ann, bo = phone(served.address).join("Ann"), phone(served.address).join("Bo")
    ann.configure(races=3, teams=2)
    set_maze(ann, CORRIDOR)
    bo.wait("1×6")
    bo.page.get_by_text("Change").tap()
    assert bo.offers("Apples")
    bo.tap("Close")
    race(ann, bo)
    bo.give_up()
    bo.wait("You gave up. You will be in the next race.")
    assert not bo.offers("Sniff")
    ann.swipe(RIGHT)
    bo.wait(f"The {('Apples', 'Berries')[ann.ask('player.mirror.me.team') - 1]} win!")
    ann.tap("Lobby")
    for each in (ann, bo):
        each.page.get_by_text("Change").tap()
        each.wait("Just watch")
    assert (ann.offers("Apples"), bo.offers("Apples")) == (True, False)


@pytest.mark.long
def test_a_stand_in_is_told_so_and_runs_the_room_and_the_sleeper_joins_the_round_on_waking(served, phone):
    ann, bo = phone(served.address).join("Ann"), phone(served.address).join("Bo")
    bo.say("before")
    ann.wait("Bo: before")
    set_maze(ann, CORRIDOR)
    ann.wait("1×6")
    ann.tap("I'm ready")
    ann.wait("Waiting for Bo.")
    assert not bo.offers("Add a bot")
    ann.sleep(True)
    bo.say("meanwhile")
    bo.wait("Ann is away, so you run the room for now.")
    bo.tap("5")
    bo.wait("Round 1 of 5")
    bo.page.get_by_role("button", name="Ann").tap()
    assert [bo.offers(label) for label in ("+2", "Remove", "Make owner")] == [True, False, False]
    bo.tap("Close")
    race(bo)

    ann.sleep(False)
    ann.wait_for_phase("race")
    ann.swipe(RIGHT)
    ann.until("player.mirror.racer.outcome === 'finished'")
    ann.tap("Menu")
    ann.wait("Bo: meanwhile")
    assert ann.ask("player.mirror.chat.map(each => each.text)") == ["before", "meanwhile"]
    bo.until("player.mirror.state.leader === 1")


@pytest.fixture
def classroom(stack):
    """Its address, and how its teacher gives a command."""
    served = stack.enter_context(server("--class-names", "--class-seats"))
    link = connect(served.url(), subprotocols=[JSON_SUBPROTOCOL], proxy=None, max_queue=None)

    def teach(kind, **fields):
        link.send(json.dumps({"type": kind, **fields}))

    with link:
        teach("hello", version=VERSION, name="Teacher", host_key=key("host"), machine="Teacher's", watch=True)
        link.recv()
        yield served.address, teach


@pytest.mark.long
def test_a_pupil_keeps_another_name_and_its_points_and_gains_nothing_by_a_private_tab(classroom, phone):
    address, teach = classroom
    ann = phone(address).join("Rude")
    ann.page.get_by_text("Change").tap()
    ann.tap("Another name")
    name = ann.until("player.mirror.me.name !== 'Acorn' && player.mirror.me.name")
    ann.tap("Close")
    teach("configure", settings={"races": 3})
    teach("set_maze", maze={"rows": 1, "cols": 2, "bits": "wA==", "start": 0, "granaries": [1]})
    teach("start")
    ann.wait_for_phase("race")
    ann.swipe(RIGHT)
    ann.wait("You made it!")
    for label in ("Menu", "Leave", "Leave"):
        ann.tap(label)
    assert ann.join().ask("[player.mirror.me.id, player.mirror.me.name]") == [2, name]
    ann.tap("Standings")
    assert ann.lines() == [[1, name, "1"]]

    private = phone(address)
    private.tap("Join")
    private.wait("from each machine")
    teach("kick", seat=2)
    ann.wait("The owner removed you from this room.")
    private.tap("Join")
    private.wait("The owner removed you from this room.")


LISTEN = """window.tunes = [];
navigator.vibrate = () => tunes.push("buzz");
// The first note of a tune starts at once, and its others later.
let notes;
window.OscillatorNode = class extends OscillatorNode {
  start(at) {
    if (!notes) queueMicrotask(() => (notes = null));
    if (!notes || at < notes.last) tunes.push((notes = { pitches: [] }).pitches);
    notes.last = at + 1e-6;
    notes.pitches.push(Math.round(12 * Math.log2(this.frequency.value / 440)));
    super.start(at);
  }
};"""
HEARD = """import(new URL("view/facts.js", document.querySelector("script[src]").src)).then(({ facts }) => {
  const spelt = Object.entries(facts.tunes).map(([name, notes]) => [notes.map(([pitch]) => pitch), name]);
  return tunes.map(pitches => Object.fromEntries(spelt)[pitches] ?? pitches);
})"""


@pytest.mark.long
def test_a_catch_is_heard_felt_and_drawn_and_a_game_with_no_score_ends_with_time_is_up(served, phone):
    ann, cat = phone(None), phone(served.address).join("Cat")
    ann.page.add_init_script(LISTEN)
    ann.page.goto(f"http://{served.address}")
    ann.spy()
    ann.join("Ann")
    cat.configure(game="cat", speed=20, tricks=True)
    set_maze(cat, Maze.filled(1, 12, FLOOR, 11, (0,)))
    cat.page.get_by_text("Change").tap()
    cat.tap("Be a cat, in Cat and mice")
    cat.tap("Close")
    race(ann, cat)
    ann.ask(
        "void (scene.board.put = new Proxy(scene.board.put, { apply: (put, board, given) =>"
        "((window.drawn ??= new Set()).add(given[0]), put.apply(board, given)) }))"
    )
    ann.swipe(RIGHT)
    ann.until("player.pose === 11")
    cat.swipe(RIGHT)
    ann.until("window.drawn?.has('dizzy') && player.mirror.racer.trick")
    assert ann.ask("drawn.has('cat 0') || drawn.has('cat 1')")
    assert {"pick_up", "caught", "buzz", "trick"} <= set(map(str, ann.ask(HEARD)))
    cat.give_up()
    ann.give_up()
    ann.wait("Cat wins!")

    cat.tap("Lobby")
    cat.configure(game="harvest", time_limit=5, tricks=False)
    cat.wait("three at a time")
    race(ann, cat)
    ann.wait("Time is up!")
    assert "tick" in ann.ask(HEARD)
