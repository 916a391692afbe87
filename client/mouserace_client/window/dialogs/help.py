"""The rules, the keys, the pieces, and the About box."""

from functools import cache
from importlib.metadata import version

from mouserace.mazes.pieces import Family
from mouserace_client import wording
from mouserace_client.language import _
from mouserace_client.window.art import farm, mice, pieces, things
from mouserace_client.window.art.cards import game_picture
from mouserace_client.window.parts.games import choices
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.canvas import Art
from mouserace_client.window.ui.keyboard import Keyboard
from mouserace_client.window.ui.overlays import Dialog, Overlays
from mouserace_client.window.ui.rect import Rect
from mouserace_client.window.ui.theme import UNIT
from mouserace_client.window.ui.widgets import Ui


def action_names() -> dict[str, str]:
    """Everything apart from steering that a key can be chosen for."""
    return {
        "trick": _("Use a trick"),
        "sniff": _("Sniff"),
        "shortest": _("Shortest route"),
        "any_path": _("Any route"),
        "heat": _("Heat map"),
        "pause": _("Pause"),
        "give_up": _("Give up"),
        "second_ready": _("Second player's button"),
    }


def _other_keys() -> list[tuple[str, ...]]:
    """Each means the same on every screen that has it."""
    return [
        (_("Main action"), "Enter"),
        (_("Back, or menu"), "Esc"),
        (_("Next control"), "Tab"),
        (_("Zoom"), "-", "+"),
        (_("Chat"), "C"),
        (_("Your name"), "N"),
        (_("Join a game"), "J"),
        (_("Draw a maze"), "E"),
        (_("Add a bot"), "B"),
        (_("Fog"), "F"),
        (_("Time limit"), "I"),
        (_("More options"), "O"),
        (_("Start now"), "Ctrl+Enter"),
        (_("End, or remove"), "X"),
        (_("Lobby"), "L"),
        (_("Same maze"), "Y"),
        (_("Next, harder"), "U"),
        (_("Standings"), "Z"),
        (_("Replay"), "V"),
        (_("Records"), "R"),
        (_("Big screen"), "F3"),
        (_("Full screen"), "F11"),
    ]


class HelpDialog(Dialog):
    def __init__(self, overlays: Overlays, keyboard: Keyboard) -> None:
        super().__init__(overlays)
        self.keyboard = keyboard

    def describe(self, ui: Ui) -> None:
        body, footer = self.frame(ui, _("How to play"), 980, 624)
        ui.shortcut("F1", self.close)
        right = body.cut_right(420, 3 * UNIT)
        for game, (name, sentence) in choices().items():
            row = body.cut_top(36, 2)
            ui.picture((game_picture, game or "party"), *row.cut_left(36).centre, 36)
            ui.text(row.cut_top(18, 0), name, theme.SMALL, theme.BARN, bold=True)
            ui.text(row, sentence, theme.SMALL)
        body.cut_top(0, 4)
        rules = {
            _("Steer"): _(
                "Hold a direction to run, or tap it for one square. Press a turn early, and your mouse "
                "takes it at the next opening."
            ),
            _("Hints"): _(
                "Sniff, and stand still for two seconds, to smell the way to what you need next. The full "
                "hints open once more than half of the racers ask. A hint sets no record."
            ),
            _("Gamepads"): _(
                "Press A to join, to get ready and to use a trick. B goes back, X sniffs, and Start opens "
                "the menu or your mouse's page. Up to four can play at one screen."
            ),
        }
        for title, text in rules.items():
            ui.text(body.cut_top(20, 0), title, theme.SMALL, theme.BARN, bold=True)
            ui.paragraph(body, text, theme.SMALL)
        bindings = [
            (_("Steer"), self.keyboard.steering_keys(0)),
            (_("Second player"), self.keyboard.steering_keys(1)),
            *((name, [self.keyboard.key_for(action)]) for action, name in action_names().items()),
            *((name, keys) for name, *keys in _other_keys()),
        ]
        ui.box(right, theme.faded(theme.SAND, 0.5))
        right = right.inset(12, UNIT)
        wide, lines = [right.cut_top(27, 0) for _set in range(2)], -(-(len(bindings) - 2) // 2)
        rows = [strip.cut_top(27, 0) for strip in right.columns(2, 2 * UNIT) for _line in range(lines)]
        for (label, names), row in zip(bindings, wide + rows, strict=False):
            for name in reversed(names):
                ui.key_cap(row, name)
            ui.text(row, label, theme.TINY)
        ui.button(footer.cut_right(150), _("About"), AboutDialog(self.overlays).open)
        ui.button(footer.cut_right(150), _("Pieces"), PiecesDialog(self.overlays).open, style="primary")


class PiecesDialog(Dialog):
    def describe(self, ui: Ui) -> None:
        body, _footer = self.frame(ui, _("Pieces"), 780, 560)
        details: dict[Family, tuple[str, str]] = {
            "keys": ("aAbB", _("You keep it for the round, and it stays there for the others.")),
            "arrows": ("^>v<", _("You may step on and off it from the side.")),
            "ice": ("~~~~", _("You stop at the end of the ice, or when something is in the way.")),
            "burrows": ("1212", _("To go back, step off and on again.")),
        }
        for family, (name, sentence) in wording.families().items():
            signs, detail = details[family]
            _describe_rule(ui, body, [(pieces.piece, sign) for sign in signs], name, sentence, detail)
        detail = _("Only a home-made maze has traps. The clock keeps running.")
        _describe_rule(ui, body, [(things.puzzled,)], *wording.trapped(), detail)


def _describe_rule(ui: Ui, area: Rect, pictures: list[Art], name: str, *sentences: str) -> None:
    row = area.cut_top(72)
    strip = row.cut_left(200, 2 * UNIT)
    ui.box(strip, theme.FLOOR)
    for art, place in zip(pictures, strip.inset(UNIT).columns(len(pictures), 0), strict=True):
        ui.picture(art, *place.centre, 42)
    ui.text(row.cut_top(26, 0), name, theme.BODY, theme.BARN, bold=True)
    for sentence in sentences:
        ui.text(row.cut_top(21, 0), sentence, theme.SMALL)


class AboutDialog(Dialog):
    def describe(self, ui: Ui) -> None:
        body, _footer = self.frame(ui, _("About"), 520, 400)
        x, y = body.cut_top(96).centre
        ui.picture((mice.mouse_face, theme.fur(1)), x - 54, y, 92)
        ui.picture((farm.barn,), x + 54, y, 92)
        title = f"{_('Mouserace')} {_version()}"
        ui.text(body.cut_top(32), title, theme.HEADING, theme.BARN, bold=True, align="center")
        text = _(
            "A maze race for everyone on one network. It grows out of a classic Java game by Wang Hongtao "
            "of Shihezi University, and opens that game's mazes."
        )
        ui.paragraph(body, text, theme.SMALL, align="center")


@cache
def _version() -> str:
    return version("mouserace")
