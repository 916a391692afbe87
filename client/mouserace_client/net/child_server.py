"""A server in a child process, for hosting and for solo play."""

import subprocess
import sys
from contextlib import suppress

import msgspec

from mouserace.problem import Problem, translatable
from mouserace.storage.keys import key
from mouserace.workers import NO_CONSOLE
from mouserace_client.address import Address
from mouserace_client.session.ports import Hosting
from mouserace_client.web import page_files
from mouserace_server.options import Options

LOOPBACK = "127.0.0.1"
PRIVATE = Options(host=LOOPBACK, port=0, keeps_rooms=False)


def open_to_guests(hosting: Hosting) -> Options:
    name, is_classroom, rules = hosting
    return Options(
        any_port=True, name=name, classroom=is_classroom, class_rules=rules, page_files=page_files()
    )


class ChildServer:
    def __init__(self, options: Options) -> None:
        """Blocks until the server listens."""
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "mouserace_server"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            creationflags=NO_CONSOLE,
            start_new_session=True,  # so that the guests' race outlives this window
        )
        assert self._process.stdin and self._process.stdout
        self._orders = self._process.stdin
        # With our host key, which the child could not read from a home folder that cannot be written.
        self._tell(msgspec.json.encode(msgspec.structs.replace(options, host_key=key("host"))) + b"\n")
        with self._process.stdout as replies:
            reply = msgspec.json.decode(replies.readline() or b"{}")
        if "port" not in reply:
            self.stop()
            template = reply.get(
                "template", translatable("The server did not start. See the terminal for why.")
            )
            raise Problem(template, **reply.get("values", {}))
        self.address = Address(LOOPBACK, reply["port"])

    def stop(self) -> None:
        """Does nothing to a server that was already stopped or left running."""
        if not self._orders.closed:
            self._tell(b"stop\n")
            self.leave_running()
            self._process.wait()

    def leave_running(self) -> None:
        """It ends by itself once it is empty."""
        with suppress(OSError):
            self._orders.close()

    def _tell(self, line: bytes) -> None:
        with suppress(OSError):  # it has ended already
            self._orders.write(line)
            self._orders.flush()
