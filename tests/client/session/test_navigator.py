from dataclasses import replace

from mouserace.protocol import commands as say
from mouserace.rules.settings import Settings
from mouserace_client.address import Address
from mouserace_client.session.ports import Hosting
from tests.client.session.desk import Desk
from tests.server.room.stage import CORRIDOR
from tests.shared.mazes.sketches import sketch


def names(desk):
    return [seat.name for seat in desk.session.state.seats.values()]


def test_a_race_alone_begins_with_no_lobby_in_between(world):
    desk = Desk(world, "Ann")
    desk.navigator.play_alone(say.SetMaze(CORRIDOR), say.Start())
    world.wait()
    assert (desk.first_page, desk.session.mirror.maze) == ("race", CORRIDOR)


def test_a_race_alone_that_is_refused_ends_in_the_lobby_with_the_reason(world):
    desk = Desk(world, "Ann")
    desk.navigator.play_alone(say.SetMaze(sketch("S#G")), say.Start())
    world.wait()
    assert (desk.session.pages.current, desk.notices) == ("lobby", [("", "no_route")])


def test_both_local_players_move_to_a_room_with_a_password_and_keep_their_seats_until_then(world, ann):
    owner = Desk(world, "Cat").joins("den", room_password="brie")
    ann.session.add_player("Squeak")
    ann.navigator.switch_room("den", "")
    world.wait()
    destination, reason = ann.kept_out_of
    assert (reason, names(ann), ann.notices) == ("room_password", ["Ann", "Squeak"], [])
    ann.navigator.join(replace(destination, room_password="brie"), ann.report)
    world.wait()
    assert names(owner) == names(ann) == ["Cat", "Ann", "Squeak"]
    assert "main" not in world.host.server.rooms


def test_a_killed_window_gets_both_seats_back_with_its_ticket(world, ann, bob):
    ann.session.add_player("Squeak")
    ann.says(say.Lock())
    seats, again = ann.session.seats, Desk(world, "Ann")
    ann.is_killed()
    again.navigator.resume(ann.ticket, again.report)
    world.wait()
    assert (again.session.seats, names(bob)) == (seats, ["Ann", "Bob", "Squeak"])


def test_a_window_that_is_reopened_after_the_race_stores_its_results(world, ann, bob):
    ann.says(say.Start())
    bob.is_killed()
    ann.says(say.EndRace())
    world.wait(1)
    again = Desk(world, "Bob")
    again.navigator.resume(bob.ticket, again.report)
    world.wait()
    assert again.races == ann.races != []


def test_a_cup_that_is_over_outlasts_a_restart_until_the_next_begins(world, ann, bob):
    ann.says(say.Configure(Settings(races=3)))
    for _ in range(3):
        ann.races_and_gives_up()
    podium = bob.session.state.cup
    world.restart_server()
    assert (bob.session.pages.current, bob.session.state.cup) == ("lobby", podium)
    ann.races_and_gives_up()
    assert bob.session.state.cup.round == 1


def test_a_kick_ends_the_stay_and_throws_the_ticket_away(ann, bob):
    ann.says(say.Kick(bob.session.me.id))
    assert (bob.session, bob.ticket, bob.notices) == (None, None, [("", "kicked")])


def test_a_host_knows_whether_stopping_the_server_would_end_anybodys_game(world):
    host, answers = Desk(world, "Ann"), []
    host.navigator.host(Hosting("Ann's game"))
    world.wait()
    host.navigator.look_for_guests(answers.append)
    Desk(world, "Bob").joins("elsewhere", Address("Ann"))
    host.navigator.look_for_guests(answers.append)
    assert answers == [False, True]


def test_hosting_again_after_a_crash_does_not_reset_the_cup(world):
    host = Desk(world, "Ann")
    host.navigator.host(Hosting("Ann's game"))
    world.wait()
    host.says(say.Configure(Settings(races=3)), say.SetPassword("brie"))
    host.races_and_gives_up()
    host.is_killed()
    world.wait()
    again = Desk(world, "Ann")
    again.navigator.host(Hosting("Ann's game"))
    world.wait()
    assert (again.session.state.cup.round, names(again), again.session.is_in_a_cup) == (1, ["Ann"], True)
