"""Two real windows in a cup that goes wrong in every way."""

from tests.end_to_end.windows.test_together import set_up_a_quick_race
from tests.support.processes import server


def race(winner, loser):
    for game in (winner, loser):
        game.press("Return")
    for game in (winner, loser):
        game.wait(phase="race")
        game.run_to_granary()
    for game in (winner, loser):
        game.wait(screen="ResultsScreen")


def test_after_a_restart_in_fog_the_window_draws_the_new_maze_and_not_the_old(join):
    with server() as first:
        game = join("Ann", first.address)
        game.press("f", "Return")
        game.wait(phase="race")
        first.process.kill()
    with server(port=first.port):
        game.wait(screen="LobbyScreen")
        game.press("Return")
        seen = game.wait(phase="race")
        assert seen["drawn_floor"] == game.maze().squares().count(1)


def test_a_cup_is_finished_through_a_killed_server_and_a_guest_who_walks_out(join):
    with server() as first:
        ann, bo = join("Ann", first.address), join("Bo", first.address)
        set_up_a_quick_race(ann, side=5)
        ann.click("3")
        ann.click("This room")
        ann.fill("No password", "brie")
        ann.press("Escape")
        bo.wait("Round 1 of 3")
        race(bo, ann)
        first.process.kill()
    with server(port=first.port) as second:
        for game in (ann, bo):
            game.wait("Round 2 of 3", screen="LobbyScreen")
        assert {"2 points", "1 point"} <= {note for text in bo.texts() for note in text.split(" · ")}
        bo.press("e")
        bo.wait("During a cup, only the room's owner changes the maze.", screen="EditorScreen")
        bo.press("Escape", "Escape")
        bo.wait("Leave the cup?")
        bo.press("Return")
        ann.wait(names=["Ann"])
        bo = join("Bo", first.address, "--password", "brie")
        ann.wait("Start now", names=["Ann", "Bo"])
        race(bo, ann)
        second.process.kill()
    with server(port=first.port):
        for game in (ann, bo):
            game.wait("Round 3 of 3", screen="LobbyScreen")
        race(ann, bo)
        bo.wait("Bo wins!")
        bo.press("Escape")
        ann.wait(names=["Ann"])
        for text in ("Bo wins!", "5 points", "4 points"):
            ann.wait(text)
        ann.press("l")
        ann.wait("Round 1 of 3", screen="LobbyScreen")
        assert not any("point" in text for text in ann.texts())
