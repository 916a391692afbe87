"""A server's address as people type it."""

import re
import unicodedata
from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import quote, unquote, urlsplit

from mouserace.problem import Problem, translatable
from mouserace.protocol.message import DEFAULT_PORT, typed_address
from mouserace.text import plain

_SECURE = {"ws": False, "http": False, "wss": True, "https": True}
_CHINESE_MARKS = str.maketrans("。【】", ".[]")


@dataclass(frozen=True)
class Address:
    host: str
    port: int = DEFAULT_PORT
    secure: bool = False

    def __str__(self) -> str:
        return f"wss://{self.authority}" if self.secure else typed_address(self.host, self.port)

    @property
    def authority(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def page_url(self) -> str:
        return f"{'https' if self.secure else 'http'}://{self.authority}/"

    @property
    def rooms_url(self) -> str:
        return f"{'wss' if self.secure else 'ws'}://{self.authority}/rooms"

    def room_url(self, room: str) -> str:
        return f"{self.rooms_url}/{quote(room, safe='')}"


def parse_address(typed: str) -> tuple[Address, str | None]:
    """The address, and the room if a URL names one."""
    server, _, room = plain(typed).partition("/rooms/")
    try:
        return _address(server), unquote(room.removesuffix("/")) or None
    except (KeyError, ValueError) as error:
        raise Problem(
            translatable("That is not an address. Type one like 192.168.1.20, or 192.168.1.20:6423.")
        ) from error


def _address(typed: str) -> Address:
    # Chinese keyboards give full-width digits and colons, and their own full stop and brackets.
    text = re.sub(r" ?([:.]) ?", r"\1", unicodedata.normalize("NFKC", typed).translate(_CHINESE_MARKS))
    if "://" not in text:
        text = f"ws://[{text}]" if text.count(":") > 1 and "[" not in text else f"ws://{text}"
    url = urlsplit(text)
    secure, host = _SECURE[url.scheme], url.hostname or ""
    if url.port == 0 or url.username is not None or not re.fullmatch(r"[\w.:%-]+", host):
        raise ValueError(text)
    if re.fullmatch(r"[\d.]+|.*:.*", host):
        ip_address(host)  # or the system would read 192.168.1 as 192.168.0.1
    return Address(host.encode("idna").decode(), url.port or (443 if secure else DEFAULT_PORT), secure)
