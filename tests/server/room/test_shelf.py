"""The shelf and dares, as a room's players meet them."""

from random import Random

import pytest

from mouserace.files.formats import parse_maze_file
from mouserace.mazes.maze import FLOOR, Maze
from mouserace.protocol import commands as say
from mouserace.protocol.events import Browsed, Downloaded
from mouserace.protocol.shelf import MazeNotes
from mouserace.rules.classroom import ClassRules
from mouserace_server.room import shelf
from mouserace_server.room.checkpoints import pack_checkpoint, restore, unpack_checkpoint
from mouserace_server.room.room import Room
from tests.server.room.stage import Stage
from tests.shared.mazes.sketches import sketch

YARD = sketch("S....G ......")


@pytest.fixture
def stage():
    return Stage()


def plants(guest, square=6):
    refusal = guest.says(say.Paint(guest.mirror.edition, square, False, [square]))
    guest.stage.wait(0.3)
    return refusal


def draws(guest, name="", maze=YARD):
    assert guest.says(say.SetMaze(maze, MazeNotes(name))) is None
    return plants(guest)


def cards(guest, **which):
    guest.says(say.Browse(**which))
    return guest.heard(Browsed)[-1].cards


def names(guest, **which):
    return [card.notes.name for card in cards(guest, **which)]


def races(stage, *guests, late_s=0):
    guests[0].says(say.Start("same"))
    stage.wait(-stage.room.race.clock.at / 1e6 + late_s)
    for guest in guests:
        guest.runs()
    stage.wait(0.3)


def test_a_drawing_is_kept_unasked_and_its_maker_names_and_downloads_it(stage):
    ann = stage.join("Ann")
    draws(ann)
    plants(ann, 7)
    (card,) = cards(ann)
    assert (card.picture, card.notes.by, card.id) == (ann.mirror.maze, "Ann", ann.mirror.you.on_shelf.id)
    ann.says(say.NameMaze(card.id, "../up\nfog: yes"), say.Download(card.id))
    maze, notes = parse_maze_file(ann.heard(Downloaded)[0].text.encode())
    assert (maze, notes) == (ann.mirror.maze, ("../up fog: yes", "Ann", "", "", ""))


def test_drawing_on_anothers_maze_makes_a_copy_and_leaves_theirs_alone(stage):
    ann, bob = stage.join("Ann", host=True), stage.join("Bob")
    draws(ann, "Mine")
    (original,) = cards(ann)
    plants(bob, 8)
    assert [card.picture for card in cards(ann)] == [bob.mirror.maze, original.picture]
    theirs = original.id
    for command in (
        say.DeleteMaze(theirs),
        say.NameMaze(theirs, "x"),
        say.Download(theirs),
        say.PickMaze(theirs),
    ):
        assert bob.says(command) == "not_on_shelf"


def test_who_sees_which_mazes(stage):
    host, ann, bob = stage.join("Host", host=True), stage.join("Ann"), stage.join("Bob")
    for guest in host, ann, bob:
        draws(guest, guest.me.name)
    assert (names(host), names(ann)) == (["Bob", "Ann", "Host"], ["Ann"])
    host.says(say.HandOver(ann.id))
    assert names(ann) == ["Bob", "Ann", "Host"]
    host.drops()
    assert names(ann) == ["Bob", "Ann"]
    elsewhere = Stage("den", stage.room.registry)
    stranger = elsewhere.join("Eve")
    elsewhere.join("Host", host=True)
    assert names(stranger) == []


def test_pupils_see_only_their_own_mazes_and_names(stage):
    stage.room.registry.set_classroom(True, ClassRules(drawing=True))
    ann, bob = stage.join("Ann"), stage.join("Bob")
    draws(bob, "psst")
    assert (names(ann), ann.mirror.you.notes.name, bob.mirror.you.notes.name) == ([], "", "psst")


def test_deleting_can_be_undone(stage):
    ann = stage.join("Ann")
    draws(ann, "Mine")
    (card,) = cards(ann)
    assert ann.says(say.DeleteMaze(card.id), say.PickMaze(card.id)) == "not_on_shelf"
    assert (names(ann), names(ann, deleted=True)) == ([], ["Mine"])
    ann.says(say.DeleteMaze(card.id, on=False))
    assert cards(ann) == [card]


