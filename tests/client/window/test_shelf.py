"""My mazes and dares, in the window."""

from mouserace.files.formats import read_maze_file
from mouserace.protocol.commands import Paint
from mouserace_client.address import Address
from mouserace_client.window.art import mice
from mouserace_client.window.art.thumbnails import maze_thumbnail
from mouserace_client.window.ui import theme

FILE = "mouserace 2\nname: The long way\nby: Hazel\nscenery: snow\nS......G\n........\n"


def open_file(game, tmp_path):
    (tmp_path / "long.maze").write_text(FILE)
    game.drop(tmp_path / "long.maze")
    game.wait(screen="LobbyScreen")


def plant(game, square):
    """By the protocol's own command, since the editor's tools have tests of their own."""
    game.session.send(Paint(game.session.mirror.edition, square, False, [square]))
    game.until(lambda: not game.maze().is_floor(square))
    game.world.wait(0.5)


def race(game, *, late_s=0):
    game.wait(phase="race")
    game.world.wait(late_s)
    game.run_to_granary()
    game.wait(screen="ResultsScreen")


def test_notes_survive_editing_and_saving(launch, tmp_path):
    game = launch()
    open_file(game, tmp_path)
    game.press("e")
    plant(game, 9)
    game.press("ctrl+s")
    game.type("again")
    game.press("Return")
    game.wait("Saved again.maze")
    assert read_maze_file(tmp_path / "again.maze") == (game.maze(), ("The long way", "Hazel", "", "snow", ""))
    assert game.session.state.settings.scenery == "snow"


def test_a_maze_is_named_deleted_brought_back_and_raced_from_the_shelf(launch, tmp_path):
    game = launch()
    open_file(game, tmp_path)
    plant(game, 9)
    drawn = game.maze()
    game.press("Escape")
    game.click("My mazes")
    game.wait("by Hazel")
    assert game.pictures(maze_thumbnail)[0].arguments[:2] == (drawn, "snow")
    game.fill("Name this maze", "Short cut")
    game.click("Delete")
    game.wait("Every maze that you draw is kept here.")
    game.click("Undo delete")
    game.wait("Short cut")
    game.click("Race it")
    race(game)
    assert game.maze() == drawn


def test_a_dare_is_taken_at_the_keyboard_and_then_by_a_guest(world, launch, join, tmp_path):
    game = launch()
    open_file(game, tmp_path)
    maker = game.session.me.name
    game.press("Return")
    race(game, late_s=3)
    game.click("Put on the shelf")
    game.click("Dare a friend")
    game.type(maker)
    game.press("Return")
    game.wait("Type another name")
    game.press("Escape", "Escape")
    game.click("Dare a friend")
    game.type("Dad")
    game.press("Return")
    game.wait(phase="race")
    assert [each for each in game.pictures(mice.running_mouse) if each.arguments[0] == theme.fur(0)]
    race(game)
    game.wait("Dad wins!")
    game.wait(f"{maker}'s ghost")
    game.click("Lobby")
    game.wait(names=[maker])
    game.click("My mazes")
    game.wait("by Dad")
    game.click("Take the dare")
    game.click("In fog")
    game.click("By QR code")
    game.wait(screen="BigLobbyScreen")

    guest = join("Gran", Address("one"))
    guest.wait(f"{maker} dares you")
    assert guest.session.state.settings.fog
