"""What the player chooses for this machine: language, sound, motion and keys."""

from functools import partial

from mouserace.problem import Problem
from mouserace_client import language
from mouserace_client.home.preferences import Preferences
from mouserace_client.language import _
from mouserace_client.window.dialogs.help import action_names
from mouserace_client.window.services import Services
from mouserace_client.window.ui import keys, lettering, theme
from mouserace_client.window.ui.overlays import Dialog, Overlays
from mouserace_client.window.ui.rect import Rect
from mouserace_client.window.ui.theme import CONTROL, UNIT
from mouserace_client.window.ui.widgets import Ui


def use_language(preferences: Preferences, overlays: Overlays) -> None:
    """The one in the preferences, or English if there is no font for it."""
    language.choose(preferences.values.language)
    if language.current() != "en" and not lettering.has_chinese_font():
        language.choose("en")
        overlays.tell(
            _("Chinese needs a font. Install fonts-wqy-microhei or Noto Sans CJK, and start again.")
        )


def switch_language(preferences: Preferences, overlays: Overlays, wanted: str | None) -> None:
    preferences.change(language=wanted)
    use_language(preferences, overlays)


class SettingsDialog(Dialog):
    def __init__(self, overlays: Overlays, services: Services) -> None:
        super().__init__(overlays)
        self._preferences = services.preferences
        self.keyboard = services.keyboard
        self._sound = services.sound
        self._full_screen = services.full_screen
        self._rebinding: str | None = None

    def take_key(self, chord: str) -> bool:
        action, self._rebinding = self._rebinding, None
        if action and chord != "Esc":
            try:
                self.keyboard.rebind(action, chord.removeprefix("Ctrl+").removeprefix("Shift+"))
            except Problem as problem:
                self.overlays.report(problem)
        return action is not None

    def describe(self, ui: Ui) -> None:
        preferences, values = self._preferences, self._preferences.values
        body, footer = self.frame(ui, _("Settings"), 900, 500)
        left = body.cut_left(270, 4 * UNIT)
        languages = dict([(None, _("System")), *language.LANGUAGES.items()])
        switch = partial(switch_language, preferences, self.overlays)
        ui.choice(ui.caption(left, _("Language")), languages, values.language, switch)
        left.cut_top(0)
        ui.stepper(
            ui.caption(left, _("Volume")),
            _("Volume"),
            values.volume,
            range(0, 101, 10),
            self._set_volume,
            shown="{}%".format,
        )
        ui.stepper(
            ui.caption(left, _("Music")),
            _("Music"),
            values.music_volume,
            range(0, 101, 10),
            lambda volume: preferences.change(music_volume=volume),
            shown="{}%".format,
        )
        ui.switch(
            left.cut_top(CONTROL), _("Mute"), values.muted, lambda muted: preferences.change(muted=muted)
        )
        ui.switch(
            left.cut_top(CONTROL),
            _("Full screen"),
            self._full_screen.is_on,
            lambda _on: self._full_screen.toggle(),
        )
        calm = values.less_motion
        ui.switch(
            left.cut_top(CONTROL), _("Less motion"), calm, lambda on: preferences.change(less_motion=on)
        )
        steering, others = body.columns(2, 3 * UNIT)
        ways = _("Up"), _("Right"), _("Down"), _("Left")
        for title, actions in zip((_("Steer"), _("Second player")), keys.STEERING, strict=True):
            ui.text(steering.cut_top(18, 2), title, theme.SMALL, theme.SOFT_INK)
            for action, way in zip(actions, ways, strict=True):
                self._describe_key(ui, steering.cut_top(33, 2), way, action)
            steering.cut_top(0)
        ui.text(others.cut_top(18, 2), _("Other keys"), theme.SMALL, theme.SOFT_INK)
        for action, name in action_names().items():
            self._describe_key(ui, others.cut_top(33, 2), name, action)
        ui.button(
            footer.cut_right(200),
            _("Usual keys"),
            partial(preferences.change, keys={}) if values.keys else None,
        )

    def _describe_key(self, ui: Ui, row: Rect, label: str, action: str) -> None:
        line = ui.row_button(row, label, partial(self._ask_for_key, action))
        if self._rebinding == action:
            ui.tag(line, _("Press a key"), theme.BARN)
        else:
            ui.key_cap(line, self.keyboard.key_for(action))
        ui.text(line, label, theme.SMALL)

    def _ask_for_key(self, action: str) -> None:
        self._rebinding = action

    def _set_volume(self, volume: int) -> None:
        self._preferences.change(volume=volume)
        self._sound.play("rival")
