"""What a file can say about its maze, besides the squares."""

from typing import NamedTuple

from mouserace.mazes.maze import Maze

NOTE_LENGTH = 200


class Notes(NamedTuple):
    """Each as it is spelled in a file, or empty if it is left out."""

    name: str = ""
    by: str = ""
    game: str = ""
    scenery: str = ""
    fog: str = ""


NO_NOTES = Notes()


class MazeFile(NamedTuple):
    maze: Maze
    notes: Notes = NO_NOTES
