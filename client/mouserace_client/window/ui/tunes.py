"""The little tunes, for the window and the guest page."""

from typing import Literal

Tune = Literal[
    "count",
    "go",
    "tick",
    "finish",
    "rival",
    "podium",
    "lose",
    "pick_up",
    "score",
    "caught",
    "trick",
    "overtake",
    "best",
]

TUNES: dict[Tune, tuple[tuple[int, float], ...]] = {
    # Semitones from concert A, and beats.
    "count": ((3, 2),),
    "go": ((15, 4),),
    "tick": ((10, 1),),
    "finish": ((3, 1), (7, 1), (10, 1), (15, 4)),
    "rival": ((7, 1), (12, 2)),
    "podium": ((-2, 1), (3, 1), (7, 1), (10, 2), (7, 1), (10, 1), (15, 6)),
    "lose": ((2, 2), (-1, 2), (-5, 4)),
    "pick_up": ((19, 0.5), (24, 0.5)),
    "score": ((12, 0.5), (17, 0.5), (22, 1.5)),
    "caught": ((9, 0.5), (4, 0.5), (-3, 0.5), (-9, 2)),
    "trick": ((5, 0.4), (14, 0.4), (5, 0.4), (17, 0.8)),
    "overtake": ((8, 0.5), (20, 0.5)),
    "best": ((7, 1), (10, 1), (15, 1), (19, 1), (22, 5)),
}
