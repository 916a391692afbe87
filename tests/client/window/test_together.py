"""Several windows in one room: what each is told, and what it may do."""

from mouserace.mazes.paths import Paths
from mouserace.problem import Problem
from mouserace.rules.clock import SECOND
from mouserace.storage.records import Records
from mouserace_client import wording
from mouserace_client.window.art import things
from mouserace_client.window.art.mice import running_mouse
from tests.support.windows import ARROWS, WASD


def set_up_a_quick_race(game, side=7):
    game.set_options({"Rows": side, "Columns": side, "Speed": 20})


def race(*in_order):
    for game in in_order:
        game.press("Return")
    for game in in_order:
        game.wait(phase="race")
        game.run_to_granary()
    for game in in_order:
        game.wait(screen="ResultsScreen")


def big_screen(join):
    game = join("TV")
    game.press("F3")
    game.wait(screen="BigLobbyScreen")
    return game


def fall_asleep(game):
    game.session.player.link.cut()


def wake(game):
    game.session.player.link.is_cut = False
    game.until(lambda: not any("Reconnecting" in text for text in game.texts()))


def usable(game):
    return {label for label, _, takes_focus in game.look()["controls"] if takes_focus}


def test_two_windows_race_one_maze_and_agree_on_the_results(join, monkeypatch):
    ann, bo, tv = join("Ann"), join("Bo"), big_screen(join)
    set_up_a_quick_race(ann)
    bo.press("c")
    bo.type("<b>hi</b> {x}")
    bo.press("Return", "Return")
    ann.wait("Bo: <b>hi</b> {x}")
    ann.wait("1 of 2 ready")
    bo.wait("Waiting for Ann.")
    ann.press("Return")
    bo.wait("Be the first mouse to the granary.", phase="countdown")
    ann.wait(phase="race")
    assert ann.maze() == bo.maze() == tv.maze()
    assert (ann.maze().rows, ann.maze().cols) == (7, 7)
    bo.run_to_granary(WASD)
    ann.run_to_granary()

    for game, headline in ((ann, "Bo wins!"), (bo, "You win!"), (tv, "Bo wins!")):
        game.wait(headline)
    assert [game.tunes[4:] for game in (ann, bo)] == [["rival", "finish"], ["finish", "rival"]]
    tables = [game.texts()[game.texts().index("Steps") :] for game in (ann, bo)]
    assert tables[0] == tables[1]
    assert {"Ann", "Bo"} <= set(tables[0])
    stored = []
    for game in (ann, bo):
        monkeypatch.setenv("MOUSERACE_HOME", str(game.home))
        stored += [race.results for race in Records().races(9)]
    assert stored == [stored[0]] * 2
    assert [row.entrant.name for row in stored[0].rows] == ["Bo", "Ann"]

    bo.press("Return")
    bo.wait("Waiting for Ann.", screen="ResultsScreen")
    first = ann.maze()
    ann.click("Same maze")
    bo.wait(phase="race")
    assert bo.maze() == first


def test_a_player_who_is_out_or_came_late_is_told_so(join):
    ann, bo = join("Ann"), join("Bo")
    ann.click("Start now")
    bo.wait(phase="race")
    bo.press("g", "Return")
    bo.wait("You gave up. You will be in the next race.")
    join("Cy", screen="RaceScreen").wait("You are not in this race.")


def test_while_the_owner_is_away_another_runs_the_room_and_is_told_so(join):
    ann, bo = join("Ann"), join("Bo")
    leaders = {"Harvest", "Add a bot", "Start now"}
    assert not leaders & usable(bo)
    fall_asleep(ann)
    bo.wait("Ann is away, so you run the room for now.")
    assert leaders <= usable(bo)
    bo.click("This room")
    assert usable(bo) == {"Close"}
    bo.press("Escape")
    bo.click("Harvest")
    bo.click("Start now")
    bo.wait(phase="race", game="harvest")
    bo.press("p")
    bo.wait("Paused")
    bo.press("p")
    bo.press("x", "Return")
    bo.wait("Ann is away, so you run the room for now.", screen="ResultsScreen")
    bo.press("l")
    wake(ann)
    ann.wait(screen="LobbyScreen")
    assert (leaders <= usable(ann), leaders & usable(bo)) == (True, set())


