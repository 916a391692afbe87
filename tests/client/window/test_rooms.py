"""Hosting, passwords, removing a guest, and the classroom."""

from mouserace.rules.classroom import ClassRules
from mouserace_client.address import Address
from mouserace_server.options import Options
from tests.client.session.world import ADDRESS


def host(launch, machine="teacher"):
    game = launch(machine)
    game.click("Host a game")
    game.wait(screen="LobbyScreen")
    return game


def test_a_mistyped_servers_password_does_not_become_the_rooms(world, join):
    world.serve(ADDRESS, Options(password="brie"))
    ann = join("Ann", password="bree", screen="JoinScreen")
    ann.wait("The server's password is missing or wrong", dialog="AdmissionDialog")
    ann.type("brie")
    ann.press("Return")
    ann.wait(screen="LobbyScreen")
    ann.click("This room")
    ann.wait("No password")


def test_an_owner_guards_a_room_removes_a_guest_and_lets_them_back(join):
    ann = join("Ann")
    ann.click("Rooms")
    ann.click("Room name")
    ann.type("Den")
    ann.fill("No password", "brie")
    ann.wait("room Den", dialog=None)

    bo = join("Ann", room="den", machine="two", screen="JoinScreen")
    bo.wait("The room's password is missing or wrong", dialog="AdmissionDialog")
    bo.wait("room den")
    bo.type("brie")
    bo.press("Return")
    ann.wait(names=["Ann", "Ann (2)"])
    ann.click("Ann (2)")
    ann.click("Remove")
    ann.wait("Remove Ann (2)?", dialog="Question", names=["Ann", "Ann (2)"])
    ann.press("Return")
    bo.wait("The owner removed you", screen="StartScreen")

    join("Bo", room="den", password="brie", machine="two", screen="JoinScreen").wait("Cannot join")
    ann.click("This room")
    ann.wait("Removed players Let back Ann (2)")
    ann.click("Let back")
    ann.until(lambda: "Removed players" not in ann.texts())
    join("Bo", room="den", password="brie", machine="two")
    ann.wait(names=["Ann", "Bo"])


def test_a_bot_is_listed_as_one(join):
    ann = join("Ann")
    ann.press("b", "1")
    ann.wait("bot · Easy")


def test_a_host_who_closes_the_window_is_asked_about_the_guests(launch, join):
    ann = host(launch, "Ann")
    guest = join("Bo", Address("Ann"))
    guest.click("Add a player")
    ann.click("Squeak")
    ann.click("Make owner")
    guest.wait("Start now")
    ann.ask_to_close()
    ann.click("Stop the server")
    assert ann.has_exited
    guest.wait("The host has stopped the server.")


def test_the_classroom_switch_and_its_rules_pass_to_the_next_server_that_is_hosted(launch, join):
    game = host(launch)
    game.click("This room")
    for label in ("Classroom", "Let students' bots in", "Only the game's own names"):
        game.click(label)
    rules = game.session.state.class_rules
    assert (rules.bots, rules.offered_names) == (not ClassRules().bots, not ClassRules().offered_names)
    game.press("Escape", "Escape")
    game.press("1")
    game.wait(phase="race")
    assert not game.session.state.classroom
    game.press("Escape")
    game.click("Leave")
    game.press("Return")
    game.kill()
    join("Guest", machine="teacher").press("Escape")

    game = host(launch)
    assert (game.session.state.classroom, game.session.state.class_rules) == (True, rules)
    game.click("This room")
    game.click("Classroom")
    game.press("Escape", "Escape")
    assert not host(launch).session.state.classroom


def test_another_name_and_its_points_outlast_leaving_and_joining(world, launch):
    teacher = host(launch)
    teacher.click("3")
    teacher.click("This room")
    teacher.click("Classroom")
    if not teacher.session.state.class_rules.offered_names:
        teacher.click("Only the game's own names")
    teacher.press("Escape")
    pupil = launch("pupil")
    pupil.fill("Your name", "Not a mouse")

    def join_the_class():
        pupil.click("Join a game")
        pupil.fill("192.168.1.20", "teacher")
        pupil.until(lambda: pupil.session)

    join_the_class()
    given = pupil.session.me.name
    pupil.press("n")
    pupil.click("Another name")
    name, seat = pupil.session.me.name, pupil.session.me.id
    assert len({"Not a mouse", given, name}) == 3
    pupil.press("Escape")
    teacher.click("Start now")
    pupil.wait(phase="race")
    pupil.run_to_granary()
    pupil.wait(screen="ResultsScreen")
    points = pupil.session.state.cup.points_of(seat)
    pupil.press("Escape", "Return")
    join_the_class()
    assert (pupil.session.me.name, pupil.session.state.cup.points_of(pupil.session.me.id)) == (name, points)
    assert points


def test_in_a_home_that_cannot_be_written_the_window_still_hosts_its_classroom(launch, tmp_path):
    (tmp_path / "teacher").write_text("a file in the way")
    game = host(launch)
    game.click("This room")
    game.click("Classroom")
    game.press("Escape")
    game.wait("Classroom", dialog=None)
    game.press("Return")
    game.wait(phase="countdown")


def test_a_colour_and_a_hat_are_seen_by_all_and_remembered(join):
    ann, bo = join("Ann"), join("Bo")

    def looks():
        return {seat["name"]: (seat["fur"], seat["hat"]) for seat in bo.look()["seats"]}

    ann.press("n")
    ann.click("colour 5")
    assert looks()["Ann"] == (5, "")
    ann.click("hat wizard")
    assert looks()["Ann"] == (5, "wizard")
    ann.press("Escape", "Escape")
    bo.wait(names=["Bo"])
    join("Ann")
    bo.until(lambda: looks().get("Ann") == (5, "wizard"))


def test_the_big_screen_shows_its_controls_only_while_the_pointer_moves(launch):
    game = host(launch)
    game.press("F3")
    game.wait("Scan to join", screen="BigLobbyScreen", controls=[])
    game.point_at(300, 100)
    game.click("Set up")
    game.click("Harvest")
    game.click("Big screen")
    game.wait("Harvest", screen="BigLobbyScreen", controls=[])
