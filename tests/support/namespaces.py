"""A LAN of network namespaces, from which no packet can reach a real network.

with machines(2) as (host, guest):
    cable(host, "10.0.0.1", guest, "10.0.0.2")
    with running(host.command(*MOUSERACE, "serve")):
        guest.mouserace("find")
"""

import subprocess
from contextlib import ExitStack, contextmanager
from itertools import count

import pytest

from tests.support.processes import MOUSERACE

NEEDS = "needs Linux network namespaces: run as root, with util-linux and iproute2 installed"

_adapter_numbers = count()


class Machine:
    """Has only loopback, and no routes, until it is given a cable."""

    def __init__(self, pid):
        self.pid = pid

    def command(self, *command, discovery="on"):
        """What to run for `command` to run on this machine, as the same process."""
        enter = ["nsenter", f"--net=/proc/{self.pid}/ns/net", "env", f"MOUSERACE_DISCOVERY={discovery}"]
        return [*enter, *map(str, command)]

    def mouserace(self, *arguments, discovery="on"):
        """Run a command to its end."""
        command = self.command(*MOUSERACE, *arguments, discovery=discovery)
        return subprocess.run(command, capture_output=True, encoding="utf-8", timeout=90)

    def ip(self, arguments):
        subprocess.run(self.command("ip", *arguments.split()), check=True)


@contextmanager
def machines(how_many):
    """Skips the test where they cannot be made. They have no names, and go with their last process."""
    try:
        probe = [
            "unshare",
            "--net",
            "nsenter",
            "--net=/proc/self/ns/net",
            "ip",
            "link",
            "add",
            "type",
            "veth",
        ]
        subprocess.run(probe, check=True, capture_output=True)
    except OSError, subprocess.CalledProcessError:
        pytest.skip(NEEDS)
    with ExitStack() as stack:
        yield [stack.enter_context(_machine()) for _ in range(how_many)]


def cable(one, one_address, other, other_address):
    """Give each machine a new adapter, with a /24 address, and join the two. Returns the adapters' name."""
    adapter = f"lan{next(_adapter_numbers)}"
    one.ip(f"link add {adapter} type veth peer name {adapter} netns {other.pid}")
    for machine, address in ((one, one_address), (other, other_address)):
        machine.ip(f"address add {address}/24 dev {adapter}")
        machine.ip(f"link set {adapter} up")
    return adapter


@contextmanager
def _machine():
    holder = ["unshare", "--net", "sh", "-c", "ip link set lo up && echo made && exec cat"]
    with subprocess.Popen(holder, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as process:
        assert process.stdout.readline(), "the namespace was not made"
        yield Machine(process.pid)