def test_a_guest_who_waits_only_for_a_sleeper_is_told_so_and_may_start(join):
    ann, bo, cy, tv = join("Ann"), join("Bo"), join("Cy"), big_screen(join)
    fall_asleep(cy)
    bo.press("Return")
    bo.wait("Waiting for Ann, Cy.")
    assert "Start now" not in usable(bo)
    ann.press("Return")
    bo.wait("Waiting for Cy to come back.")
    tv.wait("Waiting for Cy to come back.")
    bo.click("Start now")
    tv.wait(screen="BigRaceScreen")


def test_a_mouse_that_is_away_is_faint_and_plays_on_when_it_is_back(join):
    ann, bo = join("Ann"), join("Bo")
    ann.click("Start now")
    bo.wait(phase="race")
    bo.run_to_granary(steps=4)

    def opacities():
        return sorted(picture.opacity for picture in ann.pictures(running_mouse))

    assert opacities() == [1, 1]
    fall_asleep(bo)
    ann.wait("away")
    assert opacities() == [0.55, 1]
    bo.wait("Reconnecting")
    wake(bo)
    ann.until(lambda: opacities() == [1, 1])
    bo.run_to_granary()
    ann.until(lambda: "rival" in ann.tunes)


def test_a_window_tells_the_server_of_its_mouse_behind_a_dialog_after_a_fault_and_with_no_frames(world, join):
    ann, bo, cy = join("Ann"), join("Bo"), join("Cy")
    ann.click("Start now")
    bo.wait(phase="race")
    ann.press("F1")
    bo.makes_frames = False
    cy.router.show_fault(Problem("A fault."))
    world.wait(5)
    running = world.host.room.race
    silences = [running.clock.read(world.now) - lane.heard_until for lane in running.lanes.values()]
    assert max(silences) < SECOND / 2


def test_a_key_that_is_held_while_frames_stop_runs_on(world, join, tmp_path):
    (tmp_path / "long.txt").write_text("S.........G\n")
    ann = join("Ann")
    ann.drop(tmp_path / "long.txt")
    ann.wait("Keep it")
    ann.press("Return")
    ann.wait(phase="race")
    ann.key_down("Right")
    ann.makes_frames = False
    world.wait(3)
    assert ann.session.state.results.rows[0].steps == 10


def test_a_sentence_that_the_race_cuts_short_is_not_taken_for_shortcuts(join):
    ann, bo = join("Ann"), join("Bo")
    bo.press("c")
    bo.wait(focus="Say something")
    ann.click("Start now")
    bo.wait(screen="RaceScreen")
    bo.press("o", "k", "g", "Return")
    assert bo.wait(phase="race", dialog=None, hint=None)["racers"][0]["outcome"] == "racing"


def test_tricks_are_shown_used_with_one_key_and_drawn_on_the_mouse(join):
    game = join("Ann")
    game.click("Tricks")
    game.press("Return")
    game.wait(phase="race")
    for _ in range(20):
        game.wait("Space")
        trick = game.look()["racers"][0]["trick"]
        game.wait(trick.capitalize())
        for key in ARROWS:  # gnawing needs a hedge with a passage behind it
            game.press(key, "space")
        game.wait("A trick is coming…")
        if trick == "dash":
            break
    assert (len(game.pictures(things.dash)), "trick" in game.tunes) == (1, True)
    game.until(lambda: not game.pictures(things.dash), seconds=5)


