"""A server's address as people type it."""

import re
import unicodedata
from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import quote, unquote, urlsplit

from mouserace.problem import Problem, translatable
from mouserace.protocol.lan import typed_address
from mouserace.protocol.message import DEFAULT_PORT
from mouserace.protocol.text import plain

_SECURE = {"ws": False, "http": False, "wss": True, "https": True}


@dataclass(frozen=True)
class Address:
    host: str
    port: int = DEFAULT_PORT
    secure: bool = False

    def __str__(self) -> str:
        return f"wss://{self._authority}" if self.secure else typed_address(self.host, self.port)

    @property
    def _authority(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    def room_url(self, room: str) -> str:
        return f"{'wss' if self.secure else 'ws'}://{self._authority}/rooms/{quote(room, safe='')}"

    def listing_url(self) -> str:
        return f"{'https' if self.secure else 'http'}://{self._authority}/rooms"


def parse_address(typed: str) -> tuple[Address, str | None]:
    """The address, and the room if a URL names one."""
    # Chinese keyboards give full-width digits and colons, and an ideographic full stop for the dot.
    text = re.sub(r"\s*([:.])\s*", r"\1", plain(unicodedata.normalize("NFKC", typed)).replace("。", "."))
    if "://" not in text:
        text = f"ws://[{text}]" if text.count(":") > 1 and "[" not in text else f"ws://{text}"
    try:
        url = urlsplit(text)
        secure, host = _SECURE[url.scheme], url.hostname or ""
        port = (443 if secure else DEFAULT_PORT) if url.port is None else url.port
        if re.fullmatch(r"[\d.]+", host):
            ip_address(host)  # or the system would read 192.168.1 as 192.168.0.1
        if port and url.username is None and re.fullmatch(r"[\w.:%-]+", host):
            room = re.fullmatch(r"/rooms/(.+?)/?", url.path)
            return Address(host.encode("idna").decode(), port, secure), unquote(room[1]) if room else None
    except (KeyError, ValueError):
        pass
    raise Problem(translatable("That is not an address. Type one like 192.168.1.20, or 192.168.1.20:6423."))
