"""Which web pages may connect: only this server's own, under a name that nobody else can point here."""

import re
from collections.abc import Iterable
from ipaddress import ip_address
from urllib.parse import urlsplit

_USUAL_PORTS = {"http": 80, "https": 443}


class OwnNames:
    def __init__(self, machine: str, public: Iterable[str]) -> None:
        short = machine.partition(".")[0]
        self._names = {name.lower() for name in ("localhost", machine, short, f"{short}.local", *public)}

    def has_host(self, host: str) -> bool:
        """`host` is a Host header. Any site can point its own name at us, but none can pose as an address."""
        is_well_formed = re.fullmatch(r"[\w.:\[\]-]+", host, re.ASCII)
        try:
            name = (urlsplit(f"//{host}").hostname or "") if is_well_formed else ""
            return name in self._names or ip_address(name) is not None
        except ValueError:
            return False

    def has_page(self, origin: str, host: str) -> bool:
        try:
            page, asked = urlsplit(origin), urlsplit(f"//{host}")
            usual = _USUAL_PORTS[page.scheme]
            is_same = (page.hostname, page.port or usual) == (asked.hostname, asked.port or usual)
        except KeyError, ValueError:
            return False
        return is_same and self.has_host(host)