def test_guests_have_a_cap_that_pushes_out_only_what_was_deleted(stage, monkeypatch):
    monkeypatch.setattr(shelf, "MOST_FOR_A_GUEST", 2)
    monkeypatch.setattr(shelf, "MOST_FOR_GUESTS", 3)
    host, ann, bob = stage.join("Host", host=True), stage.join("Ann"), stage.join("Bob")
    assert draws(ann, maze=Maze.filled(257, 256, FLOOR, 0, (1,))) == "shelf_full"
    assert [draws(ann, name) for name in "abc"] == [None, None, "shelf_full"]
    assert plants(ann, 7) is None
    assert [draws(bob, name) for name in "de"] == [None, "shelf_full"]
    assert draws(host, "f") is None
    ann.says(say.DeleteMaze(cards(ann)[-1].id))
    draws(bob, "g")
    assert (names(host), names(host, deleted=True)) == (list("gfdb"), [])


def test_notes_set_the_room_up_but_only_for_its_leader(stage):
    ann, bob = stage.join("Ann"), stage.join("Bob")
    notes = MazeNotes("Night", "Hazel", "cheese", "snow", "yes")
    bob.says(say.SetMaze(YARD, notes), say.Shelve())
    assert (bob.state.settings.game, bob.mirror.you.notes) == ("race", notes)
    ann.says(say.PickMaze(cards(ann)[0].id))
    settings = ann.state.settings
    assert (settings.game, settings.scenery, settings.fog, settings.keep_maze) == (
        "cheese",
        "snow",
        True,
        True,
    )


def test_a_maze_in_fog_cannot_be_seen_by_shelving_it(stage):
    ann, bob = stage.join("Ann"), stage.join("Bob")
    ann.says(say.SetMaze(YARD, MazeNotes(fog="yes")))
    assert bob.says(say.Shelve()) == "no_maze"


def test_a_quilt_goes_on_the_shelf_with_its_makers(stage):
    ann, bob = stage.join("Ann"), stage.join("Bob")
    ann.configures(game="patchwork")
    ann.says(say.Start())
    stage.wait(66)
    stage.end()
    assert cards(bob) == []
    bob.says(say.Shelve("Quilt"))
    (card,) = cards(ann)
    assert (card.notes.by, card.picture) == ("Ann, Bob", bob.mirror.maze)
    ann.says(say.ToLobby(), say.PickMaze(card.id))
    assert ann.state.settings.game == "race"


def test_a_dare_needs_a_finish_sets_two_times_side_by_side_and_ends_with_an_edit(stage):
    ann = stage.join("Ann")
    draws(ann)
    assert ann.says(say.Dare()) == "finish_it_first"
    races(stage, ann, late_s=2)
    time = ann.result.time
    assert ann.says(say.Dare(fog=True), say.Watch()) is None
    bob = stage.join("Bob")
    assert (bob.state.dare.time, bob.state.dare.poses, bob.state.settings.fog) == (time, [*range(6)], True)
    assert bob.says(say.Dare(on=False)) == "finish_it_first"
    bob.says(say.Ready())
    stage.wait(-stage.room.race.clock.at / 1e6)
    bob.runs()
    stage.wait(0.3)
    you = bob.mirror.you
    assert [(each.name, each.time) for each in you.duel] == [("Ann", time), ("Bob", bob.result.time)]
    assert (you.headline.names, cards(ann)[0].best.name) == (("Bob",), "Bob")

    again = Room("main", stage.room.registry, Random(1))
    restore(again, unpack_checkpoint(pack_checkpoint(stage.room)), stage.now)
    assert again.shelving.dare_under(again.settings) == bob.state.dare

    ann.says(say.ToLobby(), say.ShowMaze())
    plants(ann, 7)
    assert (bob.state.dare, cards(ann)[0].dare, cards(ann)[0].best) == (None, None, None)