def test_grain_and_a_catch_are_heard_and_seen(join):
    game, tv = join("Ann"), big_screen(join)
    game.click("Cat and mice")
    set_up_a_quick_race(game, side=9)
    game.press("Return")
    game.wait(phase="race")
    paths = Paths(game.maze())
    while "score" not in game.tunes:
        game.tap_toward_what_is_needed(paths)
    assert "pick_up" in game.tunes
    assert f"+{game.look()['racers'][0]['score']}" in game.texts()
    while "caught" not in game.tunes:
        game.tap_toward_what_is_needed(paths, "cat")
    assert len(game.pictures(things.gold_star)) == len(tv.pictures(things.gold_star)) == 3
    assert tv.tunes[4:] == ["caught"]


def test_a_party_cup_with_teams_runs_from_its_briefing_to_its_podium_and_a_replay(join):
    game, tv, games = join("Ann"), big_screen(join), []
    game.click("Party cup")
    game.click("2")
    game.set_options({"Rows": 9, "Columns": 9, "Time limit": 5})
    game.press("b", "4")
    for number in range(1, 6):
        game.press("Return")
        games.append(tv.wait(f"Round {number} of 5", phase="countdown", seconds=70)["game"])
        assert ("Double points" in game.texts()) == (number == 5)
        game.wait(screen="ResultsScreen")
    assert set(games) == {"race", "cheese", "harvest", "cat", "patchwork"}
    state = game.session.state
    (bot,) = (seat for seat in state.seats.values() if seat.bot)
    for window in (game, tv):
        window.wait(f"The {wording.teams()[bot.team]} win!")
        window.wait(wording.points(state.cup.points_of(bot.id)))
        assert "podium" in window.tunes
    game.press("v")
    game.wait("Play", screen="ReplayScreen")
    assert {wording.outcome_of(row) for row in state.results.rows} <= set(game.texts())


def test_a_window_keeps_its_mouse_through_a_cut_link_and_a_crash(join, launch):
    game = join("Ann")
    game.press("Return")
    game.wait(phase="race")
    game.run_to_granary(steps=2)
    fall_asleep(game)
    game.run_to_granary(steps=3)
    squares = game.wait("Reconnecting")["squares"]
    wake(game)
    launch("Ann").wait("Host a game")
    assert game.look()["squares"] == squares
    game.kill()
    launch("Ann").wait(screen="RaceScreen", squares=squares, names=["Ann"])


def test_after_a_restart_in_fog_the_window_draws_the_new_maze_and_not_the_old(world, join):
    game = join("Ann")
    game.press("f", "Return")
    game.wait(phase="race")
    world.restart_server()
    game.wait(screen="LobbyScreen")
    game.press("Return")
    game.wait(phase="race")
    maze, drawn = game.maze(), game.board.ground.floors
    assert all(bool(drawn[square]) == maze.is_floor(square) for square in range(maze.area))


def test_a_cup_is_finished_through_a_killed_server_and_a_guest_who_walks_out(world, join):
    ann, bo = join("Ann"), join("Bo")
    set_up_a_quick_race(ann, side=5)
    ann.click("3")
    ann.click("This room")
    ann.fill("No password", "brie")
    ann.press("Escape")
    bo.wait("Round 1 of 3")
    race(bo, ann)
    world.restart_server()
    for game in (ann, bo):
        game.wait("Round 2 of 3", screen="LobbyScreen")
    assert {"2 points", "1 point"} <= {note for text in bo.texts() for note in text.split(" · ")}
    bo.press("e")
    bo.wait("During a cup, only the room's owner changes the maze.", screen="EditorScreen")
    bo.press("Escape", "Escape")
    bo.wait("Leave the cup?")
    bo.press("Return")
    ann.wait(names=["Ann"])
    bo = join("Bo", password="brie")
    ann.wait("Start now", names=["Ann", "Bo"])
    race(bo, ann)
    world.restart_server()
    for game in (ann, bo):
        game.wait("Round 3 of 3", screen="LobbyScreen")
    race(ann, bo)
    bo.wait("You win!")
    bo.press("Escape")
    ann.wait(names=["Ann"])
    for text in ("Bo wins!", "5 points", "4 points"):
        ann.wait(text)
    ann.press("l")
    ann.wait("Round 1 of 3", screen="LobbyScreen")
    assert not any("point" in text for text in ann.texts())
