"""The games as picture cards, and the picture and sentence that explain a round."""

from collections.abc import Callable
from functools import partial

from mouserace.protocol.events import RaceState
from mouserace.rules.cup import Cup
from mouserace.rules.settings import Settings
from mouserace_client import wording
from mouserace_client.language import _
from mouserace_client.window.art.cards import game_picture
from mouserace_client.window.art.pieces import family_icon
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.canvas import Align
from mouserace_client.window.ui.controls import Control
from mouserace_client.window.ui.rect import Rect
from mouserace_client.window.ui.theme import UNIT
from mouserace_client.window.ui.widgets import Ui


def choices() -> dict[str | None, wording.Described]:
    """None is the party cup, which comes first."""
    return dict([(None, wording.party()), *wording.games().items()])


def choice_in(settings: Settings) -> str | None:
    return None if settings.party else settings.game


def describe_game_cards(
    ui: Ui, row: Rect, chosen: str | None, pick: Callable[[str | None], object] | None
) -> None:
    """In a tall row each picture stands over its name, and in a low one beside it."""
    offered = choices()
    is_roomy = row.width / len(offered) > 140
    for (game, words), card in zip(offered.items(), row.columns(len(offered)), strict=True):
        if pick:
            control = Control(card, words.name, partial(pick, game))
            inside = ui.face(control, "primary" if game == chosen else "plain").inset(6, 4)
        else:
            ui.box(card, theme.WHEAT if game == chosen else theme.faded(theme.PAPER, 0.6))
            inside = card.inset(6, 5)
        art, opacity = (game_picture, game or "party"), 1 if pick or game == chosen else 0.45
        if inside.height > 80:
            _draw_name(
                ui,
                inside.cut_bottom(26 if is_roomy else 36, 0),
                words.name,
                theme.LARGE if is_roomy else theme.SMALL,
                bold=True,
                align="center",
            )
        else:
            inside, name = inside.cut_left(inside.height, 4), inside
            _draw_name(ui, name, words.name, theme.SMALL, bold=game == chosen, align="left")
        ui.picture(art, *inside.centre, min(inside.width, inside.height), opacity=opacity)


def _draw_name(ui: Ui, rect: Rect, name: str, size: int, *, bold: bool, align: Align) -> None:
    """On two lines if it is too long for one."""
    lines = [name] if ui.width_of(name, size, bold=True) <= rect.width else name.rsplit(" ", 1)
    rect = rect.centred(rect.width, len(lines) * (size + 3))
    for line in lines:
        ui.text(rect.cut_top(size + 3, 0), line, size, bold=bold, align=align)


def describe_briefing(ui: Ui, area: Rect, race: RaceState, cup: Cup) -> None:
    settings = race.settings
    name, sentence = wording.games()[settings.game]
    twists = (
        [_("Double points")] * cup.is_double + [_("Fog")] * settings.fog + [_("Tricks")] * settings.tricks
    )
    card = ui.card(
        area.centred(min(area.width, 760), min(area.height, 600 if race.pieces else 560)), 3 * UNIT
    )
    heading = wording.cup_race(cup.next_round, cup.races)
    ui.text(card.cut_top(30, 0), heading, theme.HEADING, theme.SOFT_INK, bold=True, align="center")
    if twists:
        row = card.cut_bottom(44, 2 * UNIT).centred(min(card.width, 210 * len(twists)), 44)
        for twist, tag in zip(twists, row.columns(len(twists)), strict=True):
            ui.box(tag, theme.BARN, 22)
            ui.text(tag.inset(UNIT, 0), twist, theme.HEADING, theme.WHITE, bold=True, align="center")
    for family in reversed(race.pieces):
        rule, row = wording.families()[family].sentence, card.cut_bottom(44, 4)
        row = row.centred(min(row.width, 480), row.height)
        ui.box(row, theme.faded(theme.SAND, 0.6), 14)
        ui.picture((family_icon, family), *row.cut_left(56, 4).centre, 36)
        ui.text(row, rule, theme.LARGE)
    card.cut_bottom(0, UNIT * bool(race.pieces))
    ui.paragraph(card.cut_bottom(ui.height_of(sentence, card.width, 26), 0), sentence, 26, align="center")
    ui.text(card.cut_bottom(76, 0), name, theme.HUGE, theme.BARN, bold=True, align="center")
    ui.picture((game_picture, settings.game), *card.centre, min(280, card.height))
