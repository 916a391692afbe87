"""The numbers, colours and tunes that the page shares with the window."""

from typing import get_args

import msgspec

from mouserace.bots.levels import Level
from mouserace.mazes.pieces import FAMILIES, MAX_SIDE_WITH_PIECES, MOST_CHEESES, Family
from mouserace.protocol.message import DEFAULT_ROOM, JSON_SUBPROTOCOL, VERSION
from mouserace.protocol.shelf import MAZE_NAME_LENGTH
from mouserace.rules.games import GAMES
from mouserace.rules.racers import Hat
from mouserace.text import CHAT_LENGTH, NAME_LENGTH, SECRET_LENGTH
from mouserace_client import web
from mouserace_client.language import LANGUAGES
from mouserace_client.play import brush
from mouserace_client.session.settings import PRESET_SIDES
from mouserace_client.window.art import marks, things
from mouserace_client.window.art.looks import BODIES
from mouserace_client.window.art.sceneries import LANTERN, PLACES
from mouserace_client.window.ui import theme, tunes
from scripts.page import art

_COLOURS = (
    "ink soft_ink white paper cream straw wheat dark_wheat barn dark_barn leaf hedge dark_hedge pond dusk"
)
_LATER = ("editor", "shelf")
"""The page's folders that screens/later.js fetches when they are wanted."""


class ThingFacts(msgspec.Struct):
    size: float
    is_remembered: bool
    glows: bool
    shows_when_carried: bool


class BodyFacts(msgspec.Struct):
    size: float
    fur: list[int]


class SceneryFacts(msgspec.Struct):
    floor: list[int]
    wall: list[int]
    backdrop: str


class Facts(msgspec.Struct):
    version: int
    subprotocol: str
    default_room: str
    name_length: int
    chat_length: int
    secret_length: int
    languages: dict[str, str]
    sizes: list[int]
    levels: list[Level]
    hats: list[Hat]
    families: list[Family]
    marks: int
    lantern: float
    colours: dict[str, str]
    teams: dict[int, str]
    furs: list[list[int]]
    bodies: dict[str, BodyFacts]
    night: list[int]
    sceneries: dict[str, SceneryFacts]
    things: dict[str, ThingFacts]
    circling: list[str]
    """The effects that go round a mouse's head."""
    tunes: dict[str, list[tuple[int, float]]]
    sheets: dict[str, dict[str, tuple[int, int, int]]]
    """Where each sprite lies, by the sheet's file."""
    later: dict[str, list[str]]
    """The files in each folder that is fetched when it is wanted."""
    ghost_fur: tuple[int, ...]
    maze_name_length: int
    built_games: list[str]
    """Those that begin with building."""
    sends_per_second: int
    shortest_wait: int
    max_side_with_pieces: int
    most_cheeses: int


def _css(colour: theme.Colour) -> str:
    return f"#{bytes(colour[:3]).hex()}"


def colours() -> dict[str, str]:
    return {name: _css(getattr(theme, name.upper())) for name in _COLOURS.split()}


def _files_in(folder: str) -> list[str]:
    return sorted(name for name in web.page_files() if name.startswith(f"{folder}/"))


def facts() -> Facts:
    return Facts(
        version=VERSION,
        subprotocol=JSON_SUBPROTOCOL,
        default_room=DEFAULT_ROOM,
        name_length=NAME_LENGTH,
        chat_length=CHAT_LENGTH,
        secret_length=SECRET_LENGTH,
        languages=LANGUAGES,
        sizes=list(PRESET_SIDES),
        levels=list(get_args(Level)),
        hats=list(get_args(Hat)),
        families=list(FAMILIES),
        marks=marks.MARKS,
        lantern=LANTERN,
        colours=colours(),
        teams={team: _css(colour) for team, colour in theme.TEAMS.items()},
        furs=[list(fur[:3]) for fur in theme.FURS],
        bodies={role: BodyFacts(body.size, list(body.fur[:3])) for role, body in BODIES.items()},
        night=list(theme.NIGHT[:3]),
        sceneries={
            name: SceneryFacts(list(place.floor[:3]), list(place.top[:3]), _css(place.backdrop))
            for name, place in PLACES.items()
        },
        things={kind: ThingFacts(*thing[1:]) for kind, thing in things.THINGS.items()},
        circling=[effect for effect, art in things.EFFECTS.items() if art.circles],
        tunes={str(name): list(notes) for name, notes in tunes.TUNES.items()},
        sheets={name: art.layout(name) for name in art.SHEETS},
        later={folder: _files_in(folder) for folder in _LATER},
        ghost_fur=theme.fur(0)[:3],
        maze_name_length=MAZE_NAME_LENGTH,
        built_games=[name for name, game in GAMES.items() if game.is_built],
        sends_per_second=brush.SENDS_PER_SECOND,
        shortest_wait=brush.SHORTEST_WAIT,
        max_side_with_pieces=MAX_SIDE_WITH_PIECES,
        most_cheeses=MOST_CHEESES,
    )


def style_sheet() -> str:
    named = {name.replace("_", "-"): colour for name, colour in colours().items()}
    named |= {f"team-{team}": _css(colour) for team, colour in theme.TEAMS.items()}
    named |= {f"medal-{place}": _css(colour) for place, colour in enumerate(theme.MEDALS, start=1)}
    named["own-line"] = _css(theme.mixed(theme.PAPER, theme.WHEAT, 0.45))
    return "".join([":root {\n", *(f"  --{name}: {colour};\n" for name, colour in named.items()), "}\n"])
