"""How a server is set up."""

import msgspec

from mouserace.protocol.message import DEFAULT_PORT
from mouserace.rules.classroom import ClassRules
from mouserace_server.room.registry import DEFAULT_SQUARES


class Options(msgspec.Struct, frozen=True):
    host: str | None = None
    """None is every interface."""
    port: int = DEFAULT_PORT
    any_port: bool = False
    """Take another port if that one is busy."""
    name: str = ""
    password: str = ""
    host_key: str = ""
    """Empty takes the one in the data folder."""
    classroom: bool = False
    class_rules: ClassRules = ClassRules()
    page_files: dict[str, str] = {}
    """The path of each of the guest page's files, by its name."""
    public_names: tuple[str, ...] = ()
    """Host names by which guests may open that page, besides an address and this machine's own name."""
    keeps_rooms: bool = True
    """Save rooms, so that they carry on if the server is started again."""
    max_connections: int = 4096
    max_rooms: int = 1024
    max_squares: int = DEFAULT_SQUARES
