"""The guest page's files, read once and kept ready to send. No request ever names a file on disk."""

import gzip
import re
from base64 import b64encode
from collections.abc import Mapping
from hashlib import sha256
from pathlib import Path, PurePosixPath
from typing import NamedTuple

_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".webp": "image/webp",
    ".ttf": "font/ttf",
}
"""Not `mimetypes`, which on Windows asks the registry and may call JavaScript plain text."""
_INDEX = "generated/index.html"


class File(NamedTuple):
    content_type: str
    cache_control: str
    plain: bytes
    gzipped: bytes

    def inline_sources(self, tag: str) -> str:
        """The hashes by which a security policy allows this file's own scripts or styles, and no others."""
        blocks = re.findall(f"<{tag}>(.*?)</{tag}>", self.plain.decode().replace("\r\n", "\n"), re.DOTALL)
        return " ".join(f"'sha256-{b64encode(sha256(block.encode()).digest()).decode()}'" for block in blocks)


def load_guest_page(paths: Mapping[str, str]) -> dict[str, File]:
    """By the path of their URL, which changes with their contents. So browsers can keep all but the index."""
    contents = {name: Path(path).read_bytes() for name, path in sorted(paths.items())}
    folder = f"page/{sha256(b''.join(contents.values())).hexdigest()[:12]}/"
    files = {}
    for name, data in contents.items():
        path, caching = f"/{folder}{name}", "max-age=31536000, immutable"
        if name == _INDEX:
            path, caching, data = "/", "no-cache", data.replace(b'"page/', f'"{folder}'.encode())
        files[path] = File(_TYPES[PurePosixPath(name).suffix], caching, data, gzip.compress(data, 6))
    return files
