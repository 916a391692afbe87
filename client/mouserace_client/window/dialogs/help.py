"""The rules, the keys, and the About box."""

from functools import cache
from importlib.metadata import version

from mouserace_client.language import _
from mouserace_client.window.art import farm, mice
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.keyboard import Keyboard
from mouserace_client.window.ui.overlays import Dialog, Overlays
from mouserace_client.window.ui.theme import UNIT
from mouserace_client.window.ui.widgets import Ui


def action_names() -> dict[str, str]:
    """Everything apart from steering that a key can be chosen for."""
    return {
        "sniff": _("Sniff"),
        "shortest": _("Shortest route"),
        "any_path": _("Any route"),
        "heat": _("Heat map"),
        "pause": _("Pause"),
        "give_up": _("Give up"),
        "second_ready": _("Second player ready"),
    }


class HelpDialog(Dialog):
    def __init__(self, overlays: Overlays, keyboard: Keyboard) -> None:
        super().__init__(overlays)
        self.keyboard = keyboard

    def describe(self, ui: Ui) -> None:
        body, footer = self.frame(ui, _("How to play"), 900, 600)
        ui.shortcut("F1", self.close)
        right = body.cut_right(300, 4 * UNIT)
        rules = {
            _("Race"): _(
                "Steer your mouse to the granary before the others do, and before the clock runs out. "
                "Everyone has the same maze and the same speed."
            ),
            _("Steer"): _(
                "Hold a direction to run, or tap it for one square. Press a turn early, and your mouse "
                "takes it at the next opening."
            ),
            _("Hints"): _(
                "Sniff, and stand still for two seconds, to smell the next twelve squares. The full hints "
                "open once more than half of the racers ask. A hint shows in the results and sets no "
                "record."
            ),
            _("Draw"): _(
                "Between races, everyone can draw on the maze at once, or open a maze file. You can drop a "
                "file on the window too."
            ),
        }
        for title, text in rules.items():
            ui.text(body.cut_top(22, 2), title, theme.BODY, theme.BARN, bold=True)
            ui.paragraph(body, text)
            body.cut_top(0, 4)
        bindings = [
            (_("Steer"), self.keyboard.steering_keys(0)),
            (_("Second player"), self.keyboard.steering_keys(1)),
            *((name, [self.keyboard.key_for(action)]) for action, name in action_names().items()),
            (_("Zoom"), ["-", "+"]),
            (_("Chat"), ["C"]),
            (_("Next control"), ["Tab"]),
            (_("Back"), ["Esc"]),
            (_("Full screen"), ["F11"]),
        ]
        ui.box(right, theme.faded(theme.SAND, 0.5))
        right = right.inset(12, UNIT)
        for label, names in bindings:
            row = right.cut_top(31, 0)
            for name in reversed(names):
                ui.key_cap(row, name)
            ui.text(row, label, theme.SMALL)
        ui.button(footer.cut_right(150), _("About"), AboutDialog(self.overlays).open, "A")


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
