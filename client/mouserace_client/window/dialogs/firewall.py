"""What to try when no guest gets in."""

import sys

from mouserace_client.language import _
from mouserace_client.window.ui import theme
from mouserace_client.window.ui.overlays import Dialog, Overlays
from mouserace_client.window.ui.widgets import Ui

WIDTH = 640


class FirewallDialog(Dialog):
    def __init__(self, overlays: Overlays, port: int) -> None:
        super().__init__(overlays)
        self._port = port

    def describe(self, ui: Ui) -> None:
        steps = [
            (
                _("Check the phone"),
                _(
                    "Join this computer's Wi-Fi, and turn off mobile data. Scan with the camera or a "
                    "browser. In WeChat, tap ··· and choose Open in Browser."
                ),
            ),
            (_("Open this computer's firewall"), self._firewall_advice()),
            (
                _("Try another network"),
                _("School and guest Wi-Fi often keep devices apart. A phone's hotspot does not."),
            ),
        ]
        height = 140 + sum(40 + ui.height_of(text, WIDTH - 48) for _title, text in steps)
        body, _footer = self.frame(ui, _("Nobody getting in?"), WIDTH, height)
        for number, (title, text) in enumerate(steps, start=1):
            ui.text(body.cut_top(28, 2), f"{number}. {title}", theme.LARGE, theme.BARN, bold=True)
            ui.paragraph(body, text)

    def _firewall_advice(self) -> str:
        by_system = {
            "win32": _(
                "Search the Start menu for “Allow an app through Windows Firewall”, and tick Python for "
                "private networks. Then mark this Wi-Fi as private, under Settings, Network & internet."
            ),
            "darwin": _(
                "In System Settings, allow incoming connections for Python under Network, Firewall, and "
                "allow your terminal under Privacy & Security, Local Network."
            ),
        }
        elsewhere = _("Allow TCP port {port}. With ufw, that is: sudo ufw allow {port}/tcp")
        return by_system.get(sys.platform, elsewhere.format(port=self._port))
