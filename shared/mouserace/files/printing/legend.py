"""Which pieces a worksheet explains."""

from mouserace.files.printing.sheets import Sheet, Words
from mouserace.mazes.pieces import GATES, KEYS, PIECES

_KEYS_WITH_GATES = "".join(key + gate for key, gate in zip(KEYS, GATES, strict=True))


def legend_of(sheet: Sheet, words: Words) -> list[tuple[str, str]]:
    """For each kind in the maze, the signs of one or two examples, and its rule."""
    present: dict[str, str] = {}
    for sign in dict.fromkeys(_KEYS_WITH_GATES + "".join(PIECES)):
        piece = PIECES[sign]
        if piece.kind and sign in sheet.maze.pieces:
            topic = "hunt" if sheet.is_hunt and piece.kind == "cheese" else piece.family or piece.kind
            present[topic] = present.get(topic, "") + sign * (1 + piece.has_twin)
    return [(signs[:2], words.legend[topic]) for topic, signs in present.items()]
