"""A desktop's screen saver and power manager, on a D-Bus of their own."""

import shutil
import threading
from contextlib import contextmanager, suppress
from itertools import count
from types import SimpleNamespace

import pytest

from tests.support.processes import running

SCREEN, MACHINE = "org.freedesktop.ScreenSaver", "org.freedesktop.PowerManagement"
_CONFIG = """<busconfig><listen>unix:dir={folder}</listen><policy context="default">
<allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy></busconfig>"""


@contextmanager
def power_manager(folder):
    """Gives `environment` for a program, and `held`: what it keeps awake just now, by cookie."""
    if not shutil.which("dbus-daemon"):
        pytest.skip("needs Debian's dbus-daemon")
    from jeepney import HeaderFields, MessageType, message_bus, new_method_return
    from jeepney.io.blocking import open_dbus_connection

    held, cookies = {}, count(1)

    def answer(bus):
        with suppress(ConnectionError), bus:
            while True:
                call = bus.receive()
                member = call.header.fields.get(HeaderFields.member)
                if member == "Inhibit":
                    held[cookie := next(cookies)] = call.header.fields[HeaderFields.destination]
                    bus.send(new_method_return(call, "u", (cookie,)))
                elif call.header.message_type == MessageType.method_call:
                    if member == "UnInhibit":
                        del held[call.body[0]]
                    bus.send(new_method_return(call))

    (config := folder / "bus.conf").write_text(_CONFIG.format(folder="/tmp"))
    with running(["dbus-daemon", "--config-file", config, "--print-address"]) as daemon:
        address = daemon.stdout.readline().strip()
        bus = open_dbus_connection(address)
        for name in (SCREEN, MACHINE):
            bus.send_and_get_reply(message_bus.RequestName(name))
        threading.Thread(target=answer, args=(bus,), daemon=True).start()
        yield SimpleNamespace(environment={"DBUS_SESSION_BUS_ADDRESS": address}, held=held)
        daemon.terminate()  # so that it removes its socket
        daemon.wait()
