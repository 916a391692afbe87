import pytest

from mouserace.protocol import commands as say
from mouserace.rules.settings import Settings
from tests.client.session.desk import Desk
from tests.server.room.stage import CORRIDOR, LONG_CORRIDOR
from tests.shared.mazes.sketches import sketch


def paints(desk, *squares):
    desk.session.player.brush.paint(desk.world.now, False, list(squares))
    desk.session.player.brush.flush()
    desk.world.wait(0.5)


def hinted(desk):
    return [row.entrant.name for row in desk.session.state.results.rows if row.hinted]


def test_the_page_follows_the_room_unless_the_player_has_chosen(world, ann, bob):
    pages = bob.session.pages
    pages.open_editor()
    ann.says(say.SetMaze(sketch("S#G")), say.Start())
    assert pages.current == "editor"
    ann.says(say.SetMaze(CORRIDOR), say.Start())
    assert pages.current == "race"
    ann.says(say.EndRace())
    world.wait(0.5)
    assert pages.current == "results"
    pages.leave_results()
    assert (pages.current, ann.session.pages.current) == ("lobby", "results")
    ann.races_and_gives_up()
    assert pages.current == "results"


def test_the_window_greys_out_what_the_server_would_refuse(ann, bob):
    ann.says(say.Configure(Settings(races=3)))
    ann.races_and_gives_up()
    bob.says(say.SetMaze(CORRIDOR))
    assert (bob.session.may("edit"), bob.notices) == (False, [("", "in_a_cup")])
    assert ann.session.may("edit") and bob.session.may("open_the_editor")


def test_the_second_player_hears_their_own_refusals(world, ann):
    ann.session.add_player("Squeak")
    world.wait()
    ann.session.locals[1].send(say.Sniff())
    ann.says(say.Lock())
    ann.session.add_player("Third")
    world.wait()
    assert (ann.notices, len(ann.session.locals)) == ([("Squeak", "no_maze"), ("Third", "room_locked")], 2)


def test_a_room_that_is_given_to_the_second_player_passes_to_the_first(world, ann, bob):
    bob.session.add_player("Squeak")
    world.wait()
    ann.says(say.HandOver(bob.session.locals[1].mirror.seat))
    assert ann.session.state.owner == bob.session.me.id


@pytest.mark.parametrize("seconds", [0, 0.5, 1, 10])
def test_rows_and_then_columns_both_count_however_long_the_maze_takes(world, ann, seconds):
    settings = ann.session.settings
    settings.change(keep_maze=True)
    world.wait()
    world.host.does_jobs = False
    settings.change_recipe(rows=801, cols=settings.size[1])
    if seconds:
        world.wait(seconds)
    settings.change_recipe(rows=settings.size[0], cols=801)
    world.wait()
    assert world.host.room.mazes.requested.recipe.rows == world.host.room.mazes.requested.recipe.cols == 801


def test_choosing_the_usual_size_replaces_a_maze_that_was_opened(world, ann):
    ann.says(say.SetMaze(CORRIDOR))
    ann.session.settings.change_recipe(rows=25, cols=25)
    world.wait()
    assert ann.session.settings.size == (25, 25)


@pytest.mark.parametrize(("disk_delay", "shown_after"), [(1, 1), (9, 2)])
def test_results_wait_for_the_disk_but_not_for_long(world, ann, disk_delay, shown_after):
    ann.disk_delay = disk_delay
    ann.says(say.Start())
    ann.says(say.GiveUp())
    world.wait(shown_after - 0.2)
    assert ann.session.pages.current == "race"
    world.wait(0.2)
    assert (ann.session.pages.current, len(ann.races)) == ("results", disk_delay == 1)


def test_a_drawing_is_drafted_with_others_strokes_until_it_is_saved(ann, bob):
    ann.says(say.SetMaze(CORRIDOR))
    ann.session.pages.open_editor()
    paints(ann, 1)
    paints(bob, 2)
    assert (list(ann.drafts.values()), bob.drafts) == ([[sketch("S#...G"), sketch("S##..G")]], {})
    ann.session.drafting.saved(ann.session.mirror.maze)
    assert not ann.drafts


@pytest.mark.parametrize("keeps_disk", [True, False])
def test_a_drawing_outlasts_a_restart_of_the_server(world, ann, keeps_disk):
    ann.says(say.SetMaze(CORRIDOR))
    ann.session.pages.open_editor()
    paints(ann, 1)
    world.restart_server(keeps_disk=keeps_disk)
    assert world.host.room.drawing.maze == ann.session.mirror.maze == sketch("S#...G")
    assert (ann.session.player.is_down, ann.session.pages.current) == (False, "editor")


def test_a_maze_opened_in_a_race_alone_takes_its_place(world, ann):
    ann.says(say.Start())
    ann.session.use_maze(CORRIDOR)
    world.wait(1)
    assert (ann.session.pages.current, ann.session.mirror.maze) == ("lobby", CORRIDOR)


@pytest.mark.parametrize("hint", [say.Sniff(), say.AskHint()], ids=repr)
def test_a_hint_marks_the_race_on_what_is_drawn_from_that_maze_but_not_on_another(ann, hint):
    ann.says(say.SetMaze(sketch("S...\n...G")))
    ann.says(hint)
    paints(ann, 1)
    ann.races_and_gives_up()
    assert hinted(ann) == ["Ann"]
    ann.says(say.ToLobby(), say.SetMaze(LONG_CORRIDOR))
    ann.races_and_gives_up()
    assert hinted(ann) == []


def test_a_route_seen_in_the_rooms_maze_marks_only_that_player_and_in_no_other_room(world, ann, bob):
    ann.says(say.SetMaze(CORRIDOR))
    assert not ann.session.hints.note_route_seen(LONG_CORRIDOR)
    assert bob.session.hints.note_route_seen(CORRIDOR)
    ann.races_and_gives_up()
    assert hinted(ann) == ["Bob"]
    bob.joins("den").says(say.SetMaze(CORRIDOR))
    bob.races_and_gives_up()
    assert hinted(bob) == []


def test_only_those_who_have_raced_in_an_unfinished_cup_are_in_one(ann, bob):
    bob.says(say.Watch())
    ann.says(say.Configure(Settings(races=3)))
    in_a_cup = [ann.session.is_in_a_cup]
    for _ in range(3):
        ann.races_and_gives_up()
        in_a_cup.append(ann.session.is_in_a_cup)
        assert not bob.session.is_in_a_cup
    assert in_a_cup == [False, True, True, False]


def test_a_host_whom_nobody_reaches_is_offered_advice_until_a_guest_comes(world):
    host = Desk(world, "kitchen")
    watch = host.joins().session.guest_watch
    host.says(say.AddBot("easy"))
    world.wait(40)
    world.host.server.set_addresses(("192.168.1.20",))
    world.wait(40)
    assert not watch.nobody_joined
    world.wait(10)
    assert watch.nobody_joined
    guest = Desk(world, "Bob").joins()
    world.wait(50)
    assert not guest.session.guest_watch.nobody_joined
    guest.session.close()
    world.wait()
    assert not watch.nobody_joined
