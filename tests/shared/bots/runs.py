"""Lets a pilot run a maze, with no room around it."""


def run(pilot, maze, shown=None, is_taken=lambda: True):
    """The pilot's choice at each beat until it reaches a granary. `shown` is its view from a square."""
    square, choices = maze.start, []
    while square not in maze.granaries:
        assert len(choices) < 200 * maze.area, "the mouse is lost"
        choices.append(pilot.choose(shown(square) if shown else maze, square))
        if choices[-1] is not None and is_taken():
            square = maze.step(square, choices[-1])
            assert square is not None, "the mouse ran into a wall"
    return choices
